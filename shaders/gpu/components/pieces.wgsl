// Going through the pieces of a square, and the totals of their bodies.
//
//   begin_pieces(square);
//   while next_piece() { ... }

#import gpu/bits
#import gpu/components/storage
#import gpu/edges

struct Totals {
    least: u32,
    most: u32,
    // A sum where `sums` is given as true, and otherwise a union of bits.
    gathered: u32,
}

const NO_TOTALS: Totals = Totals(ALL, 0u, 0u);

fn combined(a: Totals, b: Totals, sums: bool) -> Totals {
    return Totals(min(a.least, b.least), max(a.most, b.most), select(a.gathered | b.gathered, a.gathered + b.gathered, sums));
}

var<private> own_square: Square;
// The mask along each edge of the square, and what faces it in the neighbour.
var<private> own_edges: vec4<u32>;
var<private> facing_edges: vec4<u32>;
var<private> piece_bound: u32;
// Column n is entry n + 1.
var<private> unseen: array<u32, 34>;
var<private> flooded: array<u32, 34>;
var<private> unseen_columns: u32;

// The columns that the piece may be in, the rows that it is in, and its cells along each edge.
var<private> piece_columns: u32;
var<private> rows_with_piece: u32;
var<private> piece_edges: vec4<u32>;

fn square_beside(edge: u32) -> u32 {
    let step = select(1u, tick.squares_across, edge % 2u == 1u);
    return select(own_square.index - step, own_square.index + step, edge >= 2u);
}

fn read_edges(square: Square) {
    own_square = square;
    let has_neighbour = vec4(square.x > 0u, square.band > 0u, square.x + 32u < tick.width, square.band + 1u < tick.bands);
#for edge in range(4)
    own_edges[{{ edge }}] = atomicLoad(&components[square_word(square.index, {{ edge }})]);
    facing_edges[{{ edge }}] = atomicLoad(&components[square_word(square_beside({{ edge }}), {{ (edge + 2) % 4 }})]);
#endfor
    facing_edges = select(vec4(0u), facing_edges, has_neighbour);
}

fn begin_pieces(square: Square) {
    read_edges(square);
    piece_bound = select(0u, atomicLoad(&components[square_word(square.index, PIECES)]), square.is_inside);
    rows_with_piece = atomicLoad(&components[square_word(square.index, ROWS)]);
    for (var column = 0u; column < select(0u, 32u, piece_bound > 1u); column += 1u) {
        let rows = atomicLoad(&components[square.index * 32u + column]);
        unseen[column + 1u] = rows;
        unseen_columns |= u32(rows != 0u) << column;
    }
}

fn next_piece() -> bool {
    if piece_bound == 1u {
        let is_first = piece_columns == 0u;
        piece_columns = ALL;
        piece_edges = own_edges;
        return is_first;
    }
    for (; piece_columns != 0u; piece_columns &= piece_columns - 1u) {
        flooded[firstTrailingBit(piece_columns) + 1u] = 0u;
    }
    piece_edges = vec4(0u);
    rows_with_piece = 0u;
    var waiting = unseen_columns & (0u - unseen_columns);
    while waiting != 0u {
        let column = firstTrailingBit(waiting);
        let bit = 1u << column;
        let rows = unseen[column + 1u];
        let seeds = rows & select(flooded[column] | flooded[column + 2u], 0u - rows, piece_columns == 0u);
        let found = runs_with(seeds, rows);
        flooded[column + 1u] |= found;
        rows_with_piece |= found;
        unseen[column + 1u] = rows ^ found;
        unseen_columns &= select(ALL, ~bit, rows == found);
        piece_columns |= select(0u, bit, found != 0u);
        piece_edges |= vec4(found * u32(column == 0u), (found & 1u) << column, found * u32(column == 31u), (found >> 31u) << column);
        waiting = ((waiting ^ bit) | select(0u, (bit << 1u) | (bit >> 1u), found != 0u)) & unseen_columns;
    }
    return piece_columns != 0u;
}

fn piece_rows(column: u32) -> u32 {
    if piece_bound == 1u {
        return atomicLoad(&components[own_square.index * 32u + column]);
    }
    return flooded[column + 1u];
}

// The first cell of each run in which `edges` cross into a neighbour.
fn crossings(edges: vec4<u32>) -> vec4<u32> {
    let crossing = edges & facing_edges;
    return crossing & ~(crossing << vec4(1u));
}

// Two runs start at least two cells apart, so an edge needs 16 nodes.
fn first_node(starts: vec4<u32>) -> u32 {
    let edge = first_edge(starts);
    let square = select(own_square.index, square_beside(edge), edge >= 2u);
    return node_at(square, edge % 2u * 16u + firstTrailingBit(starts[edge]) / 2u);
}

// If so, the piece's totals are those of its body, and it has no place for them.
fn is_whole_component() -> bool {
    return !has_any(crossings(piece_edges));
}

fn component_index() -> u32 {
    return component_root(first_node(crossings(piece_edges))) + 1u;
}

// For a piece that is no whole body.
fn add_to_component(totals: Totals, sums: bool) {
    add_at(component_index(), totals, sums);
}

// The same while the body is still being united. `total_nodes` takes it to the root.
fn add_to_node(totals: Totals) {
    add_at(first_node(crossings(piece_edges)) + 1u, totals, false);
}

fn add_at(index: u32, totals: Totals, sums: bool) {
    atomicMin(&moves[index], totals.least);
    atomicMax(&moves[index + 1u], totals.most);
    if sums {
        atomicAdd(&moves[index + 2u], totals.gathered);
    } else {
        atomicOr(&moves[index + 2u], totals.gathered);
    }
}

// For a piece that is no whole body, in a dispatch after all have added theirs.
fn component_totals() -> Totals {
    return totals_at(component_index());
}

fn totals_at(index: u32) -> Totals {
    return Totals(atomicLoad(&moves[index]), atomicLoad(&moves[index + 1u]), atomicLoad(&moves[index + 2u]));
}

// The two invocations of a tile look left and up.
fn unite_tiles(square: Square, invocation: u32) {
    let other = tile_beside(square.tile, invocation % 2u);
    if square.tile != NO_ITEM && takes_part(other) {
        unite_cluster(cluster_word(square.tile, CLUSTER), cluster_word(other, CLUSTER));
    }
}

fn unite_piece() {
    let starts = crossings(piece_edges);
    for (var rest = without_first(starts); has_any(rest); rest = without_first(rest)) {
        unite_component(first_node(starts), first_node(rest));
    }
}
