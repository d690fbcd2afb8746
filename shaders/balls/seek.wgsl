// A stopped ball goes on until it finds a free cell, and claims that. The grid is only read.
// `take_step` in src/systems/balls/cpu.rs explains the way that it takes.

#import balls/cells
#import balls/claims
#import balls/ledger
#import dice
#import gpu/planes
#import gpu/tick

// A stopped ball has no use for its velocity, and keeps this there.
struct BallCourse {
    // Quarter turns away from its bearing.
    turns: i32,
    // Quarter turns to the right, from going up. It is 0 unless the ball is lost.
    bearing: i32,
}

fn course_of(ball: Ball) -> BallCourse {
    return BallCourse(ball.velocity.x, ball.velocity.y);
}

fn with_course(ball: Ball, course: BallCourse) -> Ball {
    var steered = ball;
    steered.velocity = vec2(course.turns, course.bearing);
    return steered;
}

fn is_lost(course: BallCourse) -> bool {
    return course.bearing != 0;
}

// A *way* is 0 for up, 1 for right, 2 for down or 3 for left. `hand` is 1 for a ball that turns to
// the right, and -1 for one that turns to the left.
fn way_of(course: BallCourse, hand: i32) -> u32 {
    return u32((course.bearing + hand * course.turns) & 3);
}

fn step_along(way: u32) -> vec2<i32> {
    let up_or_right = select(vec2(0, -1), vec2(1, 0), way % 2u == 1u);
    return select(up_or_right, -up_or_right, way >= 2u);
}

// A bit for each way that a ball may take from `point`, which contains `slot`. Deep in a solid, it
// goes on through that one material.
fn open_ways(point: vec2<i32>, slot: u32) -> u32 {
    var open = 0u;
    var alike = 0u;
    for (var way = 0u; way < 4u; way += 1u) {
        let next = point + step_along(way);
        let other = slot_at(next);
        open |= u32(!is_wall_with(next, other)) << way;
        alike |= u32(is_inside(next) && other == slot) << way;
    }
    return select(open, alike, open == 0u);
}

fn stepped(ball: Ball, slot: u32, drawn: u32) -> Ball {
    let open = open_ways(ball.point, slot);
    if open == 0u {
        return ball;
    }
    var course = course_of(ball);
    if course.turns >= i32(LOST_TURNS) || (is_lost(course) && drawn % BEARING_STEPS == 0u) {
        course = BallCourse(0, i32((drawn >> 16u) % BEARINGS));
    }
    // Half of the balls turn each way, by their shades, so that they gather on neither side.
    let hand = select(1, -1, (ball.cell & 1u) != 0u);
    course.turns = max(course.turns - 1, 0);
    let most_turns = course.turns + 3;
    while course.turns < most_turns && ((open >> way_of(course, hand)) & 1u) == 0u {
        course.turns += 1;
    }
    return with_course(stopped(ball, ball.point + step_along(way_of(course, hand))), course);
}

fn is_free(point: vec2<i32>, slot: u32) -> bool {
    return is_inside(point) && slot == 0u;
}

// Returns the cell's place in the table.
fn claim(point: vec2<i32>, id: u32) -> u32 {
    let cell = u32(point.y) * tick.width + u32(point.x) + 1u;
    var place = scramble(cell) % CLAIM_PLACES;
    var occupant = 0u;
    while occupant != cell {
        // The exchange may fail for no reason, which leaves the place free for another try.
        if occupant != 0u {
            place = (place + 1u) % CLAIM_PLACES;
        }
        let found = atomicCompareExchangeWeak(&claims[place].cell, 0u, cell);
        occupant = select(found.old_value, cell, found.exchanged);
    }
    contend(place, id);
    return place;
}

// A ball that had stopped before this tick `may_wander`.
fn sought(stopped_ball: Ball, id: u32, may_wander: bool) -> Ball {
    var ball = stopped_ball;
    var slot = slot_at(ball.point);
    var drawn = draw(tick.key, 0u, 0u, WANDER) ^ id;
    let steps = u32(may_wander) * select(1u, LOST_STEPS, is_lost(course_of(ball)));
    for (var step = 0u; step < steps && !is_free(ball.point, slot); step += 1u) {
        drawn = scramble(drawn);
        ball = stepped(ball, slot, drawn);
        slot = slot_at(ball.point);
    }
    if is_free(ball.point, slot) {
        ball = with_claim(ball, claim(ball.point, id));
    }
    return ball;
}
