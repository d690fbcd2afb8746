// Paints one carried field, after the cells.

#import gpu/activity
#import gpu/dabs
#import gpu/planes
#import gpu/sums
#import gpu/tick

// What a dab does to one field.
struct Change {
    // SET, ADD or SUBTRACT.
    how: u32,
    amount: u32,
}

@resource var<storage, read> changes: array<Change>;

// Subtracting is adding to the complement. A value stops at 0 and at `call.most`.
fn changed_values(values: Word, change: Change) -> Word {
    let sense = filled_with(select(0u, ALL, change.how == SUBTRACT));
    let kept = masked(xor(values, sense), select(ALL, 0u, change.how == SET));
    let sum = added(kept, filled_with(change.amount), 0u);
    let result = xor(with_rows_of(sum.word, filled_with(ALL), sum.carry), sense);
    return with_rows_of(result, filled_with(call.most), greater(result, filled_with(call.most)));
}

// The planes are those of a carried field, which stores each value XOR `call.blank`.
fn paint_field(id: u32) {
    if !is_first_of_word(id) {
        return;
    }
    let x = dabs.list[id].x;
    let band = dabs.list[id].band;
    let before = xor(load(word_index(x, band)), filled_with(call.blank));
    var values = before;
    for (var n = id; is_for_word(n, dabs.list[id]); n += 1u) {
        values = with_rows_of(values, changed_values(values, changes[n]), dabs.list[n].rows);
    }
    let changed = rows_with_any(xor(values, before));
    if changed != 0u {
        store(word_index(x, band), xor(values, filled_with(call.blank)));
        mark_around(FIELDS_CHANGED, x, x, band, changed);
        note_fields(tile_of(x, band));
    }
}
