// Turns the cells that `sense_block` has found to be breaking into their debris.

#import collapse/matter
#import gpu/activity
#import gpu/planes
#import records/solid

fn shatter(tile: u32, column: u32) {
    let top = vec2<i32>(vec2(tile % tick.strips * BLOCK_WIDTH + column, tile / tick.strips * 32u));
    let index = index_at(top);
    let breaking = matter_at(top).solid & sorted_at(index)[LIGHT_PLANE];
    if breaking == 0u || !is_in_grid(top) {
        return;
    }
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
