// Stateless random draws. The same as src/dice.rs.

fn scramble(seed: u32) -> u32 {
    var word = (seed ^ (seed >> 16u)) * 0x85ebca6bu;
    word = (word ^ (word >> 13u)) * 0xc2b2ae35u;
    return word ^ (word >> 16u);
}

fn stream(key: u32, purpose: u32) -> u32 {
    return scramble(key + purpose * 0x9e3779b9u);
}

// With a band for `y`, the bits are the coins of that word's 32 cells.
fn draw(key: u32, x: u32, y: u32, purpose: u32) -> u32 {
    return scramble(stream(key, purpose) ^ (x | (y << 16u)));
}

fn succeeds(drawn: u32, chance: u32) -> bool {
    return (drawn >> 8u) < chance;
}

// The key for a fast particle's further moves.
fn lap_key(key: u32, lap: u32) -> u32 {
    return key + lap * 0x632be5abu;
}
