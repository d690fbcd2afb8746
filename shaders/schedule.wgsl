// Fills the worklists. Their order varies from run to run, and no result depends on it.

@resource var<storage, read> outlets: array<u32>;
@resource var<storage, read_write> awake: atomic<u32>;

// Four ticks take the checkerboard through all of its positions.
const CHECKERBOARD_PATIENCE: u32 = 4u;

fn enlist(list: u32, item: u32, per_workgroup: u32) {
    let start = header(list, tick.now);
    let position = atomicAdd(&work[start + 3u], 1u);
    atomicStore(&work[item_index(list, position)], item);
    if position % per_workgroup == 0u {
        atomicAdd(&work[start], 1u);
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
    if id.x < tick.bands * tick.strips && age(id.x, CHANGED) <= 1u {
        enlist(SURVEY_LIST, id.x, SURVEY_TILES);
    }
}

@compute @workgroup_size(64)
fn list_flow(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x == 0u {
        clear_for_next_tick(FLOW_LIST);
    }
    let segments = (tick.width + 1023u) / 1024u;
    if id.x < tick.bands * segments && outlets[id.x] != 0u {
        enlist(FLOW_LIST, id.x, 1u);
    }
}

@compute @workgroup_size(64)
fn list_checkerboard(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < 2u {
        clear_for_next_tick(EVEN_BANDS_LIST + id.x);
    }
    if id.x < tick.tiles && min(age(id.x, CHANGED), age(id.x, LOCAL_RESTLESS)) <= CHECKERBOARD_PATIENCE {
        enlist(EVEN_BANDS_LIST + id.x / tick.strips % 2u, id.x, CHECKERBOARD_TILES);
    }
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
