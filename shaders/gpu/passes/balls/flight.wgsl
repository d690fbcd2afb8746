// Flight and landing. `fly` only reads the grid and files claims, `land` lets the oldest claim on
// each cell in, and `compact` removes the balls that landed.

#import dice
#import gpu/activity
#import gpu/balls/ledger
#import gpu/passes/balls/physics
#import gpu/planes
#import gpu/tick
#import gpu/traits

// An open-addressed table. Which place a cell gets varies from run to run; who wins it does not.
struct Claim {
    // The cell's number plus one, or 0 for a free place.
    cell: atomic<u32>,
    // The complement of the lowest id so far.
    winner: atomic<u32>,
}

@resource var<storage, read_write> claims: array<Claim, 2u * MAX_BALLS>;

fn word_at(point: vec2<i32>) -> Word {
    return load(word_index(u32(point.x), u32(point.y) / 32u));
}

fn is_set(rows: u32, point: vec2<i32>) -> bool {
    return ((rows >> (u32(point.y) % 32u)) & 1u) != 0u;
}

fn is_blocked(point: vec2<i32>) -> bool {
    if !is_inside(point) {
        return sky.unwalled == 0u;
    }
    return is_set(occupied(word_at(point)), point);
}

fn is_fixed(point: vec2<i32>) -> bool {
    if !is_inside(point) {
        return false;
    }
    let word = word_at(point);
    return is_set(occupied(word) & ~traits_of(word).loose, point);
}

fn stopped(ball: Ball, point: vec2<i32>) -> Ball {
    return Ball(point, MIDDLE, vec2(0), ball.cell | RISING, 0u);
}

// The path is that of `shapes::path`.
fn flown(before: Ball) -> Ball {
    let ball = advanced(before);
    let span = abs(ball.point - before.point);
    let heading = sign(ball.point - before.point);
    var point = before.point;
    var lead = span.y - span.x;
    var blocked = false;
    for (var steps = max(span.x + span.y, 1); steps > 0 && !blocked; steps -= 1) {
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

fn risen(ball: Ball, id: u32) -> Ball {
    let embedded = is_fixed(ball.point);
    let drawn = scramble(draw(tick.key, 0u, 0u, WANDER) ^ id);
    var next = ball.point - vec2(0, 1);
    if !is_inside(next) || (!embedded && is_fixed(next)) || (drawn >> 24u) == 0u {
        next = ball.point + select(vec2(i32(drawn % 3u) * 2 - 1, 0), vec2(0, 1), drawn % 3u == 2u);
    }
    if is_inside(next) && (embedded || !is_fixed(next)) {
        return stopped(ball, next);
    }
    return ball;
}

fn is_free(point: vec2<i32>) -> bool {
    return is_inside(point) && !is_blocked(point);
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
fn fly(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let id = invocation.x;
    if id >= ledger.count {
        return;
    }
    if id % 32u == 0u {
        atomicStore(&ledger.landed[id / 32u], 0u);
    }
    var ball = balls[ledger.start + id];
    if ball.wait > 0u {
        ball.wait -= 1u;
    } else if (ball.cell & RISING) == 0u {
        ball = flown(ball);
    } else if !is_free(ball.point) {
        ball = risen(ball, id);
    }
    if (ball.cell & RISING) != 0u && is_free(ball.point) {
        ball.cell |= CLAIMING;
        ball.wait = claim(ball.point, id);
    }
    balls[ledger.start + id] = ball;
}

@compute @workgroup_size(BALL_GROUP)
fn land(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let id = invocation.x;
    if id >= ledger.count || (balls[ledger.start + id].cell & CLAIMING) == 0u {
        return;
    }
    let ball = balls[ledger.start + id];
    if atomicLoad(&claims[ball.wait].winner) == ~id {
        let point = vec2<u32>(ball.point);
        toggle(word_index(point.x, point.y / 32u), point.y % 32u, ball.cell & CELL_BITS);
        wake_around(point.x, point.x, point.y / 32u, 1u << (point.y % 32u));
        atomicOr(&ledger.landed[id / 32u], 1u << (id % 32u));
        atomicStore(&ledger.any_landed, 1u);
    }
}

// Runs on every tick with a landing, which is every tick with a claim.
@compute @workgroup_size(BALL_GROUP)
fn compact(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let id = invocation.x;
    if id >= ledger.old_count {
        return;
    }
    var ball = balls[ledger.old_start + id];
    if (ball.cell & CLAIMING) != 0u {
        atomicStore(&claims[ball.wait].cell, 0u);
        atomicStore(&claims[ball.wait].winner, 0u);
        ball.cell &= ~CLAIMING;
        ball.wait = 0u;
    }
    let staying = ~atomicLoad(&ledger.landed[id / 32u]);
    if ((staying >> (id % 32u)) & 1u) != 0u {
        balls[ledger.start + ledger.staying_before[id / 32u] + countOneBits(staying & ~(ALL << (id % 32u)))] = ball;
    }
}
