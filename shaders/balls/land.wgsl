// Lets the oldest claim on each cell in, and copies the balls that stay to the other half of the
// buffer. It runs on every tick with a claim, and empties the table of claims.

#import balls/claims
#import balls/ledger
#import gpu/activity
#import gpu/particles
#import gpu/tick
#import records/traits

fn touch_down(ball: Ball) {
    let at = vec2<u32>(ball.point);
    toggle_and_wake(at, Particle(ball.cell & CELL_BITS, ball.carried));
    // It may blast in this very tick, before the tile's inventory is taken again.
    if has_word(CONTENTS) {
        let traits = traits_record((ball.cell & CELL_BITS) >> SHADE_BITS).bits;
        add_contents(tile_at(at), traits | select(0u, LADEN, ball.carried != 0u));
    }
}

fn land(id: u32) {
    if id >= ledger.old_count {
        return;
    }
    var ball = from_stored(balls[ledger.old_start + id]);
    if is_claiming(ball) {
        ball = withdraw_claim(ball);
    }
    let staying = ~ledger.landing[id / 32u];
    let own_bit = 1u << (id % 32u);
    if (staying & own_bit) == 0u {
        touch_down(ball);
        return;
    }
    let new_id = ledger.staying_before[id / 32u] + countOneBits(staying & (own_bit - 1u));
    balls[ledger.start + new_id] = to_stored(ball);
}
