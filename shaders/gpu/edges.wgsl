// A mask for each of four edges: left, top, right and bottom.

fn has_any(masks: vec4<u32>) -> bool {
    return any(masks != vec4(0u));
}

fn first_edge(masks: vec4<u32>) -> u32 {
    return select(select(select(3u, 2u, masks.z != 0u), 1u, masks.y != 0u), 0u, masks.x != 0u);
}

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

// For each row of a word, the bit of the cell across an edge. `other` is from the word that lies that way.
fn facing(own: u32, other: u32, edge: u32) -> u32 {
    return select(other, select((own >> 1u) | (other << 31u), (own << 1u) | (other >> 31u), edge == 1u), edge % 2u == 1u);
}
