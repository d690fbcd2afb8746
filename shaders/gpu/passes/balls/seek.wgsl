// A stopped ball rises until it finds a free cell, and claims that. The grid is only read.

#import dice
#import gpu/balls/ledger
#import gpu/passes/balls/cells
#import gpu/passes/balls/claims
#import gpu/planes
#import gpu/tick
#import gpu/traits

fn is_fixed(slot: u32) -> bool {
    return slot != 0u && (trait_bits(slot) & LOOSE) == 0u;
}

struct Spot {
    point: vec2<i32>,
    slot: u32,
    // Quarter turns to the right, from going up.
    turns: i32,
}

fn step_after(turns: i32) -> vec2<i32> {
    return select(vec2(0, -1), vec2(1, 0), (turns & 1) != 0) * (1 - (turns & 2));
}

// The same as `rise` in src/cpu/flight.rs. A ball that follows walls tries each way in turn. Any other
// tries up, or else aside.
fn risen(here: Spot, id: u32, follows_walls: bool) -> Spot {
    let embedded = is_fixed(here.slot);
    let drawn = scramble(draw(tick.key, 0u, 0u, WANDER) ^ id);
    let wander = select(vec2(i32(drawn % 3u) * 2 - 1, 0), vec2(0, 1), drawn % 3u == 2u);
    let first = select(i32((drawn >> 24u) == 0u), max(here.turns - 1, 0), follows_walls);
    let end = select(2, first + 4, follows_walls);
    var spot = here;
    for (var tries = first; tries < end; tries += 1) {
        let point = here.point + select(step_after(tries), wander, tries == 1 && !follows_walls);
        let slot = slot_at(point);
        if is_inside(point) && (embedded || !is_fixed(slot)) {
            spot = Spot(point, slot, select(0, tries % i32(MAX_SPEED), follows_walls));
            tries = end;
        }
    }
    return spot;
}

fn is_free(spot: Spot) -> bool {
    return is_inside(spot.point) && spot.slot == 0u;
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
    var spot = Spot(ball.point, slot_at(ball.point), ball.velocity.x);
    if (ball.cell & WANDERING) != 0u && !is_free(spot) {
        spot = risen(spot, id, (trait_bits(slot_of(ball.cell & CELL_BITS)) & PRESSES) != 0u);
    }
    if any(spot.point != ball.point) {
        ball = stopped(ball, spot.point);
        ball.velocity.x = spot.turns;
    }
    ball.cell &= ~WANDERING;
    if is_free(spot) {
        ball.cell |= CLAIMING;
        ball.wait = claim(ball.point, id);
    }
    balls[start + id] = to_stored(ball);
}
