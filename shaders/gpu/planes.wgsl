// The grid as bit planes. A word is one bit of 32 cells in a column, top row in bit 0.
// Planes 0 and 1 are the shade, and the rest are the slot of the material, 0 for empty.
//
// These helpers repeat their lines for each buffer, so that a word stays in registers.

// Four planes from each buffer.
struct Word {
    buffers: array<vec4<u32>, BUFFERS>,
}

#for n in range(BUFFERS)
#if access == "read"
@resource var<storage, read> planes{{ n }}: array<vec4<u32>>;
#elif access == "exclusive"
@resource var<storage, read_write> planes{{ n }}: array<vec4<u32>>;
#else
@resource var<storage, read_write> planes{{ n }}: array<array<atomic<u32>, 4>>;
#endif
#endfor

fn load(index: u32) -> Word {
    var word: Word;
#for n in range(BUFFERS)
#if access == "shared"
    word.buffers[{{ n }}] = vec4(
        atomicLoad(&planes{{ n }}[index][0]),
        atomicLoad(&planes{{ n }}[index][1]),
        atomicLoad(&planes{{ n }}[index][2]),
        atomicLoad(&planes{{ n }}[index][3]),
    );
#else
    word.buffers[{{ n }}] = planes{{ n }}[index];
#endif
#endfor
    return word;
}

#if access == "exclusive"
fn store(index: u32, word: Word) {
#for n in range(BUFFERS)
    planes{{ n }}[index] = word.buffers[{{ n }}];
#endfor
}
#elif access == "shared"
// XORs one cell, in a word whose other cells other invocations may be changing.
fn toggle(index: u32, row: u32, difference: u32) {
    let bits = shifted_down(masked(filled_with(difference), 1u), row);
#for n in range(BUFFERS)
#for plane in range(4)
    if bits.buffers[{{ n }}][{{ plane }}] != 0u {
        atomicXor(&planes{{ n }}[index][{{ plane }}], bits.buffers[{{ n }}][{{ plane }}]);
    }
#endfor
#endfor
}
#endif

fn any_of(planes: vec4<u32>) -> u32 {
    return planes.x | planes.y | planes.z | planes.w;
}

fn occupied(word: Word) -> u32 {
    var rows = word.buffers[0].z | word.buffers[0].w;
#for n in range(1, BUFFERS)
    rows |= any_of(word.buffers[{{ n }}]);
#endfor
    return rows;
}

fn xor(a: Word, b: Word) -> Word {
    return Word(array(
#for n in range(BUFFERS)
        a.buffers[{{ n }}] ^ b.buffers[{{ n }}],
#endfor
    ));
}

fn masked(word: Word, rows: u32) -> Word {
    return Word(array(
#for n in range(BUFFERS)
        word.buffers[{{ n }}] & vec4(rows),
#endfor
    ));
}

fn shifted_down(word: Word, rows: u32) -> Word {
    return Word(array(
#for n in range(BUFFERS)
        word.buffers[{{ n }}] << vec4(rows),
#endfor
    ));
}

fn shifted_up(word: Word, rows: u32) -> Word {
    return Word(array(
#for n in range(BUFFERS)
        word.buffers[{{ n }}] >> vec4(rows),
#endfor
    ));
}

fn four_bits_at(planes: vec4<u32>, row: u32) -> u32 {
    return dot((planes >> vec4(row)) & vec4(1u), vec4(1u, 2u, 4u, 8u));
}

// One cell as a number: slot and shade.
fn cell_at(word: Word, row: u32) -> u32 {
    var cell = 0u;
#for n in range(BUFFERS)
    cell |= four_bits_at(word.buffers[{{ n }}], row) << {{ 4 * n }};
#endfor
    return cell;
}

fn planes_filled_with(four_bits: u32) -> vec4<u32> {
    return vec4(0u) - ((vec4(four_bits) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u));
}

fn filled_with(cell: u32) -> Word {
    return Word(array(
#for n in range(BUFFERS)
        planes_filled_with(cell >> {{ 4 * n }}),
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
