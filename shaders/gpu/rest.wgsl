// Lets a world at rest skip the dispatches whose size is fixed, such as those that fill the
// worklists.

#import gpu/activity
#import gpu/tick

// The workgroups of an indirect dispatch.
struct Dispatch {
    across: atomic<u32>,
    down: u32,
    deep: u32,
    // What `across` is while the world is awake.
    when_awake: u32,
}

// For each size, one for even ticks and one for odd ticks.
@resource var<storage, read_write> dispatches: array<array<Dispatch, 2>>;

// The world stays awake until both headers of every list have been left empty.
const LINGER: u32 = LONGEST_PATIENCE + 2u;

fn has_waking_mark(tile: u32) -> bool {
    var youngest = ALL;
#for which in waking_marks
    youngest = min(youngest, age(tile, {{ which }}));
#endfor
    return youngest <= LINGER;
}

@compute @workgroup_size(WORKGROUP)
fn size_dispatches(@builtin(global_invocation_id) id: vec3<u32>) {
    let parity = tick.now % 2u;
    let count = arrayLength(&dispatches);
    if id.x < count {
        atomicStore(&dispatches[id.x][1u - parity].across, 0u);
    }
    // There is no need to look once another invocation has found the world awake.
    if atomicLoad(&dispatches[0][parity].across) != 0u {
        return;
    }
    let end = min((id.x + 1u) * LISTED_TOGETHER, tick.tiles);
    var is_awake = false;
    for (var tile = id.x * LISTED_TOGETHER; tile < end && !is_awake; tile += 1u) {
        is_awake = has_waking_mark(tile);
    }
    if is_awake {
        for (var n = 0u; n < count; n += 1u) {
            atomicStore(&dispatches[n][parity].across, dispatches[n][parity].when_awake);
        }
    }
}
