// Flight, against a grid that nothing changes meanwhile. The few balls that have stopped are listed for
// claims.wgsl.

#import gpu/activity
#import gpu/balls/ledger
#import gpu/passes/balls/physics
#import gpu/planes
#import gpu/tick

// Three dispatch sizes, then the length of `ledger.stopped`.
@resource var<storage, read_write> landing: array<atomic<u32>, 4>;

// A ball that goes no further stays clear of all that its tile's NEAR leaves out. A particle has gone
// 10 cells at most since that was taken, and a tile is 32 high.
const SHORT_FLIGHT: i32 = 16;

fn is_blocked(point: vec2<i32>) -> bool {
    let rows = occupied(load_if(is_inside(point), word_index(u32(point.x), u32(point.y) / 32u)));
    return select(sky.unwalled == 0u, ((rows >> (u32(point.y) % 32u)) & 1u) != 0u, is_inside(point));
}

fn is_clear_between(start: vec2<i32>, end: vec2<i32>) -> bool {
    let is_short = is_inside(start) && is_inside(end) && all(abs(end - start) <= vec2(SHORT_FLIGHT));
    return is_short && has_word(NEAR) && !may_hold(tile_of(u32(start.x), u32(start.y) / 32u), NEAR, ALL);
}

// The path is that of `shapes::path`.
fn flown(before: Ball) -> Ball {
    let ball = advanced(before);
    let span = abs(ball.point - before.point);
    let heading = sign(ball.point - before.point);
    var point = before.point;
    var lead = span.y - span.x;
    var blocked = false;
    for (var steps = select(max(span.x + span.y, 1), 0, is_clear_between(point, ball.point)); steps > 0 && !blocked; steps -= 1) {
        // A ball that stays in its cell checks that cell.
        let step = select(vec2(0, heading.y), vec2(heading.x, 0), lead < 0);
        lead += select(-2 * span.x, 2 * span.y, lead < 0);
        blocked = is_blocked(point + step);
        point += select(step, vec2(0), blocked);
    }
    if blocked {
        return stopped(ball, point);
    }
    return ball;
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
