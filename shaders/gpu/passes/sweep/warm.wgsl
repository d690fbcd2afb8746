// Once the cells have been carried, strikes the bands that have no heat from a block's journal. Carrying
// the temperatures then passes them by.

#import gpu/activity
#import gpu/passes/sweep/block
#import gpu/passes/sweep/lap
#import gpu/passes/sweep/travel
#import gpu/passes/worklists
#import gpu/tick

@compute @workgroup_size(1)
fn keep_warm_moves(@builtin(workgroup_id) workgroup: vec3<u32>) {
    let block = list_item(BLOCK_LIST, workgroup, 1u, 0u);
    if block == NO_ITEM {
        return;
    }
    bands = tick.bands;
    is_fall = turn.falls;
    let strips = strips_of(block);
    var kept = journal_of(block);
    var entry = kept;
    var listed = journals[entry];
    // The idle lanes of lavapipe read zeros, and would never come to END.
    let last = journal_of(block + 1u);
    while listed.x != END && entry < last {
        let tiles = band_at(listed.x) * tick.strips + strips;
        journals[kept] = listed;
        kept += u32(may_hold(tiles.x, NEAR, WARM) | may_hold(tiles.y, NEAR, WARM));
        entry += 1u;
        listed = journals[entry];
    }
    journals[kept] = listed;
}
