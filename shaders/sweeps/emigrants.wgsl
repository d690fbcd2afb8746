// Stretches are carried at the same time, so none may touch another. This follows the carry, and
// lets in the particles that have left one stretch for the next.

#import sweeps/arrivals
#import sweeps/travel

fn let_in(stretch: Stretch, x: u32, step: u32, row: u32, emigrant: u32) {
    if (emigrant & PRESENT) == 0u {
        return;
    }
    let band = band_at(step);
    let index = word_index(x, band);
    let in_layer = layer_start(stretch) + index;
    store(in_layer, xor(load(in_layer), masked(filled_with(emigrant), row)));
    note_moved(stretch, index, row);
    wake_around(x, x, band, select(0u, row, is_first_layer(stretch)));
}

fn settle_emigrants(item: u32, column: u32) {
    if item == NO_ITEM {
        return;
    }
    let stretch = stretch_of(item);
    let x = stretch.block * BLOCK_WIDTH - tick.seam_offset + column;
    let both = emigrants_of(item, column);
    let_in(stretch, x, stretch.first_step - 1u, last_row(), both.x);
    let_in(stretch, x, stretch.first_step + STRETCH_BANDS, first_row(), both.y);
}
