// The two columns of a pair (see pair.wgsl), and sets of their cells.
//
// A pair takes 32 registers, and a kernel with heat has two. So what reads or changes one goes a
// layer at a time, and makes no whole words on the way.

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

// Give it a constant, or the pair cannot stay in registers.
fn plane_of(pair: Pair, n: u32) -> PairMask {
    return PairMask(pair.left.layers[n / 4u][n % 4u], pair.right.layers[n / 4u][n % 4u]);
}

fn particles_in(pair: Pair) -> PairMask {
    return PairMask(occupied(pair.left), occupied(pair.right));
}

fn cells_of(pair: Pair, slot: u32) -> PairMask {
    let cell = slot << SHADE_BITS;
    var others = NO_CELLS;
#for n in range(SHADE_BITS, 4 * LAYERS)
    others |= plane_of(pair, {{ n }}) ^ PairMask(filled_with_bit(cell, {{ n }}));
#endfor
    return ~others;
}

fn xor_pairs(a: Pair, b: Pair) -> Pair {
    return Pair(xor(a.left, b.left), xor(a.right, b.right));
}

// A pair that has the rows of `word` in `cells`, and is blank elsewhere.
fn in_cells(word: Word, cells: PairMask) -> Pair {
    return Pair(masked(word, cells.x), masked(word, cells.y));
}

// Gives `value` to each of `cells`.
fn with_value(pair: Pair, value: u32, cells: PairMask) -> Pair {
    var made = pair;
#for n in range(LAYERS)
    let planes{{ n }} = planes_filled_with(value, {{ 4 * n }});
    made.left.layers[{{ n }}] ^= (pair.left.layers[{{ n }}] ^ planes{{ n }}) & vec4(cells.x);
    made.right.layers[{{ n }}] ^= (pair.right.layers[{{ n }}] ^ planes{{ n }}) & vec4(cells.y);
#endfor
    return made;
}

// `cells` in one word. No two of them may share a row.
fn merged(pair: Pair, cells: PairMask) -> Word {
    return Word(array(
#for n in range(LAYERS)
        (pair.left.layers[{{ n }}] & vec4(cells.x)) | (pair.right.layers[{{ n }}] & vec4(cells.y)),
#endfor
    ));
}

// The number that the planes have for the first of `cells`, or 0 if there are none.
fn first_value_in(pair: Pair, cells: PairMask) -> u32 {
    let one = first_of(cells);
    var value = 0u;
#for n in range(4 * LAYERS)
    value |= select({{ 2 ** n }}u, 0u, is_none(plane_of(pair, {{ n }}) & one));
#endfor
    return value;
}

fn first_slot_in(pair: Pair, cells: PairMask) -> u32 {
    return slot_of(first_value_in(pair, cells));
}
