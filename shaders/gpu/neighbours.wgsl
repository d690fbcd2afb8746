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
    let other = load_if(has_word_at(at.x, at.y), word_index(at.x, at.y));
    var cells: Word;
#for n in range(LAYERS)
    cells.layers[{{ n }}] = facing_planes(own.layers[{{ n }}], other.layers[{{ n }}], edge);
#endfor
    let other_inside = select(0u, rows_inside(at.y), at.x < tick.width);
    return Neighbours(cells, facing(rows_inside(place.y), other_inside, edge));
}

fn facing_planes(own: vec4<u32>, other: vec4<u32>, edge: u32) -> vec4<u32> {
    return vec4(
#for plane in range(4)
        facing(own[{{ plane }}], other[{{ plane }}], edge),
#endfor
    );
}

// A set has a bit for each slot, in the entries of the table from `members` on.
fn is_in_set(slot: u32, members: u32) -> bool {
    let words = table_entry(members + slot / 128u);
    return ((words[slot / 32u % 4u] >> (slot % 32u)) & 1u) != 0u;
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
    if !square.is_inside {
        return false;
    }
    let end = min(square.x + 32u, tick.width);
    var found = false;
    for (var x = square.x; x < end && !found; x += 1u) {
        found = rows_with(load(word_index(x, square.band)), traits) != 0u;
    }
    return found;
}
