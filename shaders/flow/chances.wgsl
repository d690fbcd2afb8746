// Row flow, second part: draws each open end's chance. An end at which a liquid with weight meets
// empty space is left to waves and pressure.

#import dice
#import flow/draws
#import flow/runs
#import gpu/planes
#import gpu/tick
#import gpu/traits
#import records/flow

fn is_free(x: u32, y: u32) -> bool {
    let is_in_world = is_inside(vec2<i32>(vec2(x, y)));
    let cells = load_if(is_in_world, word_index(x, y / 32u));
    return is_in_world && ((occupied(cells) >> (y % 32u)) & 1u) == 0u;
}

// Whether the row below reaches far enough past the open end of a powder with an angle of repose.
// A row that overhangs is held too, or it would be drawn out into a whisker.
fn is_held(end: u32, y: u32, width: u32) -> bool {
    let row = y % REPOSE_ROWS;
    let tread = (row + 1u) * width / REPOSE_ROWS - row * width / REPOSE_ROWS;
    var held = width != 0u;
    for (var n = 0u; held && n < tread; n += 1u) {
        let x = select(end - n, end + n, flows_right());
        held = !(is_free(x, y) && is_free(x, y + 1u));
    }
    var overhangs = width != 0u && !held;
    for (var n = 1u; overhangs && n <= OVERHANG; n += 1u) {
        overhangs = is_free(select(end + n, end - n, flows_right()), y + 1u);
    }
    return held || overhangs;
}

fn drawn_ends(group: u32, y: u32) -> DrawnEnds {
    let start = word_index(0u, y / 32u);
    let row = y % 32u;
    var drawn: DrawnEnds;
    for (var rest = open_ends(group_row(group, y)); rest != 0u; rest &= rest - 1u) {
        let column = firstTrailingBit(rest);
        let edge = group * 32u + column;
        let slot = slot_of(cell_at(load(start + front_at(edge)), row));
        let front = flow_record(slot);
        let end = load_if(front.has_weight, start + end_at(edge));
        let ahead = traits_record(slot_of(cell_at(end, row)));
        // A wave may have filled the end since the survey.
        let is_filled = (ahead.bits & PRESSES) != 0u && ahead.rank == traits_record(slot).rank;
        let spills = front.has_weight && (ahead.bits == 0u || is_filled);
        let is_open = !spills && !is_held(end_at(edge), y, front.repose);
        let flows = succeeds(draw(tick.key, end_at(edge), y, FLOW_CHANCE), front.chance);
        drawn.open |= u32(is_open) << column;
        let rolls = front.repose != 0u && !is_free(end_at(edge), y + 1u);
        drawn.rolling |= u32(rolls) << column;
        drawn.flowing |= u32(is_open && flows) << column;
    }
    return drawn;
}

fn draw_chances(segment: u32, row: u32) {
    var walk = start_of_row(segment, row);
    while walk.groups != 0u {
        go_to_next_group(&walk);
        moves[row_index(walk.group, walk.y)] = drawn_ends(walk.group, walk.y);
    }
}
