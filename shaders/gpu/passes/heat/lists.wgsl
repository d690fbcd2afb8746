// Fills the worklists that go by warmth, so that heat costs nothing where there is none.

#import gpu/activity
#import gpu/passes/schedule
#import gpu/passes/worklists
#import gpu/tick

@resource var hot_list: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(WORKGROUP)
fn list_by_warmth(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    let first = id.x * LISTED_TOGETHER;
    for (var rest = fresh_tiles(first) | fresh_by(first, vec2(turn.last_stamp)); rest != 0u; rest &= rest - 1u) {
        let tile = first + firstTrailingBit(rest);
        // What row flow has just brought is not yet in NEAR.
        let near = atomicLoad(&activity[tile_word(tile, NEAR)]) | atomicLoad(&activity[tile_word(tile, HOLDS)]);
        if (turn.wanted == 0u || (near & turn.wanted) != 0u) && u32((near & turn.warmth) == 0u) == turn.is_cold {
            let list = turn.list + ((tile / tick.strips) & turn.is_pair);
            let position = enlist(list, tile);
            // Were this a test of the uniform alone, lavapipe 22 would compile the kernel anew each time.
            if position < turn.is_pair * tick.tiles {
                textureStore(hot_list, hot_list_at(list, position), vec4(tile, list, position, tick.now));
            }
        }
    }
}

// A run may be as long as its row, so any warm tile in a band counts.
@compute @workgroup_size(WORKGROUP)
fn list_warm_outlets(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    let across = (tick.width + 1023u) / 1024u;
    let first = id.x / across * tick.strips;
    let end = select(0u, first + tick.strips, id.x < tick.bands * across && outlets[id.x] != 0u);
    var is_warm = false;
    for (var tile = first; tile < end && !is_warm; tile += 1u) {
        is_warm = may_hold(tile, HOLDS, WARM);
    }
    if is_warm {
        enlist(turn.list, id.x);
    }
}
