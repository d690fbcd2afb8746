// A cluster is worked out afresh when anything that its sources sense may have changed. Otherwise its parts
// keep their states.

#import electricity/netlist
#import gpu/activity
#import gpu/components/mask

// The same as `parts`, for fewer stores.
@resource var<storage, read_write> part_quads: array<Quad>;

@compute @workgroup_size(WORKGROUP)
fn wake_circuits(@builtin(global_invocation_id) id: vec3<u32>) {
    let first = id.x * LISTED_TOGETHER;
    let end = min(first + LISTED_TOGETHER, tick.tiles);
    var present = 0u;
    for (var tile = first; tile < end; tile += 1u) {
        present |= (occupancy_of(tile) & TAKES_PART) << (2u * (tile - first));
    }
    for (; present != 0u; present &= present - 1u) {
        let square = square_of(first + firstTrailingBit(present) / 2u, firstTrailingBit(present) % 2u);
        let period = summary(square, PERIOD);
        let phase = tick.count % max(period, 1u);
        let is_due = period != 0u && (phase == 0u || phase == period / 2u);
        let is_warmed = summary(square, FEELING_COLUMNS) != 0u && age(square.tile, FIELDS_CHANGED) <= 1u;
        if is_due || is_warmed || age(square.tile, SWITCHED) <= 1u {
            stir(square.tile);
        }
        if period != 0u {
            mark(square.tile, RESTLESS);
        }
    }
}

@compute @workgroup_size(2u * TILE_BATCH)
fn clear_parts(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    if square.is_inside {
        for (var word = OWN_PORTS; word < PART_WORDS; word += 4u) {
            part_quads[(square.index * PART_WORDS + word) / 4u] = Quad();
        }
        mark(square.tile, EVALUATED);
        mark(square.tile, select(TRACED, EVALUATED, summary(square, NETLIST) >= IS_LISTED));
    }
}
