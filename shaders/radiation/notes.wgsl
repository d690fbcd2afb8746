// Keeps the optics of changed tiles up to date.

#import gpu/planes
#import gpu/squares
#import gpu/tick
#import gpu/worklists
#import radiation/optics
#import records/optics

fn note_optics(tile: u32, column: u32) {
    let x = tile % tick.strips * BLOCK_WIDTH + column;
    let band = tile / tick.strips;
    if tile == NO_ITEM || !has_word_at(x, band) {
        return;
    }
    let cells = load(word_index(x, band));
    // The world's floor stops rays.
    var noted = Optics(~rows_inside(band), 0u, 0u);
    var rest = occupied(cells);
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        let record = optics_record(slot);
        noted.stops |= select(0u, rows, record.stops);
        noted.yields |= select(0u, rows, record.yields);
        noted.radiates |= select(0u, rows, record.radiates);
        rest ^= rows;
    }
    optics[word_index(x, band)] = noted;
}
