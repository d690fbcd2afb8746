// Connected components: which cells of a mask belong together. It is union-find on two levels.
//
// Within a square, a flood fill finds the *pieces*. Wherever the mask crosses a square's left or top edge
// there is a *node*, and each piece unites the nodes around it. A body is then a root, or else a single
// piece that crosses no edge. The order of the unions changes no result.
//
// Neighbouring tiles that take part are a *cluster*. A new mask anywhere in a cluster has all of its
// bodies found again, and the other clusters sleep.

#import gpu/squares

// The mask, a word for each column of each square. Then SQUARE_WORDS for each square, CLUSTER_WORDS for
// each tile, and when any cluster was last stirred. Then the notes that a user may keep on each word.
@resource var<storage, read_write> components: array<atomic<u32>>;
// The nodes, 32 for each square, last only for a tick. Each is followed by the three totals that it has if it
// is a root.
@resource var<storage, read_write> moves: array<atomic<u32>>;

const NODE_WORDS: u32 = 4u;

fn node_at(square: u32, nth: u32) -> u32 {
    return (square * 32u + nth) * NODE_WORDS;
}

// A square's words are the mask along its four edges, no less than its number of pieces, the rows that have
// any of the mask, and one that its user may keep.
const LEFT_EDGE: u32 = 0u;
const TOP_EDGE: u32 = 1u;
const RIGHT_EDGE: u32 = 2u;
const BOTTOM_EDGE: u32 = 3u;
const PIECES: u32 = 4u;
const ROWS: u32 = 5u;
const SQUARE_NOTE: u32 = 6u;

// A tile's are its node in the clusters, when that was last stirred, and its contents: a bit for each
// square that takes part, and then one for each that is full.
const CLUSTER: u32 = 0u;
const STIRRED: u32 = 1u;
const OCCUPANCY: u32 = 2u;
const TAKES_PART: u32 = 3u;
const FULL: u32 = 12u;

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

fn note_word(index: u32, which: u32) -> u32 {
    return cluster_word(tick.tiles, 1u) + which * tick.padded_words + index;
}

fn note(square: Square, column: u32, which: u32) -> u32 {
    return atomicLoad(&components[note_word(square.index * 32u + column, which)]);
}

fn set_note(square: Square, column: u32, which: u32, rows: u32) {
    atomicStore(&components[note_word(square.index * 32u + column, which)], rows);
}

fn occupancy_of(tile: u32) -> u32 {
    return atomicLoad(&components[cluster_word(tile, OCCUPANCY)]);
}

fn takes_part(tile: u32) -> bool {
    return (occupancy_of(tile) & TAKES_PART) != 0u;
}

// A node is a place in its buffer that holds how far back its parent lies, so a blank one is a root.
// Finding the root halves the path.
#for kind, buffer in [["cluster", "components"], ["component", "moves"]] + ([["piece", "pieces"]] if OWN_FOREST else [])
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
    var pair = vec2({{ kind }}_root(one), other);
    while pair.x != pair.y {
        let root = {{ kind }}_root(pair.y);
        let early = min(pair.x, root);
        let late = max(pair.x, root);
        // If `late` has got a parent meanwhile, that one has to be united as well.
        let back = atomicMax(&{{ buffer }}[late], late - early);
        pair = vec2(early, select(late - back, early, back == 0u || early == late));
    }
}
#endfor

// One of the four tiles beside this one, in the order of the edges. Where there is none, it is the tile itself.
fn tile_beside(tile: u32, edge: u32) -> u32 {
    let step = select(1u, tick.strips, edge % 2u == 1u);
    let other = select(tile - step, tile + step, edge >= 2u);
    let is_in_row = edge % 2u == 1u || other / tick.strips == tile / tick.strips;
    return select(tile, other, other < tick.tiles && is_in_row);
}

fn is_full(tile: u32) -> bool {
    return tile < tick.tiles && (occupancy_of(tile) & FULL) == FULL;
}

// An interior tile is tied to its left neighbour only. It reaches the one below by way of the two to their
// left, and so on until the rim, which is tied on all sides. No row of tiles ends in a full one.
fn is_interior(tile: u32) -> bool {
    let row = tick.strips;
    return is_full(tile) & is_full(tile - 1u) & is_full(tile + 1u) & is_full(tile - row) & is_full(tile + row) & is_full(tile + row - 1u);
}
