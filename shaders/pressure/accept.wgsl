// Asks each transfer's material, after row flow. The same as `is_accepted` in
// src/systems/pressure/cpu/transfers.rs.

#import dice
#import gpu/slots
#import gpu/traits
#import pressure/transfers
#import records/flow
#import records/pressure

fn does_splash(transfer: Transfer, own: TraitsRecord, drawn: u32) -> bool {
    let cause = traits_record(slot_at(splash_cause(vec2<i32>(transfer.giver))));
    let is_heavy = (cause.bits & FALLS) != 0u && cause.rank >= own.rank;
    return is_heavy && tick.gravity > 0 && drawn % SPLASH_FAILS != 0u;
}

fn does_pour(transfer: Transfer, chance: u32, drawn: u32) -> bool {
    // Now and then a cell turns half of them away, or several that want it would block it for ever.
    let is_choosy = draw(tick.key, transfer.to.x, transfer.to.y, CHOOSY) % CHOOSY_TICKS == 0u;
    let waits = is_choosy && drawn % 2u == 0u;
    return succeeds(drawn, chance) && !waits;
}

fn want(to: vec2<u32>) {
    let row = 1u << (to.y % 32u);
    let wanted_before = atomicOr(&moves[transfer_word_at(to, WANTED_ONCE)], row);
    atomicOr(&moves[transfer_word_at(to, WANTED_TWICE)], wanted_before & row);
}

// A wave may have moved either surface since the bid. Under a good head, both ends follow.
fn after_waves(bidden: Transfer) -> Transfer {
    let follows = bidden.manner != DROP && bidden.to.y >= bidden.giver.y + RIPPLE_HEAD;
    var rows = vec2(bidden.giver.y, bidden.to.y);
    var steps = vec2(u32(follows));
    for (var n = 0u; n < STREAM_HEIGHT && any(steps != vec2(0u)); n += 1u) {
        let has_row_below = rows.x % 32u < 31u && rows.x + 1u < tick.height;
        let has_sunk = has_row_below && slot_at(vec2<i32>(vec2(bidden.giver.x, rows.x))) == 0u;
        let is_wet = (trait_bits(slot_at(vec2<i32>(vec2(bidden.to.x, rows.y)))) & PRESSES) != 0u;
        steps &= vec2<u32>(vec2(has_sunk, is_wet && rows.y % 32u > 0u));
        rows += vec2(steps.x, 0u - steps.y);
    }
    var transfer = bidden;
    transfer.giver = vec2(bidden.giver.x, rows.x);
    transfer.to = vec2(bidden.to.x, rows.y);
    return transfer;
}

fn accept_transfers(tile: u32, column: u32) {
    let bidden = transfer_in(tile, column);
    if !bidden.exists {
        return;
    }
    let transfer = after_waves(bidden);
    let slot = slot_at(vec2<i32>(transfer.giver));
    let own = traits_record(slot);
    let drawn = draw(tick.key, transfer.giver.x, transfer.giver.y, ACCEPT);
    let liquid = pressure_record(slot);
    let may_jet = liquid.jets && tick.gravity > 0;
    var goes = does_pour(transfer, flow_record(slot).chance, drawn);
    if is_splash(transfer) {
        goes = liquid.splashes && does_splash(transfer, own, drawn);
    } else if transfer.manner == DROP {
        goes = may_jet || transfer.to.y < transfer.giver.y;
    }
    // Waves and row flow may have changed either cell since the bid.
    let is_possible = (own.bits & PRESSES) != 0u && slot_at(vec2<i32>(transfer.to)) == 0u;
    if !is_possible || !goes {
        atomicStore(&moves[transfer_word_at(transfer.giver, WINNING_BID)], NO_BID);
        return;
    }
    let is_thrown = is_splash(transfer) || (may_jet && head_of(transfer) >= JET_HEAD);
    set_row_and_flags(transfer.giver, transfer.flags | select(0u, THROWN, is_thrown));
    let bid = bid_number(Bid(transfer.to, transfer.manner, 0u));
    atomicStore(&moves[transfer_word_at(transfer.giver, WINNING_BID)], bid);
    want(transfer.to);
}
