// Paints the cells.

#import dice
#import gpu/activity
#import gpu/dabs
#import gpu/planes
#import gpu/tick

fn fresh_cells(dab: Dab) -> Word {
    var fresh = filled_with(dab.slot << SHADE_BITS);
    if dab.slot != 0u {
        fresh.layers[0].x = draw(tick.key, dab.x, dab.band, SHADE);
        fresh.layers[0].y = draw(tick.key, dab.x, dab.band, SHADE + 1u);
    }
    return fresh;
}

fn paint(id: u32) {
    if !is_first_of_word(id) {
        return;
    }
    let first = dabs.list[id];
    var word = load(word_index(first.x, first.band));
    var changed = 0u;
    for (var n = id; is_for_word(n, first); n += 1u) {
        let dab = dabs.list[n];
        let allowed = dab.rows & select(rows_of(word, dab.over), ALL, dab.over == ANY_SLOT);
        if dab.slot == ANY_SLOT {
            dabs.list[n].rows = allowed & occupied(word);
        } else {
            let rows = allowed & ~rows_of(word, dab.slot);
            dabs.list[n].rows = rows;
            word = with_rows_of(word, fresh_cells(dab), rows);
            changed |= rows;
        }
    }
    if changed != 0u {
        store(word_index(first.x, first.band), word);
        wake_around(first.x, first.x, first.band, changed);
    }
}
