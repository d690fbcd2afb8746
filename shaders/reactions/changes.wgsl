// Changes to a pair are gathered a cell at a time, as the bits to flip, and then stored at once.

#import gpu/planes
#import reactions/masks

// What to XOR into a pair's cells, and into their temperatures.
struct Changes {
    cells: Pair,
    heat: Pair,
}

// What to XOR into `cell` to make it `slot`, which may be UNCHANGED. The low bits of `drawn` pick
// the shade.
fn change_of(cell: u32, slot: u32, drawn: u32) -> u32 {
    let shade = drawn % (1u << SHADE_BITS);
    let made = select((slot << SHADE_BITS) | shade, 0u, slot == 0u);
    return select(made ^ cell, 0u, slot == UNCHANGED);
}

fn with_change(changes: Pair, change: u32, cells: PairMask) -> Pair {
    return xor_pairs(changes, in_cells(filled_with(change), cells));
}
