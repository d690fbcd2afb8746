// Once the cells have been carried, strikes the bands that have no laden tile near from a block's
// journal. Carrying the fields then passes them by.

#import gpu/activity
#import gpu/tick
#import gpu/worklists
#import sweeps/block
#import sweeps/lap
#import sweeps/travel

@compute @workgroup_size(1)
fn keep_laden_moves(@builtin(workgroup_id) workgroup: vec3<u32>) {
    let block = list_item(workgroup, 1u, 0u);
    if block == NO_ITEM {
        return;
    }
    bands = tick.bands;
    is_fall = call.falls;
    let strips = strips_of(block);
    var kept = journal_of(block);
    var entry = kept;
    var listed = journals[entry];
    // The idle lanes of lavapipe read zeros, and would never come to END.
    let last = journal_of(block + 1u);
    while listed.x != END && entry < last {
        let tiles = band_at(listed.x) * tick.strips + strips;
        journals[kept] = listed;
        kept += u32(may_contain(tiles.x, NEAR, LADEN) | may_contain(tiles.y, NEAR, LADEN));
        entry += 1u;
        listed = journals[entry];
    }
    journals[kept] = listed;
}
