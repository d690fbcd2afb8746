// The grid as bit planes. A word is one bit of 32 cells in a column, top row in bit 0.
// Planes 0 and 1 are the shade, and the rest are the slot of the material, 0 for empty.

struct Word {
#for buffer BUFFERS
    v$buffer: vec4<u32>,
#end
}

#for buffer BUFFERS
#if READ_ONLY
@resource var<storage, read> planes$buffer: array<vec4<u32>>;
#end
#if EXCLUSIVE
@resource var<storage, read_write> planes$buffer: array<vec4<u32>>;
#end
#if SHARED
@resource var<storage, read_write> planes$buffer: array<array<atomic<u32>, 4>>;
#end
#end

fn load(index: u32) -> Word {
    var word: Word;
#for buffer BUFFERS
#if SHARED
#for plane 4
    word.v$buffer[$plane] = atomicLoad(&planes$buffer[index][$plane]);
#end
#end
#if !SHARED
    word.v$buffer = planes$buffer[index];
#end
#end
    return word;
}

#if EXCLUSIVE
fn store(index: u32, word: Word) {
#for buffer BUFFERS
    planes$buffer[index] = word.v$buffer;
#end
}
#end

#if SHARED
// XORs one cell, in a word whose other cells other invocations may be changing.
fn toggle(index: u32, row: u32, difference: u32) {
    let bits = shifted_down(masked(filled_with(difference), 1u), row);
#for buffer BUFFERS
#for plane 4
    if bits.v$buffer[$plane] != 0u {
        atomicXor(&planes$buffer[index][$plane], bits.v$buffer[$plane]);
    }
#end
#end
}
#end

fn occupied(word: Word) -> u32 {
    var rows = word.v0.z | word.v0.w;
#for buffer BUFFERS
    if $buffer > 0 {
        rows |= word.v$buffer.x | word.v$buffer.y | word.v$buffer.z | word.v$buffer.w;
    }
#end
    return rows;
}

fn xor(a: Word, b: Word) -> Word {
    return Word(
#for buffer BUFFERS
        a.v$buffer ^ b.v$buffer,
#end
    );
}

fn masked(word: Word, rows: u32) -> Word {
    return Word(
#for buffer BUFFERS
        word.v$buffer & vec4(rows),
#end
    );
}

fn shifted_down(word: Word, rows: u32) -> Word {
    return Word(
#for buffer BUFFERS
        word.v$buffer << vec4(rows),
#end
    );
}

fn shifted_up(word: Word, rows: u32) -> Word {
    return Word(
#for buffer BUFFERS
        word.v$buffer >> vec4(rows),
#end
    );
}

// One cell as a number: slot and shade.
fn cell_at(word: Word, row: u32) -> u32 {
    var cell = 0u;
#for buffer BUFFERS
    cell |= dot((word.v$buffer >> vec4(row)) & vec4(1u), vec4(1u, 2u, 4u, 8u)) << (4u * $buffer);
#end
    return cell;
}

fn filled_with(cell: u32) -> Word {
    return Word(
#for buffer BUFFERS
        vec4(0u) - ((vec4(cell >> (4u * $buffer)) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u)),
#end
    );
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
