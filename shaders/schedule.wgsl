// Fills the worklists. Their order varies from run to run, and no result depends on it.

@resource var<storage, read> outlets: array<u32>;
@resource var<storage, read_write> awake: atomic<u32>;

// Four ticks take the checkerboard through all of its positions.
const CHECKERBOARD_PATIENCE: u32 = 4u;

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

@compute @workgroup_size(64)
fn list_survey(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x == 0u {
        clear_for_next_tick(SURVEY_LIST);
    }
    let first = id.x * LISTED_TOGETHER;
    var chosen = 0u;
#for n LISTED_TOGETHER
    chosen |= u32(first + $n < tick.bands * tick.strips && age(first + $n, CHANGED) <= 1u) << $n;
#end
    enlist(SURVEY_LIST, first, chosen, SURVEY_TILES);
}

@compute @workgroup_size(64)
fn list_flow(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x == 0u {
        clear_for_next_tick(FLOW_LIST);
    }
    let segments = (tick.width + 1023u) / 1024u;
    let first = id.x * LISTED_TOGETHER;
    var chosen = 0u;
#for n LISTED_TOGETHER
    chosen |= u32(first + $n < tick.bands * segments && outlets[first + $n] != 0u) << $n;
#end
    enlist(FLOW_LIST, first, chosen, 1u);
}

@compute @workgroup_size(64)
fn list_checkerboard(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < 2u {
        clear_for_next_tick(EVEN_BANDS_LIST + id.x);
    }
    let first = id.x * LISTED_TOGETHER;
    var chosen = 0u;
#for n LISTED_TOGETHER
    chosen |= u32(first + $n < tick.tiles && min(age(first + $n, CHANGED), age(first + $n, LOCAL_RESTLESS)) <= CHECKERBOARD_PATIENCE) << $n;
#end
    enlist(EVEN_BANDS_LIST, first, chosen, CHECKERBOARD_TILES);
}

@compute @workgroup_size(64)
fn find_awake(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < tick.tiles {
#for kind 4
        if age(id.x, $kind) <= CHECKERBOARD_PATIENCE {
            atomicStore(&awake, 1u);
        }
#end
    }
}
