// Looking at the one cell that a ball comes to.

#import gpu/planes
#import gpu/tick
#import gpu/traits

// Outside the world it is 0.
fn slot_at(point: vec2<i32>) -> u32 {
    let word = load_if(is_inside(point), word_index(u32(point.x), u32(point.y) / 32u));
    return slot_of(cell_at(word, u32(point.y) % 32u));
}

// The same as `World::is_wall`. `slot` is what the cell contains.
fn is_wall_with(point: vec2<i32>, slot: u32) -> bool {
    return !is_inside(point) || (trait_bits(slot) & (OCCUPIES | LOOSE | FLASH)) == OCCUPIES;
}

fn is_wall(point: vec2<i32>) -> bool {
    return is_wall_with(point, slot_at(point));
}
