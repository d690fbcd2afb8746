// A stopped ball goes on until it finds a free cell, and claims that. The grid is only read.

#import balls/cells
#import balls/claims
#import balls/ledger
#import dice
#import gpu/planes
#import gpu/tick

// Quarter turns to the right, from going up.
fn step_after(turns: i32) -> vec2<i32> {
    return select(vec2(0, -1), vec2(1, 0), (turns & 1) != 0) * (1 - (turns & 2));
}

// A bit for each of the four ways from `point`, which holds `slot`, that a ball may take.
fn open_ways(point: vec2<i32>, slot: u32) -> u32 {
    var open = 0u;
    var alike = 0u;
    for (var way = 0u; way < 4u; way += 1u) {
        let next = point + step_after(i32(way));
        let other = slot_at(next);
        open |= u32(!is_wall_with(next, other)) << way;
        alike |= u32(is_inside(next) && other == slot) << way;
    }
    return select(open, alike, open == 0u);
}

// The same as `take_step` in src/cpu/flight.rs.
fn stepped(ball: Ball, slot: u32, drawn: u32) -> Ball {
    var turns = ball.velocity.x;
    var bearing = ball.velocity.y;
    if turns >= i32(LOST_TURNS) || (bearing != 0 && drawn % BEARING_STEPS == 0u) {
        turns = 0;
        bearing = i32((drawn >> 16u) % BEARINGS);
    }
    let hand = select(1, -1, (ball.cell & 1u) != 0u);
    let open = open_ways(ball.point, slot);
    if open == 0u {
        return ball;
    }
    turns = max(turns - 1, 0);
    let last = turns + 3;
    while turns < last && ((open >> u32((bearing + hand * turns) & 3)) & 1u) == 0u {
        turns += 1;
    }
    var moved = stopped(ball, ball.point + step_after(bearing + hand * turns));
    moved.velocity = vec2(turns, bearing);
    return moved;
}

fn is_free(point: vec2<i32>, slot: u32) -> bool {
    return is_inside(point) && slot == 0u;
}

fn claim(point: vec2<i32>, id: u32) -> u32 {
    let cell = u32(point.y) * tick.width + u32(point.x) + 1u;
    var place = scramble(cell) % (2u * MAX_BALLS);
    var holder = 0u;
    while holder != cell {
        // The exchange may fail for no reason, which leaves the place free for another try.
        place = (place + u32(holder != 0u)) % (2u * MAX_BALLS);
        let found = atomicCompareExchangeWeak(&claims[place].cell, 0u, cell);
        holder = select(found.old_value, cell, found.exchanged);
    }
    atomicMax(&claims[place].winner, ~id);
    return place;
}

@compute @workgroup_size(BALL_GROUP)
fn seek(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let start = ledger.start;
    if invocation.x >= landing.w {
        return;
    }
    let id = ledger.stopped[invocation.x];
    var ball = from_stored(balls[start + id]);
    var slot = slot_at(ball.point);
    var drawn = draw(tick.key, 0u, 0u, WANDER) ^ id;
    let steps = select(0u, select(1u, LOST_STEPS, ball.velocity.y != 0), (ball.cell & WANDERING) != 0u);
    for (var step = 0u; step < steps && !is_free(ball.point, slot); step += 1u) {
        drawn = scramble(drawn);
        ball = stepped(ball, slot, drawn);
        slot = slot_at(ball.point);
    }
    ball.cell &= ~WANDERING;
    if is_free(ball.point, slot) {
        ball.cell |= CLAIMING;
        ball.wait = claim(ball.point, id);
    }
    balls[start + id] = to_stored(ball);
}
