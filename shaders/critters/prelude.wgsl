// All that a species file can use beyond WGSL itself. Constants come from src/critters/script.rs.

struct PreludeSenses {
    position: vec2<u32>,
    world_size: vec2<u32>,
    // One glyph a byte, north lowest.
    neighbors: u32,
    dice: u32,
}

var<private> prelude_senses: PreludeSenses;

fn neighbor(direction: u32) -> u32 {
    return select(EMPTY, (prelude_senses.neighbors >> (8u * direction)) & 255u, direction < STAY);
}

fn position() -> vec2<u32> { return prelude_senses.position; }

fn world_size() -> vec2<u32> { return prelude_senses.world_size; }

fn random(choices: u32) -> u32 {
    prelude_senses.dice = prelude_senses.dice * 747796405u + 2891336453u;
    let word = (prelude_senses.dice ^ (prelude_senses.dice >> 15u)) * 0x85ebca6bu;
    return (word ^ (word >> 16u)) % max(choices, 1u);
}

fn rgb(red: u32, green: u32, blue: u32) -> u32 {
    return (min(red, 255u) << 16u) | (min(green, 255u) << 8u) | min(blue, 255u);
}
