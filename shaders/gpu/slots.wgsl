// Looking at one cell.

#import gpu/planes
#import gpu/tick

// Outside the world it is 0.
fn slot_at(point: vec2<i32>) -> u32 {
    let word = load_if(is_inside(point), word_index(u32(point.x), u32(point.y) / 32u));
    return slot_of(cell_at(word, u32(point.y) % 32u));
}
