// Flight, against a grid that nothing changes meanwhile. A ball that has stopped then looks for
// room. The rule is in src/systems/balls/cpu.rs.

#import balls/cells
#import balls/ledger
#import balls/physics
#import balls/seek
#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/traits

// A particle has gone no further than this since the inventory was taken.
const DRIFT_SINCE_INVENTORY: i32 = 12;
// With that on every side, a flight no longer than this touches two bands at most.
const SHORT_FLIGHT: i32 = 32 - 2 * DRIFT_SINCE_INVENTORY;

// The traits of what is in a cell. Outside the world is wall, or nothing.
fn traits_at(point: vec2<i32>) -> u32 {
    let outside = select(OCCUPIES, 0u, sky.unwalled != 0u);
    return select(outside, trait_bits(slot_at(point)), is_inside(point));
}

// Whether a point lies past an open edge.
fn has_left(point: vec2<i32>) -> bool {
    return tick.has_open_edges != 0u && !is_inside(point) && point.y < i32(tick.height);
}

// Whether it is known, without a look at any cell, that nothing is in the way.
fn is_clear_between(start: vec2<i32>, end: vec2<i32>) -> bool {
    let is_short = all(abs(end - start) <= vec2(SHORT_FLIGHT));
    if !is_short || !is_inside(start) || !is_inside(end) {
        return false;
    }
    let last_cell = vec2(tick.width, tick.height) - 1u;
    let low = vec2<u32>(max(min(start, end) - DRIFT_SINCE_INVENTORY, vec2(0)));
    let high = min(vec2<u32>(max(start, end) + DRIFT_SINCE_INVENTORY), last_cell);
    var contents = 0u;
#for x, y in [["low", "low"], ["high", "low"], ["low", "high"], ["high", "high"]]
    contents |= contents_of(tile_of({{ x }}.x, {{ y }}.y / 32u));
#endfor
    return has_word(CONTENTS) && contents == 0u;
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
    if has_left(end.point + end.step) {
        return stopped(ball, end.point + end.step);
    }
    if glances && (end.obstacle & LOOSE) == 0u && any(end.step != vec2(0)) {
        return glanced(ball, end.point, end.step);
    }
    return stopped(ball, end.point);
}

// What became of a ball in its flight.
struct Flight {
    has_stopped: bool,
    // It had stopped before this tick.
    may_wander: bool,
}

fn fly_ball(index: u32) -> Flight {
    var ball = from_stored(balls[index]);
    let may_wander = ball.wait == 0u && (ball.cell & RISING) != 0u;
    if ball.wait > 0u {
        ball.wait -= 1u;
    } else if !may_wander {
        ball = flown(ball);
    }
    balls[index] = to_stored(ball);
    return Flight((ball.cell & RISING) != 0u, may_wander);
}

// An invocation takes FLOWN_TOGETHER balls. Few have stopped, so it leaves those to a second loop.
// The first tests at the bottom, as gpu/traits.wgsl explains.
fn fly(item: u32) {
    let first_of_workgroup = item / BATCH * BATCH * FLOWN_TOGETHER;
    let first = first_of_workgroup + item % BATCH;
    let start = ledger.start;
    let count = ledger.count;
    // A bit for each of its balls.
    var seeking = 0u;
    var wandering = 0u;
    var n = 0u;
    loop {
        if first + n * BATCH < count {
            let flight = fly_ball(start + first + n * BATCH);
            seeking |= u32(flight.has_stopped) << n;
            wandering |= u32(flight.may_wander) << n;
        }
        n += 1u;
        if n == FLOWN_TOGETHER || first_of_workgroup + n * BATCH >= count {
            break;
        }
    }
    for (; seeking != 0u; seeking &= seeking - 1u) {
        let nth = firstTrailingBit(seeking);
        let id = first + nth * BATCH;
        let may_wander = ((wandering >> nth) & 1u) != 0u;
        var ball = from_stored(balls[start + id]);
        if has_left(ball.point) || (ball.cell & CELL_BITS) == 0u {
            // It leaves the list as one that lands does, but there is nothing to put down.
            ball = Ball();
            toggle_winning(id);
            atomicStore(&ledger.any_landed, 1u);
        } else {
            ball = sought(ball, id, may_wander);
        }
        balls[start + id] = to_stored(ball);
    }
}
