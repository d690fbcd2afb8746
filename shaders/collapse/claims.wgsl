// Finds the placement that each body can take, and claims its cells. The rule is in
// src/systems/collapse/cpu/moving.rs and moves.rs.

#import collapse/bearing
#import collapse/displaced
#import collapse/moves
#import gpu/activity
#import gpu/worklists

fn shifted_by(bounds: Bounds, offset: vec2<i32>) -> Bounds {
    return Bounds(bounds.low + offset, bounds.high + offset);
}

// Rules out the placements in which a block would pass over a solid, or a grain that bears it.
fn try_placements(item: u32, invocation: u32) {
    if item >= tick.room_for_blocks {
        return;
    }
    atomicStore(&bodies.slots[item].last_displaced, 0u);
    let block = block_in(bodies.half, item);
    let options = options_of(block.id);
    let present = bounds_of(options.present, block.own);
    let aim = bounds_of(options.aim, block.own);
    let nudged = Bounds(aim.low - vec2(1, 2), aim.high + 1);
    let area = both(both(present, shifted_by(present, options.way)), nudged);
    var open = ~atomicLoad(&bodies.slots[block.id].work.ruled_out) & EVERY_OPTION;
    let were_open = open;
    let is_slow = meets_powder(block.id);
    let lane = invocation % SHARING;
    for (var top = first_word(area, lane); top.x <= area.high.x; top = next_word(area, top)) {
        let matter = matter_at(top);
        let solid = matter.solid & rows_in(area, top);
        let powder = select(0u, matter.powder & rows_in(area, top), is_slow);
        let own = placed_rows(block.shape, whole(block.shape), block.placed, top, solid);
        if (solid & ~own) != 0u && (solid & ~holds_at(top, OWNED_PLANE)) != 0u {
            raise_flags(block.id, NEAR_GROUND);
        }
        for (var others = (solid & ~own) | powder; others != 0u; others &= others - 1u) {
            let at = first_of(others, top);
            let start = to_own(options.present, at);
            var meeting = 0u;
            for (var rest = open; rest != 0u; rest &= rest - 1u) {
                let nth = firstTrailingBit(rest);
                var end = present;
                if nth < NUDGED {
                    end = aim;
                }
                if is_in(both(present, shifted_by(end, offset_of(options, nth))), at) {
                    let met = first_on_way(block.shape, start, to_own(option_at(options, nth), at));
                    meeting |= u32(met.x >= 0) << nth;
                }
            }
            if meeting != 0u && (!has_row(powder, at.y) || bears(block.shape, block.placed, at)) {
                open &= ~meeting;
            }
        }
    }
    if open != were_open {
        atomicOr(&bodies.slots[block.id].work.ruled_out, were_open ^ open);
    }
}

// The cells of a word that a block claims. Each that a body claims is one block's.
fn claimed_rows(own: Move, block: Bounds, area: Bounds, top: vec2<i32>) -> u32 {
    let matter = matter_at(top);
    let wanted = ~matter.solid & rows_in(area, top);
    var rows = placed_rows(own.shape, block, own.end, top, wanted);
    for (var rest = wanted & matter.loose & ~rows; rest != 0u; rest &= rest - 1u) {
        let at = first_of(rest, top);
        let is_passed = is_in(block, first_over(own, at)) && !covers(own, at);
        rows |= select(0u, rest & (0u - rest), is_passed);
    }
    return rows;
}

fn list_displaced(item: u32, id: u32, at: vec2<i32>) {
    let nth = atomicAdd(&bodies.displaced, 1u);
    let earlier = atomicExchange(&bodies.slots[item].last_displaced, nth + 1u);
    if nth < tick.room_for_displaced {
        moves[nth].at = to_pair(at);
        moves[nth].body = id;
        moves[nth].earlier = earlier;
#for n in range(2)
        atomicStore(&moves[nth].wishes[{{ n }}].cell, 0u);
        atomicStore(&moves[nth].wishes[{{ n }}].taker, ALL);
#endfor
    }
}

