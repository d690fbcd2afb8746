// Adds up what each block of a body weighs, carries, displaces and has around it. The rule is in
// src/systems/collapse/cpu/forces.rs and burdens.rs.

#import collapse/bins
#import collapse/burdens
#import collapse/pressing
#import collapse/sums
#import dice
#if HAS_WAVES
#import waves/field
#endif

// The last body that starts no later than a block.
fn search_body_of(block: u32) -> u32 {
    var id = 0u;
    for (var step = 1u << firstLeadingBit(bodies.count); step != 0u; step >>= 1u) {
        let next = min(id + step, bodies.count - 1u);
        id = select(id, next, bodies.slots[next].records[bodies.half].first_block <= block);
    }
    return id;
}

// It also notes the cells that break.
fn weigh_cells(block: Block, area: Bounds, lane: u32) {
    let impact = body_at(block.id).impact;
    let fall = u32(times(impact, impact)) / (2u * BODY_GRAVITY);
    let is_unweighed = has_flag(block.id, BODY_UNWEIGHED);
    let end = last_column_if(area, is_weighing_due(block.id) || fall > 0u);
    var mass = 0u;
    var moment_x = Wide();
    var moment_y = Wide();
    var inertia = Wide();
    for (var top = first_word(area, lane); top.x <= end; top = next_word(area, top)) {
        let cells = surveyed_word(top);
        var rest = block_rows(block, area, top);
        while rest != 0u {
            let slot = first_slot(cells, rest);
            let rows = rows_of(cells, slot) & rest;
            let solid = solid_record(slot);
            mass += solid.density * countOneBits(rows);
            if solid.shatters_after != 0u && fall >= solid.shatters_after {
                atomicOr(&holds0[index_at(top)][BREAKING_PLANE], rows);
                raise_flags(block.id, BREAKING);
            }
            let offsets = offsets_of(block, top, select(0u, rows, is_unweighed));
            moment_x = plus(moment_x, product(i32(solid.density), offsets.x));
            moment_y = plus(moment_y, product(i32(solid.density), offsets.y));
            inertia = plus(inertia, product(i32(solid.density), offsets.z));
            rest ^= rows;
        }
    }
    add_to_sum(block.id, SUM_OF_MASS, Wide(mass, 0u));
    add_to_sum(block.id, SUM_OF_MOMENT_X, moment_x);
    add_to_sum(block.id, SUM_OF_MOMENT_Y, moment_y);
    add_to_sum(block.id, SUM_OF_INERTIA, inertia);
}

fn add_powder(block: Block, area: Bounds, lane: u32) {
    let is_pivoted = has_flag(block.id, BODY_PIVOTED);
    let end = last_column_if(area, has_flag(block.id, NEAR_POWDER) || is_pivoted);
    var load_so_far = Wide();
    var turning = Wide();
    for (var top = first_word(area, lane); top.x <= end; top = next_word(area, top)) {
        let above = matter_from(top - vec2(0, 1));
        let wanted = (above.powder | select(0u, above.liquid, is_pivoted)) & rows_in(area, top);
        var rest = placed_rows(block.shape, block.own, block.placed, top, wanted);
        for (; rest != 0u; rest &= rest - 1u) {
            let weight = load_on(first_of(rest, top), is_pivoted);
            load_so_far = plus(load_so_far, wide(weight));
            turning = plus(turning, product(weight, 2 * (top.x - block.placed.at.x)));
        }
    }
    add_to_sum(block.id, SUM_OF_POWDER_LOAD, load_so_far);
    add_to_sum(block.id, SUM_OF_TURNING, turning);
}

// The sums of some cells' offsets from the middle of the shape, in half cells, and of the squares
// of those. The last is of no use for a body that is too large to turn.
fn offsets_of(block: Block, top: vec2<i32>, rows: u32) -> vec3<i32> {
    var sums = vec3(0);
    for (var rest = rows; rest != 0u; rest &= rest - 1u) {
        let offset = 2 * to_own(block.placed, first_of(rest, top)) - (block.shape.size - 1);
        sums += vec3(offset, dot(offset, offset));
    }
    return sums;
}

fn current_at(at: vec2<i32>, speed: i32) -> i32 {
    const_assert DEEPEST_CURRENT == 32u;
    let wet = i32(countLeadingZeros(~matter_from(at - vec2(0, 31)).liquid));
    var current = 0;
#if HAS_WAVES
    let place = vec2<u32>(vec2(at.x, (at.y + 1 - wet) / 32));
    if wet > 0 && wave_place(place.x, place.y).life > 0 {
        current = wave_from(atomicLoad(&waves[motion_word(place.x, place.y)]), 0, 0).speed;
    }
#endif
    let slip = select(0, current * (ONE / i32(CELL_A_TICK)) - speed, wet > 0);
    return times(slip, i32(CURRENT_HEAD) * density_at(at));
}

// Whether there is liquid from a cell outward, and more of it than a splash.
fn is_pool(beside: vec2<i32>, outward: i32, is_in_open: bool) -> bool {
    var cells = 0;
    while cells < i32(POOL_WIDTH) && is_liquid(beside + vec2(outward * cells, 0)) {
        cells += 1;
    }
    let is_walled = (cells > 0) & is_firm(beside + vec2(outward * cells, 0));
    return (cells == i32(POOL_WIDTH)) | (is_walled & !is_in_open);
}

