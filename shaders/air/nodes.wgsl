// The nodes of the air, as src/systems/air/field.rs describes them.

#import gpu/tick

const SIDE: i32 = i32(NODE_SIDE);

struct StoredNode {
    // Across in the low half, and down in the high half.
    wind: u32,
    pressure: i32,
}

fn node_count() -> vec2<u32> {
    return (vec2(tick.width, tick.height) + NODE_SIDE - 1u) / NODE_SIDE;
}

fn has_node(node: vec2<i32>) -> bool {
    return all(vec2<u32>(node) < node_count());
}

fn node_index(node: vec2<i32>) -> u32 {
    return u32(node.y) * node_count().x + u32(node.x);
}

fn tile_of_node(node: vec2<i32>) -> u32 {
    let cell = vec2<u32>(node * SIDE);
    return cell.y / 32u * tick.strips + cell.x / BLOCK_WIDTH;
}

fn unpacked_wind(wind: u32) -> vec2<i32> {
    return vec2(i32(wind << 16u), i32(wind)) >> vec2(16u);
}

fn packed_wind(wind: vec2<i32>) -> u32 {
    return (u32(wind.x) & 0xffffu) | (u32(wind.y) << 16u);
}

fn allowed_pressure(pressure: i32) -> i32 {
    return clamp(pressure, -i32(TOP_PRESSURE), i32(TOP_PRESSURE));
}
