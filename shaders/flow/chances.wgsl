// Row flow, second part: draws each open end's chance. An end at which a liquid with weight meets
// empty space is left to pressure/surge.wgsl.

#import dice
#import flow/draws
#import flow/runs
#import gpu/planes
#import gpu/tick
#import gpu/traits
#import records/flow

fn drawn_ends(group: u32, y: u32) -> DrawnEnds {
    let start = word_index(0u, y / 32u);
    let row = y % 32u;
    var drawn: DrawnEnds;
    for (var rest = open_ends(group_row(group, y)); rest != 0u; rest &= rest - 1u) {
        let column = firstTrailingBit(rest);
        let edge = group * 32u + column;
        let front = flow_record(slot_of(cell_at(load(start + front_at(edge)), row)));
        let ahead = occupied(load_if(front.has_weight, start + end_at(edge)));
        let surges = front.has_weight && ((ahead >> row) & 1u) == 0u;
        let flows = succeeds(draw(tick.key, end_at(edge), y, FLOW_CHANCE), front.chance);
        drawn.open |= u32(!surges) << column;
        drawn.flowing |= u32(!surges && flows) << column;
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
