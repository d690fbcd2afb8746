// `land` lets the oldest claim on each cell in, one layer at a time, and `compact` removes the
// balls that landed.

#import balls/claims
#import balls/ledger
#import gpu/activity
#import gpu/shared_layer
#import gpu/tick

// The layer is one of the cells, or of a carried field.
@compute @workgroup_size(BALL_GROUP)
fn land(@builtin(global_invocation_id) invocation: vec3<u32>) {
    if invocation.x >= landing.count {
        return;
    }
    let id = ledger.stopped[invocation.x];
    let ball = from_stored(balls[ledger.start + id]);
    if !has_won_claim(ball, id) {
        return;
    }
    let x = u32(ball.point.x);
    let band = u32(ball.point.y) / 32u;
    let row = u32(ball.point.y) % 32u;
    let bits = select(ball.cell & CELL_BITS, ball.carried, call.is_field != 0u);
    toggle(word_index(x, band), row, bits >> call.first_bit);
    if call.is_first_layer != 0u {
        wake_around(x, x, band, 1u << row);
        atomicOr(&ledger.landed[id / 32u], 1u << (id % 32u));
        atomicStore(&ledger.any_landed, 1u);
        // It may blast in this very tick, before the tile's inventory is taken again.
        if has_word(NEAR) {
            atomicStore(&activity[tile_word(tile_of(x, band), NEAR)], ALL);
        }
    }
}

// Copies the balls that stay to the other half of the buffer, and empties the table of claims. It
// runs on every tick with a landing, which is every tick with a claim.
@compute @workgroup_size(BALL_GROUP)
fn compact(@builtin(global_invocation_id) invocation: vec3<u32>) {
    let id = invocation.x;
    if id >= ledger.old_count {
        return;
    }
    var ball = from_stored(balls[ledger.old_start + id]);
    if is_claiming(ball) {
        ball = withdraw_claim(ball);
    }
    let staying = ~atomicLoad(&ledger.landed[id / 32u]);
    let own_bit = 1u << (id % 32u);
    if (staying & own_bit) != 0u {
        let new_id = ledger.staying_before[id / 32u] + countOneBits(staying & (own_bit - 1u));
        balls[ledger.start + new_id] = to_stored(ball);
    }
}
