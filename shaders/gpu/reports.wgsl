// Turns the reports of a crowded kernel into marks.

#import gpu/activity
#import gpu/tick

@resource var reports: texture_2d<u32>;

fn is_reported(tile: u32, which: u32) -> bool {
    return textureLoad(reports, report_at(tile, which), 0).x == tick.now;
}

@compute @workgroup_size(WORKGROUP)
fn collect_reports(@builtin(global_invocation_id) id: vec3<u32>) {
    let end = min((id.x + 1u) * LISTED_TOGETHER, tick.tiles);
    for (var tile = id.x * LISTED_TOGETHER; tile < end; tile += 1u) {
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
