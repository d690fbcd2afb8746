// Flight, against a grid that nothing changes meanwhile. The few balls that have stopped are listed for
// claims.wgsl.

#import balls/cells
#import balls/ledger
#import balls/physics
#import gpu/activity
#import gpu/planes
#import gpu/tick
#import gpu/traits

// Three dispatch sizes, then the length of `ledger.stopped`.
@resource var<storage, read_write> landing: array<atomic<u32>, 4>;

// A ball that goes no further stays clear of all that its tile's NEAR leaves out. A particle has gone
// 10 cells at most since that was taken, and a tile is 32 high.
const SHORT_FLIGHT: i32 = 16;

// The traits of what is in a cell. Outside the world is wall, or nothing.
fn traits_at(point: vec2<i32>) -> u32 {
    return select(OCCUPIES * u32(sky.unwalled == 0u), trait_bits(slot_at(point)), is_inside(point));
}

fn is_clear_between(start: vec2<i32>, end: vec2<i32>) -> bool {
    let is_short = is_inside(start) && is_inside(end) && all(abs(end - start) <= vec2(SHORT_FLIGHT));
    return is_short && has_word(NEAR) && !may_contain(tile_of(u32(start.x), u32(start.y) / 32u), NEAR, ALL);
}

// The same as `glance` in src/cpu/flight.rs.
fn glanced(ball: Ball, point: vec2<i32>, step: vec2<i32>) -> Ball {
    let speeds = abs(select(ball.velocity, ball.velocity.yx, step.x == 0));
    var halted = stopped(ball, point);
    if speeds.y > max(speeds.x, i32(GLANCING_SPEED)) {
        halted.velocity = select(ball.velocity - sign(ball.velocity) * (speeds.x / 2), -step * (speeds.x / 2), step != vec2(0));
        halted.cell = ball.cell;
    }
    return halted;
}

// The path is that of `shapes::path`.
fn flown(before: Ball) -> Ball {
    let ball = advanced(before);
    let span = abs(ball.point - before.point);
    let heading = sign(ball.point - before.point);
    var point = before.point;
    var lead = span.y - span.x;
    var step = vec2(0);
    var obstacle = 0u;
    let glances = (trait_bits(slot_of(ball.cell & CELL_BITS)) & GLANCES) != 0u;
    for (var steps = select(max(span.x + span.y, 1), 0, is_clear_between(point, ball.point)); steps > 0 && obstacle == 0u; steps -= 1) {
        // A ball that stays in its cell checks that cell.
        step = select(vec2(0, heading.y), vec2(heading.x, 0), lead < 0);
        lead += select(-2 * span.x, 2 * span.y, lead < 0);
        let ahead = traits_at(point + step);
        obstacle = select(ahead, 0u, glances && (ahead & FLEETING) != 0u);
        point += select(step, vec2(0), obstacle != 0u);
    }
    if obstacle == 0u {
        return ball;
    }
    if glances && (obstacle & LOOSE) == 0u && any(step != vec2(0)) {
        return glanced(ball, point, step);
    }
    return stopped(ball, point);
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
        let position = atomicAdd(&landing[3], 1u);
        ledger.stopped[position] = id;
        if position % BALL_GROUP == 0u {
            atomicAdd(&landing[0], 1u);
        }
    }
}