fn is_open_beside(end: vec2<i32>, outward: i32) -> bool {
    let side = vec2(outward, 0);
    return has_row(empty_rows(end + side) & empty_rows(end + 2 * side), end.y);
}

fn add_liquid(block: Block, bounds: Bounds, y: i32) {
    let origin = block.placed.at;
    var left = vec2(bounds.high.x + 1, y);
    var right = vec2(bounds.low.x, y);
    // The liquid since its first cell, and the part of that which comes before its latest.
    var met = 0;
    var met_turning = Wide();
    var held = 0;
    var turning = Wide();
    for (var at = right; at.x <= bounds.high.x; at.x += 1) {
        if has(block.shape, to_own(block.placed, at)) {
            left.x = min(left.x, at.x);
            right = at;
            held = met;
            turning = met_turning;
        } else if at.x > left.x && is_liquid(at) {
            let density = density_at(at);
            met += density;
            met_turning = plus(met_turning, product(density, 2 * (at.x - origin.x)));
        }
    }
    let is_covered = is_firm(left - vec2(1, 0)) | is_firm(right + vec2(1, 0));
    let is_filling = is_open_beside(left, -1) | is_open_beside(right, 1);
    let span = right.x - left.x + 1;
    let is_pivoted = has_flag(block.id, BODY_PIVOTED);
    if span > 0 && is_pivoted {
        let height = rounded(body_at(block.id).position).y - y;
        let speed = within(vec2(turning_speed(body_at(block.id)) * height), i32(TOP_SPEED)).x;
        let upstream = current_at(vec2(bounds.low.x - 1, y), speed);
        let force = upstream + current_at(vec2(bounds.high.x + 1, y), speed);
        turning = plus(turning, product(force, height));
    }
    for (var outward = select(3, -1, span > 0); outward <= 1; outward += 2) {
        let ends = select(vec2(left.x, right.x), vec2(bounds.low.x, bounds.high.x), is_pivoted);
        var beside = vec2(select(ends.x, ends.y, outward > 0) + outward, y);
        beside.x += select(0, outward, has_row(empty_rows(beside), y));
        let lies_on = is_filling & is_liquid(select(left, right, outward > 0) - vec2(0, 1));
        if lies_on | !is_pool(beside, outward, is_filling) {
            continue;
        }
        let lift = (density_at(beside) * span) >> u32(!is_covered);
        turning = minus(turning, product(lift, left.x + right.x - 2 * origin.x));
        let above = beside - vec2(0, 1);
        let is_waterline = !is_pool(above, outward, is_filling) & !is_firm(above);
        let step = select(0, lift, is_waterline);
        let height = product(lift, 2 * (y - origin.y));
        add_to_sum(block.id, SUM_OF_LIFT, wide(lift));
        add_to_sum(block.id, SUM_OF_INSTABILITY, minus(height, product(step, span * span / 6)));
        add_to_sum(block.id, SUM_OF_LIFT_STEP, wide(step));
        add_to_sum(block.id, SUM_OF_TURNING_STEP, product(step, span / 8));
        let under = vec2(beside.x, bounds.high.y + 1);
        if !is_waterline & is_filling & !has_row(empty_rows(under), under.y) {
            let rest = bounds.high.x - bounds.low.x + 1 - span;
            add_to_sum(block.id, SUM_OF_UNFILLED, product(density_at(beside), rest));
        }
    }
    add_to_sum(block.id, SUM_OF_LIQUID_LOAD, wide(held));
    add_to_sum(block.id, SUM_OF_TURNING, turning);
}

fn add_surroundings(id: u32, near: Bounds, lane: u32) {
    var checksum = 0u;
    for (var top = first_word(near, lane); top.x <= near.high.x; top = next_word(near, top)) {
        let matter = matter_at(top);
        let kinds = vec2(matter.solid, matter.liquid | matter.belt) | vec2(matter.powder);
        let masks = kinds & vec2(rows_in(near, top));
        checksum += scramble(scramble(masks.x ^ scramble(to_pair(top))) ^ masks.y);
    }
    atomicAdd(&bodies.slots[id].work.checksum, checksum);
}

fn sense_block(item: u32, invocation: u32) {
    if item >= tick.room_for_blocks {
        return;
    }
    let lane = invocation % SHARING;
    let is_reshaped = bodies.is_reshaped != 0u;
    var id = body_of(item);
    if is_reshaped {
        id = search_body_of(item);
        bodies.slots[item].body_of_block = id;
    }
    let block = block_of_body(bodies.half, id, item);
    let area = bounds_of(block.placed, block.own);
    if is_reshaped {
        put_in_bins(1u, item, area, lane);
    }
    if block.nth == 0u && lane == 0u {
        clear_pressing(id);
    }
    weigh_cells(block, area, lane);
    add_powder(block, area, lane);
    if may_sleep(body_at(id)) {
        add_surroundings(id, grown(area, i32(WAKING_MARGIN)), lane);
    }
    // The invocations of all of its blocks share out the body's rows.
    if has_flag(id, NEAR_LIQUID) {
        let bounds = bounds_of(block.placed, whole(block.shape));
        let stride = i32(blocks_for(block.shape.size) * SHARING);
        let first = bounds.low.y + i32(block.nth * SHARING + lane);
        for (var y = first; y <= bounds.high.y; y += stride) {
            add_liquid(block, bounds, y);
        }
    }
}
