// What the cells of a word touch, and whether they are of some kind.

#import gpu/edges
#import gpu/planes
#import gpu/squares
#import gpu/traits

struct Neighbours {
    cells: Word,
    // The rows whose neighbour is in the world.
    inside: u32,
}

// `place` is the word's column and band.
fn neighbours_across(own: Word, place: vec2<u32>, edge: u32) -> Neighbours {
    let at = place + step_across(edge);
    let other = load_if(has_word_at(at.x, at.y), at.y * tick.width + at.x);
    var cells: Word;
#for n in range(LAYERS)
#for plane in "xyzw"
    cells.layers[{{ n }}].{{ plane }} = facing(own.layers[{{ n }}].{{ plane }}, other.layers[{{ n }}].{{ plane }}, edge);
#endfor
#endfor
    return Neighbours(cells, facing(rows_inside(place.y), select(0u, rows_inside(at.y), at.x < tick.width), edge));
}

// A set of the table has a bit for each slot.
fn is_in_set(slot: u32, members: u32) -> bool {
    return ((table_entry(members + slot / 128u)[slot / 32u % 4u] >> (slot % 32u)) & 1u) != 0u;
}

fn rows_in_set(cells: Word, rows: u32, members: u32) -> u32 {
    var found = 0u;
    var rest = rows;
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let same = rows_of(cells, slot) & rest;
        found |= select(0u, same, is_in_set(slot, members));
        rest ^= same;
    }
    return found;
}

fn square_contains(square: Square, traits: u32) -> bool {
    var found = false;
    for (var x = square.x; x < min(square.x + 32u, tick.width) && square.is_inside && !found; x += 1u) {
        found = rows_with(load(square.band * tick.width + x), traits) != 0u;
    }
    return found;
}
