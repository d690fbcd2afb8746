// Turns the reports of a crowded kernel into marks, and empties its lists.

#import gpu/activity
#import gpu/tick
#import gpu/worklists

@resource var reports: texture_2d<u32>;

fn is_reported(tile: u32, which: u32) -> bool {
    return textureLoad(reports, report_at(tile, which), 0).x == tick.now;
}

fn collect_reports(id: u32) {
    if id < 2u {
        empty_list(select(call.list, call.second_list, id == 1u));
    }
    let end = min((id + 1u) * LISTED_TOGETHER, tick.tiles);
    for (var tile = id * LISTED_TOGETHER; tile < end; tile += 1u) {
        if is_reported(tile, CHANGED) {
            mark(tile, CHANGED);
        }
        if is_reported(tile, call.own_mark) {
            mark(tile, call.own_mark);
        }
        if is_reported(tile, FIELDS_CHANGED) {
            note_fields(tile);
        }
    }
}
