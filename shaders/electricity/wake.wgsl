// A cluster is worked out afresh when anything that its sources sense may have changed. Otherwise
// its parts keep their states.

#import electricity/netlist
#import gpu/activity
#import gpu/components/mask

// The same buffer as `parts`, for fewer stores.
@resource var<storage, read_write> part_quads: array<Quad>;

fn wake_square(square: Square) {
    let period = summary(square, PERIOD);
    let has_clock = period != 0u;
    let phase = tick.count % max(period, 1u);
    let is_due = has_clock && (phase == 0u || phase == period / 2u);
    let feels_warmth = summary(square, FEELING_COLUMNS) != 0u;
    let is_warmed = feels_warmth && age(square.tile, FIELDS_CHANGED) <= 1u;
    if is_due || is_warmed || age(square.tile, SWITCHED) <= 1u {
        stir(square.tile);
    }
    if has_clock {
        mark(square.tile, RESTLESS);
    }
}

// An invocation takes LISTED_TOGETHER tiles, most of which have no circuits.
fn wake_circuits(id: u32) {
    let first = id * LISTED_TOGETHER;
    let end = min(first + LISTED_TOGETHER, tick.tiles);
    // A bit for each square that has parts, two to a tile.
    var wired = 0u;
    for (var tile = first; tile < end; tile += 1u) {
        wired |= (occupancy_of(tile) & TAKES_PART) << (2u * (tile - first));
    }
    for (; wired != 0u; wired &= wired - 1u) {
        let nth = firstTrailingBit(wired);
        wake_square(square_of(first + nth / 2u, nth % 2u));
    }
}

fn clear_parts(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    if !square.is_inside {
        return;
    }
    for (var word = OWN_PORTS; word < PART_WORDS; word += 4u) {
        part_quads[(square.index * PART_WORDS + word) / 4u] = Quad();
    }
    mark(square.tile, EVALUATED);
    if !is_listed(summary(square, NETLIST)) {
        mark(square.tile, TRACED);
    }
}
