// Once the cells have been carried, strikes the bands that have no laden tile near from a block's
// journal. Carrying the fields then passes them by.

#import gpu/activity
#import gpu/tick
#import gpu/worklists
#import sweeps/block
#import sweeps/journal
#import sweeps/travel

@compute @workgroup_size(1)
fn keep_laden_moves(@builtin(workgroup_id) workgroup: vec3<u32>) {
    let block = list_item(workgroup, 1u, 0u);
    if block == NO_ITEM {
        return;
    }
    let strips = strips_of(block);
    var kept = journal_of(block);
    // END is not bound enough. lavapipe fills the workgroup up with invocations that read zeros,
    // and those would never come to it.
    let bound = journal_of(block + 1u);
    for (var index = journal_of(block); index < bound; index += 1u) {
        let entry = entry_at(index);
        if entry.step == END {
            break;
        }
        let tiles = band_at(entry.step) * tick.strips + strips;
        if may_contain(tiles[0], NEAR, LADEN) | may_contain(tiles[1], NEAR, LADEN) {
            write_entry(kept, entry);
            kept += 1u;
        }
    }
    write_entry(kept, Entry(END, 0u));
}
