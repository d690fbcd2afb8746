// Asks each transfer's material, after row flow. The same as `is_accepted` in src/cpu/pressure/transfers.rs.

#import dice
#import gpu/passes/pressure/transfers
#import gpu/planes
#import gpu/traits

// Those of the giver, the target, and what may cause a splash. Outside the world is empty.
fn records_for(transfer: Transfer) -> array<vec4<u32>, 3> {
    let cause = transfer.giver - vec2(SPLASH_REACH * u32(heading()), SPLASH_REACH);
    var records: array<vec4<u32>, 3>;
    var points = array(transfer.giver, transfer.to, cause);
    for (var n = 0u; n < 3u; n += 1u) {
        let at = points[0];
        let word = load_if(is_inside(vec2<i32>(at)), word_index(at.x, at.y / 32u));
        records = array(records[1], records[2], record(slot_of(cell_at(word, at.y % 32u)), TRAITS_PART));
        points = array(points[1], points[2], at);
    }
    return records;
}

@compute @workgroup_size(BLOCK_WIDTH)
fn accept_transfers(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let transfer = listed_transfer(workgroup, column);
    if transfer.bid == 0u {
        return;
    }
    let records = records_for(transfer);
    let own = records[0];
    let manner = manner_of(transfer.bid);
    let drawn = draw(tick.key, transfer.giver.x, transfer.giver.y, ACCEPT);
    let is_heavy = (records[2].x & FALLS) != 0u && records[2].y >= own.y;
    let splashes = (own.x & SPLASHES) != 0u && is_heavy && tick.gravity > 0 && drawn % 4u != 0u;
    let waits = draw(tick.key, transfer.to.x, transfer.to.y, CHOOSY) % 8u == 0u && drawn % 2u == 0u;
    let pours = succeeds(drawn, own.z) && !waits && ((own.x & RUNNY) != 0u || manner != RUSH);
    if (own.x & PRESSES) == 0u || records[1].x != 0u || !select(pours, splashes, is_splash(transfer)) {
        atomicStore(&moves[transfer.index], 0u);
        return;
    }
    let has_head = (transfer.flags & HAS_HEAD) != 0u && transfer.to.y >= transfer.giver.y + JET_HEAD;
    let jets = (own.x & JETS) != 0u && has_head && tick.gravity > 0 && manner >= JET;
    atomicStore(&moves[transfer.index + 1u], transfer.flags | (THROWN * u32(jets || is_splash(transfer))));
    let row = 1u << (transfer.to.y % 32u);
    atomicOr(&moves[wanted_word(transfer.to, 2u)], atomicOr(&moves[wanted_word(transfer.to, 1u)], row) & row);
}
