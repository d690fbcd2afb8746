// A kernel changes its copy of a pair in place, notes which cells it has changed, and then stores
// those. A second pair, of the bits to flip, would take 32 more registers.

#import gpu/planes
#import reactions/masks
#import reactions/pair

// The cells that have a new material or shade, and those that have a new temperature.
struct Changed {
    cells: PairMask,
    steps: PairMask,
}

// What `cell` is once it has become `slot`, which may be UNCHANGED. The low bits of `drawn` pick
// the shade.
fn turned_into(cell: u32, slot: u32, drawn: u32) -> u32 {
    let shade = drawn % (1u << SHADE_BITS);
    let made = select((slot << SHADE_BITS) | shade, 0u, slot == 0u);
    return select(made, cell, slot == UNCHANGED);
}

// Changes the number that the planes have for one cell. Returns that cell, if it now differs.
fn change(pair: ptr<function, Pair>, cell: PairMask, before: u32, after: u32) -> PairMask {
    *pair = with_value(*pair, after, cell);
    return select(NO_CELLS, cell, before != after);
}

// The rows of a stored word that `cells` lie in.
fn rows_as_stored(cells: PairMask, word: PairWord) -> u32 {
    let by = alignment_of(word);
    return (in_either(cells & column_of(word)) >> by.down) << by.up;
}

// `put` stores the `changed` cells of a pair, and wakes what they touch. A crowded kernel has
// `put_heat` too.
#for suffix, mark in [("", "CHANGED"), ("_heat", "FIELDS_CHANGED")] if CROWDED or not suffix
fn put{{ suffix }}(place: Place, pair: Pair, changed: PairMask) {
    for (var rest = words_with(changed); rest != 0u; rest &= rest - 1u) {
        let word = pair_word(place, firstTrailingBit(rest));
        let stored = load{{ suffix }}_if(true, word.index);
        let rows = rows_as_stored(changed, word);
        store{{ suffix }}(word.index, with_rows_of(stored, as_stored(pair, word), rows));
    }
    mark_around_pair({{ mark }}, place, in_either(changed));
}
#endfor

#if CROWDED
fn put_steps(place: Place, steps: Pair, changed: PairMask) {
    put_heat(place, Pair(flip_room(steps.left), flip_room(steps.right)), changed);
}
#endif
