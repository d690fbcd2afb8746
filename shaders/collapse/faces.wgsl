// Adds up what the air presses on the faces of a block. The rule is in
// src/systems/collapse/cpu/air.rs.

#import air/field
#import collapse/matter
#import collapse/pressing
#import gpu/edges

fn pressure_on(cell: vec2<i32>, outward: vec2<i32>) -> i32 {
    var at = cell + outward;
    while any((at & vec2(SIDE - 1)) != vec2(i32(NODE_COLUMN), 0)) && !is_solid(at) {
        at += outward;
    }
    return select(pressure_at(at >> vec2(2u)), 0, is_solid(at));
}

// For each edge, the rows of a word that lie on a line of nodes and have nothing solid that way.
fn open_faces(top: vec2<i32>) -> vec4<u32> {
    let solid = matter_at(top).solid;
    let beside = vec4(
        matter_at(top - vec2(1, 0)).solid,
        facing(solid, matter_at(top - vec2(0, 32)).solid, 1u),
        matter_at(top + vec2(1, 0)).solid,
        facing(solid, matter_at(top + vec2(0, 32)).solid, 3u),
    );
    let in_column = select(0u, ALL, (top.x & (SIDE - 1)) == i32(NODE_COLUMN));
    return vec2(0x11111111u, in_column).xyxy & vec4(solid) & ~beside;
}

fn press_block(item: u32, invocation: u32) {
    if item >= tick.room_for_blocks {
        return;
    }
    let block = block_in(bodies.half, item);
    let area = in_world(bounds_of(block.placed, block.own));
    var sums: Pressing;
    let lane = invocation % SHARING;
    for (var top = first_word(area, lane); top.x <= area.high.x; top = next_word(area, top)) {
        var faces = open_faces(top);
        let wanted = all_edges(faces) & rows_in(area, top);
        faces &= vec4(placed_rows(block.shape, block.own, block.placed, top, wanted));
        for (; has_any(faces); faces = without_first(faces)) {
            let edge = first_edge(faces);
            let at = first_of(all_edges(faces ^ without_first(faces)), top);
            let outward = vec2<i32>(step_across(edge));
            let force = -outward * pressure_on(at, outward);
            let arm = at - block.placed.at;
            let moment = minus(product(arm.x, force.y), product(arm.y, force.x));
            sums.x = plus(sums.x, wide(force.x));
            sums.y = plus(sums.y, wide(force.y));
            sums.moment = plus(sums.moment, moment);
        }
    }
    add_pressing(block.id, sums);
}
