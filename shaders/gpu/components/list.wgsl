// Lists the tiles of the clusters in which a square has had a new mask: those of the rim, and on
// the second list those of the interior.

#import gpu/components/storage
#import gpu/listing

@compute @workgroup_size(WORKGROUP)
fn list_stirred(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    if atomicLoad(&components[any_stirred_word()]) != tick.now {
        return;
    }
    let first = id.x * LISTED_TOGETHER;
    let end = min(first + LISTED_TOGETHER, tick.tiles);
    var present = 0u;
    for (var tile = first; tile < end; tile += 1u) {
        present |= u32(takes_part(tile)) << (tile - first);
    }
    for (; present != 0u; present &= present - 1u) {
        let tile = first + firstTrailingBit(present);
        let cluster = cluster_root(cluster_word(tile, CLUSTER));
        if atomicLoad(&components[cluster + STIRRED]) == tick.now {
            enlist(select(call.list, call.second_list, is_interior(tile)), tile);
        }
    }
}
