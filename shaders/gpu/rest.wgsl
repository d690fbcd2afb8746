// Begins the tick of a large world. It empties the worklists, and lets a world at rest skip the
// dispatches whose size is fixed, such as those that fill them.

#import gpu/activity
#import gpu/tick
#import gpu/worklists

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

fn has_waking_mark(tile: u32) -> bool {
    var youngest = ALL;
#for which in waking_marks
    youngest = min(youngest, age(tile, {{ which }}));
#endfor
    return youngest <= LINGER;
}

fn size_dispatches(id: u32) {
    for (var nth = select(MOST_LISTS, id, id < BATCH); nth < MOST_LISTS; nth += BATCH) {
        empty_list(nth * HEADER_WORDS);
    }
    let parity = tick.now % 2u;
    let count = arrayLength(&dispatches);
    if id < count {
        atomicStore(&dispatches[id][1u - parity].across, 0u);
    }
    // There is no need to look once another invocation has found the world awake.
    if atomicLoad(&dispatches[0][parity].across) != 0u {
        return;
    }
    let end = min((id + 1u) * LISTED_TOGETHER, tick.tiles);
    var is_awake = false;
    for (var tile = id * LISTED_TOGETHER; tile < end && !is_awake; tile += 1u) {
        is_awake = has_waking_mark(tile);
    }
    if is_awake {
        for (var n = 0u; n < count; n += 1u) {
            atomicStore(&dispatches[n][parity].across, dispatches[n][parity].when_awake);
        }
    }
}
