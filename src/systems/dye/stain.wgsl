// The planes are those of the dye. A workgroup takes a tile, and an invocation a column of it.

#import gpu/planes
#import gpu/tick
#import gpu/worklists

@resource var<storage, read_write> stains: array<atomic<u32>>;

fn stain(tile: u32, column: u32) {
    let x = tile % tick.strips * BLOCK_WIDTH + column;
    let band = tile / tick.strips;
    if tile == NO_ITEM || x >= tick.width || band >= tick.bands {
        return;
    }
    let dye = load(word_index(x, band));
    let nodes_across = (tick.width + STAIN_SIDE - 1u) / STAIN_SIDE;
    for (var rows = rows_with_any(dye); rows != 0u; rows &= rows - 1u) {
        let y = band * 32u + firstTrailingBit(rows);
        atomicMax(&stains[y / STAIN_SIDE * nodes_across + x / STAIN_SIDE], first_cell(dye, rows));
    }
}
