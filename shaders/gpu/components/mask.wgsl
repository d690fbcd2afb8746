// Giving a square a new mask.

#import gpu/bits
#import gpu/components/storage

// The rows of each column.
alias SquareMask = array<u32, 32>;

// Stores a mask, and has the components around it found again. A square that is `present` takes
// part even where the mask is blank, and so passes on what stirs it.
fn set_mask(square: Square, mask: ptr<function, SquareMask>, present: bool) {
    var on_edges = vec4(0u);
    var most_pieces = 0u;
    var previous = 0u;
    var full_rows = ALL;
    var used_rows = 0u;
    for (var column = 0u; column < 32u; column += 1u) {
        let rows = mask[column];
        atomicStore(&components[mask_word(square, column)], rows);
        on_edges |= column_on_edges(column, rows);
        most_pieces += most_new_pieces(rows, previous);
        previous = rows;
        full_rows &= rows;
        used_rows |= rows;
    }
#for edge in ["LEFT_EDGE", "TOP_EDGE", "RIGHT_EDGE", "BOTTOM_EDGE"]
    atomicStore(&components[square_word(square.index, {{ edge }})], on_edges[{{ edge }}]);
#endfor
    atomicStore(&components[square_word(square.index, PIECES)], most_pieces);
    atomicStore(&components[square_word(square.index, ROWS)], used_rows);
    note_change(square, select(0u, TAKES_PART, present) | select(0u, FULL, full_rows == ALL));
}

// Stirs the clusters around a square that has changed. `flags` are any of TAKES_PART and FULL.
fn note_change(square: Square, flags: u32) {
    let own_bits = LEFT_SQUARE_BITS << half_of(square);
    let occupancy = cluster_word(square.tile, OCCUPANCY);
    atomicAnd(&components[occupancy], flags | ~own_bits);
    atomicOr(&components[occupancy], flags & own_bits);
    stir(square.tile);
    for (var edge = 0u; edge < 4u; edge += 1u) {
        let tile = tile_beside(square.tile, edge);
        if takes_part(tile) {
            stir(tile);
        }
    }
}

// Has the components of a tile's cluster found again on this tick.
fn stir(tile: u32) {
    atomicStore(&components[cluster_root(cluster_word(tile, CLUSTER)) + STIRRED], tick.now);
    atomicStore(&components[any_stirred_word()], tick.now);
}
