// The test for the tiles of the clusters in which a square has had a new mask. The rim is on the
// first side, and the interior on the second. A small world is all one cluster, and all rim.

#import gpu/components/storage
#import gpu/worklists

fn wants_any_from(item: u32) -> bool {
    return atomicLoad(&components[any_stirred_word()]) == tick.now;
}

fn may_be_wanted(tile: u32) -> bool {
    return takes_part(tile);
}

fn side_of(tile: u32) -> u32 {
#if IS_LARGE
    let cluster = cluster_root(cluster_word(tile, CLUSTER));
    let is_stirred = atomicLoad(&components[cluster + STIRRED]) == tick.now;
    return select(NO_SIDE, select(FIRST_SIDE, SECOND_SIDE, is_interior(tile)), is_stirred);
#else
    return FIRST_SIDE;
#endif
}
