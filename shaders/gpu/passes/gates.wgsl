// Lets a world at rest skip the dispatches whose size is fixed, such as those that fill the worklists.

#import gpu/activity
#import gpu/tick

// For each gate, two headers that are used on alternate ticks: three dispatch sizes, then the first of
// them when it is open.
@resource var<storage, read_write> gates: array<atomic<u32>>;

// They stay open until both headers of every list have been left empty.
const LINGER: u32 = CHECKERBOARD_PATIENCE + 2u;

@compute @workgroup_size(WORKGROUP)
fn open_gates(@builtin(global_invocation_id) id: vec3<u32>) {
    let now = tick.now;
    let tiles = tick.tiles;
    if id.x < GATES {
        atomicStore(&gates[id.x * 8u + (now + 1u) % 2u * 4u], 0u);
    }
    // There is no need to look once another invocation has opened them.
    let end = select(0u, min((id.x + 1u) * LISTED_TOGETHER, tiles), atomicLoad(&gates[now % 2u * 4u]) == 0u);
    var youngest = ALL;
    for (var tile = id.x * LISTED_TOGETHER; tile < end && youngest > LINGER; tile += 1u) {
#for stamp in range(OTHER_RESTLESS + 1)
        youngest = min(youngest, now - atomicLoad(&activity[{{ stamp }} * tiles + tile]));
#endfor
    }
    for (var gate = select(GATES, 0u, youngest <= LINGER); gate < GATES; gate += 1u) {
        let header = gate * 8u + now % 2u * 4u;
        atomicStore(&gates[header], atomicLoad(&gates[header + 3u]));
    }
}
