// The four edges of a cell or a word are numbered 0 to 3: left, top, right and bottom. A vector of
// `masks` has one for each, in that order.

fn has_any(masks: vec4<u32>) -> bool {
    return any(masks != vec4(0u));
}

// The first edge whose mask has a bit, or the last if none has.
fn first_edge(masks: vec4<u32>) -> u32 {
    let of_last_two = select(3u, 2u, masks[2] != 0u);
    return select(select(of_last_two, 1u, masks[1] != 0u), 0u, masks[0] != 0u);
}

// Clears the lowest bit of the first edge.
fn without_first(masks: vec4<u32>) -> vec4<u32> {
    return masks & (masks - vec4<u32>(vec4(0u, 1u, 2u, 3u) == vec4(first_edge(masks))));
}

fn all_edges(masks: vec4<u32>) -> u32 {
    return masks.x | masks.y | masks.z | masks.w;
}

// In cells or in words. Before the world's start it wraps round, and so is outside as well.
fn step_across(edge: u32) -> vec2<u32> {
    return select(vec2(0u), vec2(select(ALL, 1u, edge >= 2u)), vec2(edge % 2u) == vec2(0u, 1u));
}

// For each row of a word, the bit of the cell across an edge. `other` is from the word that lies
// that way.
fn facing(own: u32, other: u32, edge: u32) -> u32 {
    let above = (own << 1u) | (other >> 31u);
    let below = (own >> 1u) | (other << 31u);
    let is_vertical = edge % 2u == 1u;
    return select(other, select(below, above, edge == 1u), is_vertical);
}
