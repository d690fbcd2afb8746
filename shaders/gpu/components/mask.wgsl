// Giving a square a new mask.

#import gpu/bits
#import gpu/components/storage

var<private> new_mask: array<u32, 32>;

// Stores `new_mask`, and has the bodies around it found again. A square that is `present` takes part
// even where the mask is blank, and so passes on what stirs it.
fn set_mask(square: Square, present: bool) {
    var top_and_bottom = vec2(0u);
    var pieces = 0u;
    var previous = 0u;
    var full = ALL;
    var all_rows = 0u;
    for (var column = 0u; column < 32u; column += 1u) {
        let rows = new_mask[column];
        atomicStore(&components[square.index * 32u + column], rows);
        top_and_bottom |= vec2(rows & 1u, rows >> 31u) << vec2(column);
        // A column of one run that touches the last column adds no piece. For any other, count too many.
        pieces += countOneBits(run_starts(rows)) - u32((rows & previous) != 0u);
        previous = rows;
        full &= rows;
        all_rows |= rows;
    }
    atomicStore(&components[square_word(square.index, LEFT_EDGE)], new_mask[0]);
    atomicStore(&components[square_word(square.index, TOP_EDGE)], top_and_bottom.x);
    atomicStore(&components[square_word(square.index, RIGHT_EDGE)], previous);
    atomicStore(&components[square_word(square.index, BOTTOM_EDGE)], top_and_bottom.y);
    atomicStore(&components[square_word(square.index, PIECES)], pieces);
    atomicStore(&components[square_word(square.index, ROWS)], all_rows);
    note_change(square, (TAKES_PART * u32(present)) | (FULL * u32(full == ALL)));
}

// Stirs the clusters around a square that has changed. `flags` are its contents now.
fn note_change(square: Square, flags: u32) {
    let half = 5u << (square.x / 32u % 2u);
    let contents = half & flags;
    atomicAnd(&components[cluster_word(square.tile, OCCUPANCY)], contents | ~half);
    atomicOr(&components[cluster_word(square.tile, OCCUPANCY)], contents);
    for (var edge = 0u; edge < 5u; edge += 1u) {
        let tile = select(tile_beside(square.tile, edge), square.tile, edge == 4u);
        if edge == 4u || takes_part(tile) {
            stir(tile);
        }
    }
}

fn stir(tile: u32) {
    atomicStore(&components[cluster_root(cluster_word(tile, CLUSTER)) + STIRRED], tick.now);
    atomicStore(&components[cluster_word(tick.tiles, 0u)], tick.now);
}
