// Finds the tiles whose air may change on this tick. No change gets further than the next tile.

#import gpu/activity

// Whether a change of its cells can matter to air that is at rest.
fn is_touchy(tile: u32) -> bool {
    let own = surroundings(tile);
    var is_found = false;
    for (var n = 0u; n < 9u && !is_found; n += 1u) {
        let other = tile_around(own, n);
        is_found = may_contain(other, NEEDS_AIR) || age(other, PRESSED) <= age(other, STEPPED);
    }
    return is_found;
}

fn is_lively(tile: u32) -> bool {
    if min(age(tile, GUSTY), age(tile, NODES_EDITED)) <= 1u {
        return true;
    }
    return min(age(tile, CHANGED), age(tile, REVISIT)) <= 1u && is_touchy(tile);
}

// An invocation takes LISTED_TOGETHER tiles.
fn wake_air(id: u32) {
    let end = min((id + 1u) * LISTED_TOGETHER, tick.tiles);
    for (var tile = id * LISTED_TOGETHER; tile < end; tile += 1u) {
        let own = surroundings(tile);
        for (var n = select(9u, 0u, is_lively(tile)); n < 9u; n += 1u) {
            mark(tile_around(own, n), AIRED);
        }
    }
}
