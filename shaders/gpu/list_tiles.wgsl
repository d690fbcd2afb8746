// Lists the tiles with fresh marks. `Wanted` in src/gpu/worklists.rs explains the arguments.

#import gpu/activity
#import gpu/listing
#import gpu/tick
#import gpu/worklists

@resource var copied_list: texture_storage_2d<rgba32uint, write>;

// Of a pair of lists, the second takes the odd bands.
fn list_for(tile: u32) -> u32 {
    return select(call.list, call.second_list, tile / tick.strips % 2u == 1u);
}

@compute @workgroup_size(WORKGROUP)
fn list_tiles(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    let first = id.x * LISTED_TOGETHER;
    let fresh = fresh_tiles(first, vec2(call.mark, call.second_mark), call.patience);
    for (var rest = fresh; rest != 0u; rest &= rest - 1u) {
        let tile = first + firstTrailingBit(rest);
        if call.traits == 0u || may_contain(tile, NEAR, call.traits) {
            enlist(list_for(tile), tile);
        }
    }
}

// The same with a third mark and a second test, so that fields cost nothing where they are blank.
@compute @workgroup_size(WORKGROUP)
fn list_sifted_tiles(@builtin(global_invocation_id) id: vec3<u32>) {
    clear_for_next_tick(id.x);
    let first = id.x * LISTED_TOGETHER;
    let fresh = fresh_tiles(first, vec2(call.mark, call.second_mark), call.patience)
        | fresh_tiles(first, vec2(call.third_mark), call.patience);
    for (var rest = fresh; rest != 0u; rest &= rest - 1u) {
        let tile = first + firstTrailingBit(rest);
        // What has just come from afar is not yet in NEAR.
        let near = atomicLoad(&activity[tile_word(tile, NEAR)])
            | atomicLoad(&activity[tile_word(tile, CONTENTS)]);
        let has_traits = call.traits == 0u || (near & call.traits) != 0u;
        if has_traits && ((near & call.sifting_traits) != 0u) == (call.keeps_those != 0u) {
            let list = list_for(tile);
            let position = enlist(list, tile);
            // This only asks `call.is_copied`. Were it a test of the uniform alone, lavapipe 22
            // would compile the kernel anew for each dispatch, and leak.
            if position < call.is_copied * tick.tiles {
                let texel = copied_item_at(list != call.list, position);
                textureStore(copied_list, texel, vec4(tile, copied_tag(list, position)));
            }
        }
    }
}
