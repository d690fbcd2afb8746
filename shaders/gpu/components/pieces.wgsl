// Going through the pieces of a square, and reaching the components that they are part of.
//
//   var piece = before_first_piece(square, invocation);
//   while next_piece(&piece) { ... }

#import gpu/bits
#import gpu/components/crossings
#import gpu/components/storage
#import gpu/components/totals
#import gpu/edges
#import gpu/worklists

struct Piece {
    square: Square,
    // Its place in the arrays of the flood fill.
    sharer: u32,
    // The square has no other. Its cells are then the whole mask, and need no flood fill.
    is_only: bool,
    // The columns that it may be in, and the rows that it is in.
    columns: u32,
    rows: u32,
    // Its cells along each edge of the square, and the mask right outside each.
    on_edges: vec4<u32>,
    across_edges: vec4<u32>,
    // The columns with cells of the pieces that are still to come.
    unseen_columns: u32,
}

// The flood fill's room to work. For each column, an invocation has the cells of the pieces still
// to come, and those of the current piece. The latter are stale outside the piece's `columns`.
//
// A card would keep private arrays of this size in slow scratch memory. But on lavapipe, workgroup
// memory makes the kernels that flood two fifths slower.
#set space, sharers = ["private", 1] if FLOODS_PRIVATELY else ["workgroup", BATCH * SHARING]
const FLOOD_SHARERS: u32 = {{ sharers }};
var<{{ space }}> unseen_cells: array<array<u32, FLOOD_SHARERS>, 32>;
var<{{ space }}> flooded_cells: array<array<u32, FLOOD_SHARERS>, 32>;

// `column` may be outside the square.
fn flooded_rows(piece: Piece, column: u32) -> u32 {
    let is_flooded = column < 32u && ((piece.columns >> (column % 32u)) & 1u) != 0u;
    return select(0u, flooded_cells[column % 32u][piece.sharer], is_flooded);
}

// A square outside the world has no pieces.
fn before_first_piece(square: Square, invocation: u32) -> Piece {
    let stored_count = atomicLoad(&components[square_word(square.index, PIECES)]);
    let most_pieces = select(0u, stored_count, square.is_inside);
    var piece: Piece;
    piece.square = square;
    piece.sharer = invocation % FLOOD_SHARERS;
    piece.is_only = most_pieces == 1u;
    piece.rows = atomicLoad(&components[square_word(square.index, ROWS)]);
    piece.on_edges = mask_on_edges(square);
    piece.across_edges = mask_across_edges(square);
    if most_pieces > 1u {
        for (var column = 0u; column < 32u; column += 1u) {
            let rows = atomicLoad(&components[mask_word(square, column)]);
            unseen_cells[column][piece.sharer] = rows;
            piece.unseen_columns |= u32(rows != 0u) << column;
        }
    }
    return piece;
}

// Whether there was another.
fn next_piece(piece: ptr<function, Piece>) -> bool {
    if piece.is_only {
        let is_first = piece.columns == 0u;
        piece.columns = ALL;
        return is_first;
    }
    piece.columns = 0u;
    piece.rows = 0u;
    piece.on_edges = vec4(0u);
    // The fill starts in the first column with unseen cells, and spreads sideways from any find.
    var waiting = piece.unseen_columns & (0u - piece.unseen_columns);
    while waiting != 0u {
        let column = firstTrailingBit(waiting);
        let bit = 1u << column;
        let found = flood_column(piece, column);
        let beside = select(0u, (bit << 1u) | (bit >> 1u), found != 0u);
        waiting = ((waiting ^ bit) | beside) & piece.unseen_columns;
    }
    return piece.columns != 0u;
}

// Adds a column's unseen runs that touch the piece, or its first if the piece is still empty.
// Returns their rows.
fn flood_column(piece: ptr<function, Piece>, column: u32) -> u32 {
    let unseen = unseen_cells[column][piece.sharer];
    let beside = flooded_rows(*piece, column - 1u) | flooded_rows(*piece, column + 1u);
    let seeds = unseen & select(beside, 0u - unseen, piece.columns == 0u);
    let found = runs_with(seeds, unseen);
    flooded_cells[column][piece.sharer] = flooded_rows(*piece, column) | found;
    unseen_cells[column][piece.sharer] = unseen ^ found;
    piece.unseen_columns &= ~(u32(found == unseen) << column);
    piece.columns |= u32(found != 0u) << column;
    piece.rows |= found;
    piece.on_edges |= column_on_edges(column, found);
    return found;
}

// The cells of a piece in one column of its square.
fn piece_rows(piece: Piece, column: u32) -> u32 {
    if piece.is_only {
        return atomicLoad(&components[mask_word(piece.square, column)]);
    }
    return flooded_rows(piece, column);
}

fn piece_crossings(piece: Piece) -> vec4<u32> {
    return crossings_between(piece.on_edges, piece.across_edges);
}

// Such a piece has no node, and so nowhere to keep totals. Its own are those of the component.
fn is_whole_component(piece: Piece) -> bool {
    return !has_any(piece_crossings(piece));
}

// This and the two functions after it are for a piece that is not a whole component.
fn piece_node(piece: Piece) -> u32 {
    return first_node(piece.square, piece_crossings(piece));
}

fn add_to_component(piece: Piece, totals: Totals, is_sum: bool) {
    add_totals_at(component_root(piece_node(piece)), totals, is_sum);
}

// In a dispatch after all pieces have added theirs.
fn component_totals(piece: Piece) -> Totals {
    return totals_at(component_root(piece_node(piece)));
}

fn unite_nodes_around(piece: Piece) {
    let crossings = piece_crossings(piece);
    for (var rest = without_first(crossings); has_any(rest); rest = without_first(rest)) {
        unite_component(first_node(piece.square, crossings), first_node(piece.square, rest));
    }
}

// Joins a tile to its cluster. One of its two invocations looks left, and the other up. A small
// world has no use for clusters.
fn unite_tiles(square: Square, invocation: u32) {
#if IS_LARGE
    let other = tile_beside(square.tile, invocation % 2u);
    if square.tile != NO_ITEM && takes_part(other) {
        unite_cluster(cluster_word(square.tile, CLUSTER), cluster_word(other, CLUSTER));
    }
#endif
}
