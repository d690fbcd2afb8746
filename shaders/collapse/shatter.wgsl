// Turns the cells that have been found to be breaking into their debris.

#import collapse/matter
#import gpu/activity
#import gpu/planes
#import records/solid

fn shatter(tile: u32, column: u32) {
    let top = word_of_tile(tile, column);
    let index = index_at(top);
    let breaking = holds_at(top, BREAKING_PLANE);
    if breaking == 0u {
        return;
    }
    atomicStore(&holds0[index][BREAKING_PLANE], 0u);
    var cells = load(index);
    var rest = breaking;
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        cells = with_slot(cells, solid_record(slot).debris, rows);
        rest ^= rows;
    }
    store(index, cells);
    wake_around(u32(top.x), u32(top.x), u32(top.y) / 32u, breaking);
}
