// Lists the tiles that contain valves or pumps. A run may be of any length, so all are looked at
// for as long as anything in the world changes.

#import gpu/activity
#import gpu/listing

@compute @workgroup_size(WORKGROUP)
fn list_passages(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    let changed_tiles = atomicLoad(&work[header(call.recent_list, tick.now) + LENGTH]);
    if changed_tiles == 0u {
        return;
    }
    let first = id.x * LISTED_TOGETHER;
    let end = min(first + LISTED_TOGETHER, tick.tiles);
    var wanted = 0u;
    for (var tile = first; tile < end; tile += 1u) {
        wanted |= u32(may_contain(tile, CONTENTS, PASSES)) << (tile - first);
    }
    for (; wanted != 0u; wanted &= wanted - 1u) {
        enlist(call.list, first + firstTrailingBit(wanted));
    }
}
