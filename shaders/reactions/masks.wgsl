// The two columns of a pair (see pair.wgsl), and sets of their cells.

#import gpu/planes

struct Pair {
    left: Word,
    right: Word,
}

// A bit for each cell: the left column in x, and the right one in y.
alias PairMask = vec2<u32>;

const NO_CELLS = PairMask(0u);
// The upper row of each block.
const UPPER: u32 = 0x55555555u;

// The rows that have a cell in either column.
fn in_either(cells: PairMask) -> u32 {
    return cells.x | cells.y;
}

fn in_both(cells: PairMask) -> u32 {
    return cells.x & cells.y;
}

fn is_none(cells: PairMask) -> bool {
    return in_either(cells) == 0u;
}

// The top one of `cells` in each column.
fn tops_of(cells: PairMask) -> PairMask {
    return cells & (NO_CELLS - cells);
}

// One of `cells`: the top one, of the left column if that has any.
fn first_of(cells: PairMask) -> PairMask {
    let tops = tops_of(cells);
    return PairMask(tops.x, select(0u, tops.y, cells.x == 0u));
}

// The cells above or below these in their blocks.
fn other_row(cells: PairMask) -> PairMask {
    return ((cells & vec2(UPPER)) << vec2(1u)) | ((cells >> vec2(1u)) & vec2(UPPER));
}

// The cells beside these in their blocks.
fn other_column(cells: PairMask) -> PairMask {
    return cells.yx;
}

fn particles_in(pair: Pair) -> PairMask {
    return PairMask(occupied(pair.left), occupied(pair.right));
}

fn cells_of(pair: Pair, slot: u32) -> PairMask {
    return PairMask(rows_of(pair.left, slot), rows_of(pair.right, slot));
}

fn xor_pairs(a: Pair, b: Pair) -> Pair {
    return Pair(xor(a.left, b.left), xor(a.right, b.right));
}

// A pair that has the rows of `word` in `cells`, and is blank elsewhere.
fn in_cells(word: Word, cells: PairMask) -> Pair {
    return Pair(masked(word, cells.x), masked(word, cells.y));
}

// `cells` in one word. No two of them may share a row.
fn merged(pair: Pair, cells: PairMask) -> Word {
    return xor(masked(pair.left, cells.x), masked(pair.right, cells.y));
}

// The number that the planes have for the first of `cells`, or 0 if there are none.
fn first_value_in(pair: Pair, cells: PairMask) -> u32 {
    let one = first_of(cells);
    return first_cell(merged(pair, one), in_either(one));
}

fn first_slot_in(pair: Pair, cells: PairMask) -> u32 {
    return slot_of(first_value_in(pair, cells));
}
