// Bursts walls and trips sensors. An invocation takes the two stacks that share their words. The
// rule is in src/systems/air/cpu/bursting.rs.

#import air/cells
#import air/field
#import air/terrain
#import gpu/activity
#import gpu/traits
#import gpu/worklists
#import records/yield

// Stands for the way to an open node, where there is none near.
const TOO_FAR: i32 = i32(LONGEST_SPAN) + 1;

fn way_to_open(node: vec2<i32>, step: vec2<i32>) -> i32 {
    var way = 1;
    while way < i32(LONGEST_SPAN) && (terrain_at(node + step * way) & IS_OPEN) == 0u {
        way += 1;
    }
    return select(TOO_FAR, way, way < i32(LONGEST_SPAN));
}

fn holding_pressure(strength: u32) -> u32 {
    return (max(strength, LEAST_STRENGTH) + LEAST_STRENGTH) * PRESSURE_PER_STRENGTH;
}

// It is 0 while the strongest part of the wall holds.
fn load_between(node: vec2<i32>, step: vec2<i32>, before: i32, after: i32) -> u32 {
    let difference = abs(pressure_at(node - step * before) - pressure_at(node + step * after));
    let load = u32(difference) / u32(max(before + after, i32(LEAST_SPAN)));
    if before + after > i32(LONGEST_SPAN) || load <= holding_pressure(0u) {
        return 0u;
    }
    var bracing = 0u;
    for (var n = -before; n <= after; n += 1) {
        bracing = max(bracing, bracing_in(vec4(terrain_at(node + step * n))).x);
    }
    let holds = holding_pressure((bracing - 1u) * BRACING_STEP);
    return select(0u, load, bracing != UNBREAKABLE && load > holds);
}

// `ends` are the flags that a link needs at its start and at its end.
fn is_closed(node: vec2<i32>, step: vec2<i32>, ends: vec2<u32>) -> bool {
    return (terrain_at(node) & ends.x) == 0u || (terrain_at(node + step) & ends.y) == 0u;
}

fn load_along(node: vec2<i32>, step: vec2<i32>, ends: vec2<u32>) -> u32 {
    let before = way_to_open(node, -step);
    let after = way_to_open(node, step);
    if (terrain_at(node) & IS_OPEN) == 0u {
        return load_between(node, step, before, after);
    }
    let behind = load_between(node, step, before, 0) * u32(is_closed(node - step, step, ends));
    let ahead = load_between(node, step, 0, after) * u32(is_closed(node, step, ends));
    return max(behind, ahead);
}

// `walled` has a bit for each node that has something to burst.
fn loads_on(stack: vec2<i32>, walled: u32) -> vec4<u32> {
    var loads = vec4(0u);
    // Each node has two turns, one for each axis.
    for (var rest = walled | (walled << 4u); rest != 0u; rest &= rest - 1u) {
        let turn = firstTrailingBit(rest);
        let step = select(vec2(0, 1), vec2(1, 0), turn < 4u);
        let ends = select(vec2(TO_BOTTOM, IS_OPEN), vec2(TO_RIGHT, TO_LEFT), turn < 4u);
        let load = load_along(stack + vec2(0, i32(turn % 4u)), step, ends);
        loads = max(loads, select(vec4(0u), vec4(load), vec4(0u, 1u, 2u, 3u) == vec4(turn % 4u)));
    }
    return loads;
}

fn change_cells(place: StackPlace, cells: PairMask, slot: u32) {
    for (var column = select(0u, 4u, is_none(cells)); column < 4u; column += 1u) {
        let x = place.x + column;
        let in_column = (select(cells.x, cells.y, column >= 2u) >> (column % 2u * 16u)) & 0xffffu;
        let rows = in_column << place.row;
        if rows != 0u {
            let index = word_index(x, place.band);
            store(index, with_slot(load(index), slot, rows));
            wake_around(x, x, place.band, rows);
            add_contents(tile_of(x, place.band), trait_bits(slot));
        }
    }
}

fn burst_stack(stack: vec2<i32>, loads: vec4<u32>) {
    let place = place_of_stack(stack);
    let cells = stack_cells(place);
    let kinds = kinds_of(cells, place);
    let reached = reached_through(kinds.clear);
    let pressures = pressures_of(stack);
    var rest = kinds.bursting | kinds.triggering;
    while !is_none(rest) {
        let slot = first_slot_in(cells, rest);
        let own = cells_of(cells, slot) & rest;
        let record = yield_record(slot);
        let bursts = record.holds != 0u;
        // A cell that its node's air does not get to feels no pressure.
        let above = (squares_where(pressures > vec4(i32(record.above))) & reached)
            | select(NO_CELLS, ~reached, 0 > i32(record.above));
        let below = (squares_where(pressures < vec4(i32(record.below))) & reached)
            | select(NO_CELLS, ~reached, 0 < i32(record.below));
        let overloaded = select(above, squares_where(loads > vec4(record.holds)), bursts);
        let raised = select(own & overloaded, NO_CELLS, record.above_into == 0u);
        let lowered = select(own & below & ~raised, NO_CELLS, record.below_into == 0u);
        change_cells(place, raised, record.above_into);
        change_cells(place, lowered, record.below_into);
        rest ^= own;
    }
}

fn burst(tile: u32, column: u32) {
    for (var nth = select(column, ALL, tile == NO_ITEM); nth < 32u; nth += STACKS_ACROSS) {
        let stack = stack_in(tile, nth);
        let words = terrain_of(stack);
        let can_burst = bracing_in(words) % UNBREAKABLE != vec4(0u);
        let walled = any_of(select(vec4(0u), vec4(1u, 2u, 4u, 8u), can_burst));
        let loads = loads_on(stack, walled);
        if any((loads != vec4(0u)) | flagged(words, HAS_TRIGGER)) {
            burst_stack(stack, loads);
        }
    }
}
