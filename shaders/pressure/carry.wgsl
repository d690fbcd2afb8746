// Makes the transfers in one layer. No two share a cell.

#import gpu/activity
#import gpu/shared_layer
#import pressure/transfers

@compute @workgroup_size(BLOCK_WIDTH)
fn make_transfers(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let transfer = listed_transfer(workgroup, column);
    if !is_granted(transfer) {
        return;
    }
    let bits = bits_at(word_index(transfer.giver.x, transfer.giver.y / 32u), transfer.giver.y % 32u);
    var at = transfer.giver;
    for (var left = 2u - u32((transfer.flags & LAUNCHED) != 0u); left > 0u; left -= 1u) {
        toggle(word_index(at.x, at.y / 32u), at.y % 32u, bits);
        wake_around(at.x, at.x, at.y / 32u, select(0u, 1u << (at.y % 32u), call.is_first_layer != 0u));
        atomicOr(&activity[tile_word(tile_of(at.x, at.y / 32u), CONTENTS)], atomicLoad(&activity[tile_word(transfer.tile, CONTENTS)]));
        at = transfer.to;
    }
}
