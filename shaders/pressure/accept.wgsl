// Asks each transfer's material, after row flow. The same as `is_accepted` in src/cpu/pressure/transfers.rs.

#import dice
#import gpu/planes
#import gpu/traits
#import pressure/transfers
#import records/flow

// Outside the world is empty.
fn slot_at(at: vec2<u32>) -> u32 {
    let word = load_if(is_inside(vec2<i32>(at)), word_index(at.x, at.y / 32u));
    return slot_of(cell_at(word, at.y % 32u));
}

@compute @workgroup_size(BLOCK_WIDTH)
fn accept_transfers(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let transfer = listed_transfer(workgroup, column);
    if transfer.bid == 0u {
        return;
    }
    let slot = slot_at(transfer.giver);
    let own = traits_record(slot);
    let cause = traits_record(slot_at(transfer.giver - vec2(SPLASH_REACH * u32(heading()), SPLASH_REACH)));
    let manner = manner_of(transfer.bid);
    let drawn = draw(tick.key, transfer.giver.x, transfer.giver.y, ACCEPT);
    let is_heavy = (cause.bits & FALLS) != 0u && cause.rank >= own.rank;
    let splashes = (own.bits & SPLASHES) != 0u && is_heavy && tick.gravity > 0 && drawn % 4u != 0u;
    let waits = draw(tick.key, transfer.to.x, transfer.to.y, CHOOSY) % 8u == 0u && drawn % 2u == 0u;
    let pours = succeeds(drawn, flow_record(slot).chance) && !waits && ((own.bits & RUNNY) != 0u || manner != RUSH);
    if (own.bits & PRESSES) == 0u || slot_at(transfer.to) != 0u || !select(pours, splashes, is_splash(transfer)) {
        atomicStore(&moves[transfer.index], 0u);
        return;
    }
    let has_head = (transfer.flags & HAS_HEAD) != 0u && transfer.to.y >= transfer.giver.y + JET_HEAD;
    let jets = (own.bits & JETS) != 0u && has_head && tick.gravity > 0 && manner >= JET;
    atomicStore(&moves[transfer.index + 1u], transfer.flags | (THROWN * u32(jets || is_splash(transfer))));
    let row = 1u << (transfer.to.y % 32u);
    atomicOr(&moves[wanted_word(transfer.to, 2u)], atomicOr(&moves[wanted_word(transfer.to, 1u)], row) & row);
}
