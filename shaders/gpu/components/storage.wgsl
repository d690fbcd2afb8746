// Connected components: which cells of a mask belong together. It is union-find on two levels.
//
// Within a square, a flood fill finds the *pieces*. Wherever the mask crosses a square's left or
// top edge there is a *node*, and each piece unites the nodes around it. A component is then a
// root, or else a single piece that crosses no edge. The order of the unions changes no result.
//
// Neighbouring tiles that take part are a *cluster*. A new mask anywhere in a cluster has all of
// its components found again, and the other clusters sleep. Of a cluster's tiles, those that are
// full and lie among full ones are its *interior*, and the others its *rim*.

#import gpu/squares

// In this order:
// - the mask, a word for each column of each square
// - SQUARE_WORDS for each square
// - CLUSTER_WORDS for each tile
// - the tick on which any cluster was last stirred
// - the *notes*: more masks, which a system may keep for itself
@resource var<storage, read_write> components: array<atomic<u32>>;
// The nodes, 32 for each square. They last only for a tick.
@resource var<storage, read_write> moves: array<atomic<u32>>;

// The link to a node's parent, and then its totals.
const NODE_WORDS: u32 = 4u;

fn node_at(square: u32, nth: u32) -> u32 {
    return (square * 32u + nth) * NODE_WORDS;
}

// A square's words. The first four are the mask along its edges.
const LEFT_EDGE: u32 = 0u;
const TOP_EDGE: u32 = 1u;
const RIGHT_EDGE: u32 = 2u;
const BOTTOM_EDGE: u32 = 3u;
// No less than its number of pieces.
const PIECES: u32 = 4u;
// The rows that have any of the mask.
const ROWS: u32 = 5u;
const_assert ROWS + 1u == SQUARE_WORDS;

// A tile's words: its node among the clusters, the tick on which the cluster was last stirred if
// this is its root, and the flags below.
const CLUSTER: u32 = 0u;
const STIRRED: u32 = 1u;
const OCCUPANCY: u32 = 2u;
const_assert OCCUPANCY + 1u == CLUSTER_WORDS;

// Each flag has a bit for either square of the tile:
//
//   bit      3      2       1      0
//   flag       FULL        TAKES_PART
//   square  right  left   right  left
const TAKES_PART: u32 = 3u;
const FULL: u32 = 12u;
const LEFT_SQUARE_BITS: u32 = 5u;

// 0 for the left square of a tile, and 1 for the right.
fn half_of(square: Square) -> u32 {
    return square.x / 32u % 2u;
}

// What some rows of one of a square's columns have along its four edges.
fn column_on_edges(column: u32, rows: u32) -> vec4<u32> {
    let left = select(0u, rows, column == 0u);
    let right = select(0u, rows, column == 31u);
    return vec4(left, (rows & 1u) << column, right, (rows >> 31u) << column);
}

// Each run of a column may start a piece, except for one that touches the column before.
fn most_new_pieces(rows: u32, previous: u32) -> u32 {
    return countOneBits(run_starts(rows)) - u32((rows & previous) != 0u);
}

fn mask_word(square: Square, column: u32) -> u32 {
    return square.index * 32u + column;
}

fn mask_at(x: u32, band: u32) -> u32 {
    if !has_word_at(x, band) {
        return 0u;
    }
    return atomicLoad(&components[padded_index(x, band)]);
}

fn square_word(square: u32, word: u32) -> u32 {
    return tick.padded_words + square * SQUARE_WORDS + word;
}

fn cluster_word(tile: u32, word: u32) -> u32 {
    return square_word(tick.padded_words / 32u, 0u) + tile * CLUSTER_WORDS + word;
}

fn any_stirred_word() -> u32 {
    return cluster_word(tick.tiles, 0u);
}

// `index` is that of the word in the mask.
fn note_word(index: u32, which: u32) -> u32 {
    return any_stirred_word() + 1u + which * tick.padded_words + index;
}

fn note(square: Square, column: u32, which: u32) -> u32 {
    return atomicLoad(&components[note_word(mask_word(square, column), which)]);
}

fn set_note(square: Square, column: u32, which: u32, rows: u32) {
    atomicStore(&components[note_word(mask_word(square, column), which)], rows);
}

fn occupancy_of(tile: u32) -> u32 {
    return atomicLoad(&components[cluster_word(tile, OCCUPANCY)]);
}

fn takes_part(tile: u32) -> bool {
    return (occupancy_of(tile) & TAKES_PART) != 0u;
}

// Union-find, once for each buffer, since a function cannot be given one. With OWN_FOREST, a kernel
// declares an array `pieces` and gets a third copy for that.
//
// A node is a word that says how far back its parent lies, so a blank one is a root. Finding the
// root shortens the path to it.
#set forests = [["cluster", "components"], ["component", "moves"]]
#for kind, buffer in forests + ([["piece", "pieces"]] if OWN_FOREST else [])
fn {{ kind }}_root(start: u32) -> u32 {
    var node = start;
    var back = atomicLoad(&{{ buffer }}[node]);
    while back != 0u {
        let further = atomicLoad(&{{ buffer }}[node - back]);
        if further != 0u {
            atomicMax(&{{ buffer }}[node], back + further);
        }
        node -= back;
        back = further;
    }
    return node;
}

fn unite_{{ kind }}(one: u32, other: u32) {
    var early = {{ kind }}_root(one);
    var pending = other;
    while pending != early {
        let root = {{ kind }}_root(pending);
        let late = max(early, root);
        early = min(early, root);
        // If `late` has got a parent meanwhile, that one has to be united as well.
        let back = atomicMax(&{{ buffer }}[late], late - early);
        pending = select(late - back, early, back == 0u || early == late);
    }
}
#endfor

// One of the four tiles beside this one, in the order of the edges. Where there is none, it is the
// tile itself.
fn tile_beside(tile: u32, edge: u32) -> u32 {
    let step = select(1u, tick.strips, edge % 2u == 1u);
    let other = select(tile - step, tile + step, edge >= 2u);
    let is_in_row = edge % 2u == 1u || other / tick.strips == tile / tick.strips;
    return select(tile, other, other < tick.tiles && is_in_row);
}

fn is_full(tile: u32) -> bool {
    return tile < tick.tiles && (occupancy_of(tile) & FULL) == FULL;
}

// An interior tile is tied to its left neighbour only. It reaches the one below by way of the two
// to their left, and so on until the rim, which is tied on all sides. No row of tiles ends in a
// full one.
fn is_interior(tile: u32) -> bool {
    let below = tile + tick.strips;
    let is_row_full = is_full(tile - 1u) & is_full(tile) & is_full(tile + 1u);
    return is_row_full & is_full(tile - tick.strips) & is_full(below) & is_full(below - 1u);
}
