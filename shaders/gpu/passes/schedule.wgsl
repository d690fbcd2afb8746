// Fills the worklists. Their order varies from run to run, and no result depends on it.

#import gpu/activity
#import gpu/passes/worklists
#import gpu/tick

@resource var<storage, read> outlets: array<u32>;

// Adds `first` plus the number of each bit of `chosen`. A loop costs nothing where none is.
fn enlist(list: u32, first: u32, chosen: u32, per_workgroup: u32) {
    for (var left = chosen; left != 0u; left &= left - 1u) {
        let item = first + firstTrailingBit(left);
        // The checkerboard has a second list, for odd bands.
        let own_list = list + select(0u, item / tick.strips % 2u, list == EVEN_BANDS_LIST);
        let start = header(own_list, tick.now);
        let position = atomicAdd(&work[start + 3u], 1u);
        atomicStore(&work[item_index(own_list, position)], item);
        if position % per_workgroup == 0u {
            atomicAdd(&work[start], 1u);
        }
    }
}

fn clear_for_next_tick(list: u32) {
    let start = header(list, tick.now + 1u);
    atomicStore(&work[start], 0u);
    atomicStore(&work[start + 3u], 0u);
}

fn needs_survey(tile: u32) -> bool {
    return tile < tick.bands * tick.strips && age(tile, CHANGED) <= 1u;
}

@compute @workgroup_size(64)
fn list_survey(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x == 0u {
        clear_for_next_tick(SURVEY_LIST);
    }
    let first = id.x * LISTED_TOGETHER;
    var chosen = 0u;
#for n in range(LISTED_TOGETHER)
    chosen |= u32(needs_survey(first + {{ n }})) << {{ n }};
#endfor
    enlist(SURVEY_LIST, first, chosen, SURVEY_TILES);
}

fn has_outlet(segment: u32) -> bool {
    return segment < tick.bands * ((tick.width + 1023u) / 1024u) && outlets[segment] != 0u;
}

@compute @workgroup_size(64)
fn list_flow(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x == 0u {
        clear_for_next_tick(FLOW_LIST);
    }
    let first = id.x * LISTED_TOGETHER;
    var chosen = 0u;
#for n in range(LISTED_TOGETHER)
    chosen |= u32(has_outlet(first + {{ n }})) << {{ n }};
#endfor
    enlist(FLOW_LIST, first, chosen, 1u);
}

fn needs_checkerboard(tile: u32) -> bool {
    return tile < tick.tiles && min(age(tile, CHANGED), age(tile, LOCAL_RESTLESS)) <= CHECKERBOARD_PATIENCE;
}

@compute @workgroup_size(64)
fn list_checkerboard(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < 2u {
        clear_for_next_tick(EVEN_BANDS_LIST + id.x);
    }
    let first = id.x * LISTED_TOGETHER;
    var chosen = 0u;
#for n in range(LISTED_TOGETHER)
    chosen |= u32(needs_checkerboard(first + {{ n }})) << {{ n }};
#endfor
    enlist(EVEN_BANDS_LIST, first, chosen, CHECKERBOARD_TILES);
}
