// Adds what conveyors move to the difference. The rule is in src/systems/collapse/cpu/belts.rs.

#import collapse/carry
#import collapse/surveyed

fn taken_rows(top: vec2<i32>) -> u32 {
    return holds_from(top, CLAIMED_PLANE) | holds_from(top, CONTESTED_PLANE);
}

// The rows of a word that lie on a belt of this tick's way, and those of them that may move now.
fn carried_rows(top: vec2<i32>) -> vec2<u32> {
    const_assert DEEPEST_CONVEYED == 32u;
    var carried = vec2(0u);
    for (var word = top; word.y <= top.y + 32; word.y += 32) {
        let above = matter_from(word - vec2(0, 1));
        var rest = matter_at(word).belt & (above.powder | above.liquid);
        for (; rest != 0u; rest &= rest - 1u) {
            let belt = first_of(rest, word);
            let part = part_of(belt);
            let over = matter_from(belt - vec2(0, 32));
            let height = i32(countLeadingZeros(~(over.powder | over.liquid)));
            let rows = rows_in(Bounds(belt - vec2(0, height), belt - vec2(0, 1)), top);
            let is_due = tick.count % (2u * (u32(ONE / 2) / part.speed)) < 2u;
            let is_turn = (part.edge == 2u) == (tick.count % 2u == 0u);
            carried |= select(vec2(0u), vec2(rows), vec2(is_turn, is_turn && is_due));
        }
    }
    return carried & vec2(ALL, ~taken_rows(top));
}

// Those of the `wanted` rows of a word that a particle can be moved to.
fn open_rows(top: vec2<i32>, wanted: u32) -> u32 {
    let margin = i32(BIN_MARGIN);
    let under_stray = rows_from(31, stray_rows(top - vec2(0, 32)), stray_rows(top));
    let empty = wanted & empty_rows(top) & ~under_stray;
    // From `margin` rows above the word on.
    var near = vec2(0u);
    for (var dx = -margin; dx <= margin && empty != 0u; dx += 1) {
        let start = top + vec2(dx, -margin);
        near |= vec2(taken_rows(start), taken_rows(start + vec2(0, 32)));
    }
    var taken = 0u;
#for n in range(2 * BIN_MARGIN + 1)
    taken |= rows_from({{ n }}, near.x, near.y);
#endfor
    return empty & ~taken;
}

const UP: vec2<i32> = vec2(0, -1);

fn empty_above(top: vec2<i32>) -> u32 {
    return rows_from(31, empty_rows(top + 32 * UP), empty_rows(top));
}

// The rows that have a step of a belt before them, and room to climb that.
fn rows_at_step(top: vec2<i32>, way: vec2<i32>) -> u32 {
    let room = empty_above(top) & empty_above(top + way) & empty_above(top + 2 * way);
    return matter_at(top + way).belt & room;
}

fn climbing_rows(top: vec2<i32>, way: vec2<i32>, carried: u32) -> u32 {
    let wanted = carried & rows_at_step(top, way);
    if wanted == 0u {
        return 0u;
    }
    let upper = open_rows(top + 2 * way + 32 * UP, wanted << 31u);
    return rows_from(31, upper, open_rows(top + 2 * way, wanted >> 1u));
}

fn convey(tile: u32, column: u32) {
    let top = word_of_tile(tile, column);
    let carried = select(vec2(0u), carried_rows(top), is_inside(top));
    if carried.x == 0u {
        return;
    }
    let way = vec2(select(-1, 1, tick.count % 2u == 0u), 0);
    let climbing = climbing_rows(top, way, carried.y);
    var could_move = carried.x & rows_at_step(top, way);
    var moving = 0u;
    var running = carried;
    for (var n = 1; n <= i32(LONGEST_CONVEYED) && running.x != 0u; n += 1) {
        let ahead = top + way * n;
        could_move |= running.x & empty_rows(ahead);
        moving |= open_rows(ahead, running.y);
        running &= carried_rows(ahead);
        moving |= climbing_rows(ahead, way, select(0u, running.y, n < i32(LONGEST_CONVEYED)));
    }
    // It may have to wait for its tick, or for a body.
    if could_move != 0u {
        mark(tile, STRAINED);
    }
    for (var rest = moving | climbing; rest != 0u; rest &= rest - 1u) {
        let at = first_of(rest, top);
        lift_particle(at, to_pair(at + way + select(vec2(0), way + UP, has_row(climbing, at.y))));
        mark_shifted(at);
    }
}
