// Says whether a tile is WARM. The planes are those of the temperatures, and an invocation takes a tile.

#import gpu/activity
#import gpu/passes/turn
#import gpu/passes/worklists
#import gpu/planes
#import gpu/tick

@compute @workgroup_size(WORKGROUP)
fn find_warmth(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let tile = list_item(turn.list, workgroup, WORKGROUP, index);
    if tile == NO_ITEM {
        return;
    }
    let own = surroundings(tile);
    let start = word_index(0u, own.at.y);
    let end = select(0u, min((own.at.x + 1u) * BLOCK_WIDTH, tick.width), own.at.y < tick.bands);
    var is_warm = false;
    for (var x = own.at.x * BLOCK_WIDTH; x < end && !is_warm; x += 1u) {
        is_warm = rows_with_any(load(start + x)) != 0u;
    }
    let held = atomicLoad(&activity[tile_word(tile, HOLDS)]);
    atomicStore(&activity[tile_word(tile, HOLDS)], select(held & ~WARM, held | WARM, is_warm));
    for (var n = select(9u, 0u, is_warm); n < 9u; n += 1u) {
        atomicOr(&activity[tile_word(tile_around(own, n), NEAR)], WARM);
    }
}
