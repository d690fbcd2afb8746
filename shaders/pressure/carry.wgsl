// Makes the transfers in one layer. No two share a cell.

#import gpu/activity
#import gpu/shared_layer
#import pressure/transfers

// Toggling a cell's own bits empties it, and toggling them in an empty cell fills that.
fn toggle_cell(at: vec2<u32>, bits: u32) {
    let band = at.y / 32u;
    toggle(word_index(at.x, band), at.y % 32u, bits);
    if call.is_first_layer != 0u {
        wake_around(at.x, at.x, band, 1u << (at.y % 32u));
    }
}

@compute @workgroup_size(BLOCK_WIDTH)
fn make_transfers(
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) column: u32,
) {
    let transfer = listed_transfer(workgroup, column);
    if !is_granted(transfer) {
        return;
    }
    let giver = transfer.giver;
    let bits = bits_at(word_index(giver.x, giver.y / 32u), giver.y % 32u);
    toggle_cell(giver, bits);
    // A ball fills no cell.
    if !has_flag(transfer, LAUNCHED) {
        toggle_cell(transfer.to, bits);
        let receiving_tile = tile_of(transfer.to.x, transfer.to.y / 32u);
        let contents = atomicLoad(&activity[tile_word(transfer.tile, CONTENTS)]);
        atomicOr(&activity[tile_word(receiving_tile, CONTENTS)], contents);
    }
}
