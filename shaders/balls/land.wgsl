// `land` lets the oldest claim on each cell in, one layer at a time, and `compact` removes the balls
// that landed.

#import balls/claims
#import balls/ledger
#import gpu/activity
#import gpu/shared_layer
#import gpu/tick

@compute @workgroup_size(BALL_GROUP)
fn land(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let start = ledger.start;
    if invocation.x >= landing.w {
        return;
    }
    let id = ledger.stopped[invocation.x];
    let ball = from_stored(balls[start + id]);
    if (ball.cell & CLAIMING) == 0u || atomicLoad(&claims[ball.wait].winner) != ~id {
        return;
    }
    let point = vec2<u32>(ball.point);
    let bits = select(ball.cell & CELL_BITS, ball.carried, call.is_field != 0u);
    toggle(word_index(point.x, point.y / 32u), point.y % 32u, bits >> call.first_bit);
    if call.is_first_layer != 0u {
        wake_around(point.x, point.x, point.y / 32u, 1u << (point.y % 32u));
        atomicOr(&ledger.landed[id / 32u], 1u << (id % 32u));
        atomicStore(&ledger.any_landed, 1u);
        // It may blast in this very tick.
        if has_word(NEAR) {
            atomicStore(&activity[tile_word(tile_of(point.x, point.y / 32u), NEAR)], ALL);
        }
    }
}

// Runs on every tick with a landing, which is every tick with a claim.
@compute @workgroup_size(BALL_GROUP)
fn compact(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let id = invocation.x;
    let starts = vec2(ledger.old_start, ledger.start);
    if id >= ledger.old_count {
        return;
    }
    var ball = from_stored(balls[starts.x + id]);
    if (ball.cell & CLAIMING) != 0u {
        atomicStore(&claims[ball.wait].cell, 0u);
        atomicStore(&claims[ball.wait].winner, 0u);
        ball.cell &= ~CLAIMING;
        ball.wait = 0u;
    }
    let staying = ~atomicLoad(&ledger.landed[id / 32u]);
    if ((staying >> (id % 32u)) & 1u) != 0u {
        balls[starts.y + ledger.staying_before[id / 32u] + countOneBits(staying & ~(ALL << (id % 32u)))] = to_stored(ball);
    }
}
