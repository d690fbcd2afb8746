// Looking at the one cell that a ball comes to.

#import gpu/slots
#import gpu/tick
#import gpu/traits

// The same as `World::is_wall`. `slot` is what the cell contains.
fn is_wall_with(point: vec2<i32>, slot: u32) -> bool {
    return !is_inside(point) || (trait_bits(slot) & (OCCUPIES | LOOSE | FLASH)) == OCCUPIES;
}

fn is_wall(point: vec2<i32>) -> bool {
    return is_wall_with(point, slot_at(point));
}