fn claim_cells(item: u32, invocation: u32) {
    if item >= tick.room_for_blocks {
        return;
    }
    let block = block_in(bodies.half, item);
    let own = move_of(block.id);
    if !own.is_made {
        return;
    }
    let area = area_of(own, block.own);
    let lane = invocation % SHARING;
    for (var top = first_word(area, lane); top.x <= area.high.x; top = next_word(area, top)) {
        let rows = claimed_rows(own, block.own, area, top);
        if rows == 0u {
            continue;
        }
        let contested = atomicOr(&holds0[index_at(top)][CLAIMED_PLANE], rows) & rows;
        if contested != 0u {
            atomicOr(&holds0[index_at(top)][CONTESTED_PLANE], contested);
            atomicStore(&bodies.is_any_contested, 1u);
        }
        mark(tile_holding(top), SHIFTED);
        let matter = matter_at(top);
        if (rows & matter.powder) != 0u {
            atomicAdd(&bodies.slots[block.id].work.grains, i32(countOneBits(rows & matter.powder)));
        }
        for (var rest = rows & matter.loose; rest != 0u; rest &= rest - 1u) {
            list_displaced(item, block.id, first_of(rest, top));
        }
    }
}

// The strays of a word whose run has an open cell under it.
fn falling_strays(top: vec2<i32>) -> u32 {
    let strays = stray_rows(top);
    var end = top + vec2(0, 32);
    while (strays >> 31u) != 0u && stray_rows(end) == ALL {
        end.y += 32;
    }
    let open = empty_rows(top) & ~holds_at(top, CLAIMED_PLANE);
    let open_below = empty_rows(end) & ~holds_at(end, CLAIMED_PLANE);
    let last = (open_below >> countTrailingZeros(~stray_rows(end))) << 31u;
    return runs_up_from(strays & ((open >> 1u) | last), strays);
}

// Whether the ground lies on the way from one cell to another by a corner.
fn is_shut(start: vec2<i32>, corner: vec2<i32>, end: vec2<i32>) -> bool {
    var at = start;
    var has_turned = false;
    var is_found = false;
    while any(at != end) && !is_found {
        has_turned |= all(at == corner);
        at += sign(select(corner, end, has_turned) - at);
        is_found = has_row(matter_at(at).solid & ~holds_at(at, OWNED_PLANE), at.y);
    }
    return is_found;
}

fn leaks(own: Move, block: Bounds, lane: u32) -> bool {
    var is_parted = false;
    for (var top = first_word(block, lane); top.x <= block.high.x; top.x += i32(SHARING)) {
        for (var rest = word_at(own.shape, top); rest != 0u; rest &= rest - 1u) {
            let start = to_world(own.start, first_of(rest, top));
            let end = to_world(own.end, first_of(rest, top));
            if is_shut(start, vec2(end.x, start.y), end) {
                is_parted |= is_shut(start, vec2(start.x, end.y), end);
            }
        }
    }
    return is_parted;
}

// Calls off a move that has a rival, or that leaks. For the ground, it finds the strays that fall.
fn check_claims(item: u32, invocation: u32) {
    if item == NO_ITEM {
        return;
    }
    let block = block_in(bodies.half, item);
    let own = move_of(block.id);
    let lane = invocation % SHARING;
    if block.id == GROUND {
        for (var column = lane; column < 32u; column += SHARING) {
            let top = block.own.low + vec2(i32(column), 0);
            atomicStore(&shapes[word_of(own.shape, top)], falling_strays(top));
        }
        return;
    }
    if !own.is_made {
        return;
    }
    let is_overfull = atomicLoad(&bodies.displaced) > tick.room_for_displaced;
    var is_refused = is_overfull && atomicLoad(&bodies.slots[item].last_displaced) != 0u;
    let area = area_of(own, block.own);
    let end = last_column_if(area, atomicLoad(&bodies.is_any_contested) != 0u);
    for (var top = first_word(area, lane); top.x <= end; top = next_word(area, top)) {
        let contested = holds_at(top, CONTESTED_PLANE);
        if contested != 0u {
            is_refused |= (contested & claimed_rows(own, block.own, area, top)) != 0u;
        }
    }
    if has_flag(block.id, NEAR_GROUND) && (own.start.angle | own.end.angle) != 0 {
        is_refused |= leaks(own, block.own, lane);
    }
    if is_refused {
        raise_flags(block.id, CALLED_OFF);
    }
}
