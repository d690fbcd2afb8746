// Flight, against a grid that nothing changes meanwhile. The few balls that have stopped are listed
// for seek.wgsl. The rule is in src/systems/balls/cpu.rs.

#import balls/cells
#import balls/landing
#import balls/ledger
#import balls/physics
#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/traits

@resource var<storage, read_write> landing: AtomicLanding;

// A ball that goes no further stays clear of all that its tile's NEAR leaves out. A particle has
// gone 10 cells at most since that was taken, and a tile is 32 high.
const SHORT_FLIGHT: i32 = 16;

// The traits of what is in a cell. Outside the world is wall, or nothing.
fn traits_at(point: vec2<i32>) -> u32 {
    let outside = select(OCCUPIES, 0u, sky.unwalled != 0u);
    return select(outside, trait_bits(slot_at(point)), is_inside(point));
}

// Whether it is known, without a look at any cell, that nothing is in the way.
fn is_clear_between(start: vec2<i32>, end: vec2<i32>) -> bool {
    let is_short = all(abs(end - start) <= vec2(SHORT_FLIGHT));
    if !is_short || !is_inside(start) || !is_inside(end) {
        return false;
    }
    let tile = tile_of(u32(start.x), u32(start.y) / 32u);
    return has_word(NEAR) && !may_contain(tile, NEAR, ALL);
}

// A ball at `point` that cannot take `step` rebounds if it is fast and comes in at under 45°. It
// keeps half of its speed into the wall, and loses as much along it.
fn glanced(ball: Ball, point: vec2<i32>, step: vec2<i32>) -> Ball {
    let speed = abs(ball.velocity);
    let against = select(speed.x, speed.y, step.x == 0);
    let along = select(speed.y, speed.x, step.x == 0);
    var halted = stopped(ball, point);
    if along > max(against, i32(GLANCING_SPEED)) {
        let slowed = ball.velocity - sign(ball.velocity) * (against / 2);
        halted.velocity = select(slowed, -step * (against / 2), step != vec2(0));
        halted.cell &= ~RISING;
    }
    return halted;
}

// How far a ball gets along its path.
struct PathEnd {
    point: vec2<i32>,
    // The traits of what is in its way, or 0 if nothing is, and the step that would lead there.
    obstacle: u32,
    step: vec2<i32>,
}

// The path is that of `shapes::path`. A ball that stays in its cell looks at that cell, by a step
// of nothing, since it may have been buried.
fn follow_path(start: vec2<i32>, goal: vec2<i32>, glances: bool) -> PathEnd {
    let span = abs(goal - start);
    let heading = sign(goal - start);
    var end = PathEnd(start, 0u, vec2(0));
    // Below 0, the line leaves the cell by its side.
    var lead = span.y - span.x;
    for (var steps = max(span.x + span.y, 1); steps > 0 && end.obstacle == 0u; steps -= 1) {
        end.step = select(vec2(0, heading.y), vec2(heading.x, 0), lead < 0);
        lead += select(-2 * span.x, 2 * span.y, lead < 0);
        let ahead = traits_at(end.point + end.step);
        let flies_through = glances && (ahead & FLEETING) != 0u;
        end.obstacle = select(ahead, 0u, flies_through);
        if end.obstacle == 0u {
            end.point += end.step;
        }
    }
    return end;
}

fn flown(before: Ball) -> Ball {
    let ball = advanced(before);
    if is_clear_between(before.point, ball.point) {
        return ball;
    }
    let glances = (trait_bits(slot_of(ball.cell & CELL_BITS)) & GLANCES) != 0u;
    let end = follow_path(before.point, ball.point, glances);
    if end.obstacle == 0u {
        return ball;
    }
    if glances && (end.obstacle & LOOSE) == 0u && any(end.step != vec2(0)) {
        return glanced(ball, end.point, end.step);
    }
    return stopped(ball, end.point);
}

fn list_stopped(id: u32) {
    let position = atomicAdd(&landing.count, 1u);
    ledger.stopped[position] = id;
    if position % BALL_GROUP == 0u {
        atomicAdd(&landing.workgroups_across, 1u);
    }
}

@compute @workgroup_size(BALL_GROUP)
fn fly(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let id = invocation.x;
    let index = ledger.start + id;
    if id >= ledger.count {
        return;
    }
    if id % 32u == 0u {
        atomicStore(&ledger.landed[id / 32u], 0u);
    }
    var ball = from_stored(balls[index]);
    if ball.wait > 0u {
        ball.wait -= 1u;
    } else if (ball.cell & RISING) == 0u {
        ball = flown(ball);
    } else {
        ball.cell |= WANDERING;
    }
    balls[index] = to_stored(ball);
    if (ball.cell & RISING) != 0u {
        list_stopped(id);
    }
}
