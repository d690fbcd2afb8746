// The grid as bit planes. A word is one bit of 32 cells in a column, top row in bit 0. Four planes
// make a layer, which has a buffer. Planes 0 and 1 are the shade, and the next 14 the slot of the
// material, 0 for empty.
//
// A shader sees either those four layers or, if it only moves cells, one layer at a time. The
// layers that a world does not need are stubs of one blank entry, so that the same shader serves
// every world.
//
// These helpers repeat their lines for each layer, so that a word stays in registers.

#import gpu/quad

struct Word {
    layers: array<vec4<u32>, LAYERS>,
}

#for n in range(LAYERS)
@resource var<storage, {{ access }}> planes{{ n }}: array<Quad>;
#endfor

// `wanted` is false where `index` may lie outside the world. The word is then blank. Without
// SHADES, the planes of the shade may be blank too.
fn load_if(wanted: bool, index: u32) -> Word {
    var word: Word;
#for n in range(LAYERS)
    if wanted & (index < arrayLength(&planes{{ n }})) {
#if n == 0 and WIDE_LOADS and not SHADES
        word.layers[0] = vec4(0u, 0u, halves(planes0[index].y));
#else
        word.layers[{{ n }}] = from_quad(planes{{ n }}[index]);
#endif
    }
#endfor
    return word;
}

fn load(index: u32) -> Word {
    return load_if(true, index);
}

#if access == "read_write"
fn store(index: u32, word: Word) {
#for n in range(LAYERS)
    if index < arrayLength(&planes{{ n }}) {
        planes{{ n }}[index] = to_quad(word.layers[{{ n }}]);
    }
#endfor
}
#endif

fn any_of(planes: vec4<u32>) -> u32 {
    return planes.x | planes.y | planes.z | planes.w;
}

fn occupied(word: Word) -> u32 {
    var rows = word.layers[0].z | word.layers[0].w;
#for n in range(1, LAYERS)
    rows |= any_of(word.layers[{{ n }}]);
#endfor
    return rows;
}

fn rows_with_any(word: Word) -> u32 {
    return occupied(word) | word.layers[0].x | word.layers[0].y;
}

fn xor(a: Word, b: Word) -> Word {
    return Word(array(
#for n in range(LAYERS)
        a.layers[{{ n }}] ^ b.layers[{{ n }}],
#endfor
    ));
}

fn masked(word: Word, rows: u32) -> Word {
    return Word(array(
#for n in range(LAYERS)
        word.layers[{{ n }}] & vec4(rows),
#endfor
    ));
}

fn with_rows_of(word: Word, other: Word, rows: u32) -> Word {
    return xor(word, masked(xor(word, other), rows));
}

fn shifted_down(word: Word, rows: u32) -> Word {
    return Word(array(
#for n in range(LAYERS)
        word.layers[{{ n }}] << vec4(rows),
#endfor
    ));
}

fn shifted_up(word: Word, rows: u32) -> Word {
    return Word(array(
#for n in range(LAYERS)
        word.layers[{{ n }}] >> vec4(rows),
#endfor
    ));
}

// A bit for each of four planes that is not blank, from bit `first` on.
fn bits_of_planes(planes: vec4<u32>, first: u32) -> u32 {
    return any_of(select(vec4(1u, 2u, 4u, 8u) << vec4(first), vec4(0u), planes == vec4(0u)));
}

// The first of `rows` as a number: slot and shade. It is 0 if there are none.
fn first_cell(word: Word, rows: u32) -> u32 {
    let row = vec4(rows & (0u - rows));
    var cell = 0u;
#for n in range(LAYERS)
    cell |= bits_of_planes(word.layers[{{ n }}] & row, {{ 4 * n }});
#endfor
    return cell;
}

fn cell_at(word: Word, row: u32) -> u32 {
    return first_cell(word, 1u << row);
}

fn first_slot(word: Word, rows: u32) -> u32 {
    return slot_of(first_cell(word, rows));
}

// All ones or all zeros, as that bit is.
fn filled_with_bit(bits: u32, bit: u32) -> u32 {
    return u32(i32(bits << (31u - bit)) >> 31u);
}

// All ones or all zeros, for each of four bits from `first` on.
fn planes_filled_with(bits: u32, first: u32) -> vec4<u32> {
    return vec4<u32>(vec4<i32>(vec4(bits) << (vec4(31u, 30u, 29u, 28u) - first)) >> vec4(31u));
}

fn filled_with(cell: u32) -> Word {
    return Word(array(
#for n in range(LAYERS)
        planes_filled_with(cell, {{ 4 * n }}),
#endfor
    ));
}

fn same_material(a: Word, b: Word) -> u32 {
    return ~occupied(xor(a, b));
}

fn rows_of(word: Word, slot: u32) -> u32 {
    return same_material(word, filled_with(slot << SHADE_BITS));
}

fn slot_of(cell: u32) -> u32 {
    return cell >> SHADE_BITS;
}

// Another material in `rows`, with the shades that they had.
fn with_slot(word: Word, slot: u32, rows: u32) -> Word {
    var other = filled_with(slot << SHADE_BITS);
    other.layers[0] = vec4(word.layers[0].xy, other.layers[0].zw);
    return with_rows_of(word, other, rows);
}
