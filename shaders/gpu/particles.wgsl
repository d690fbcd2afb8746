// Moving single particles, for a mover whose invocations change different cells of one word.

#import gpu/activity
#import gpu/bundle
#import gpu/tick

@resource var<storage, read_write> planes0: array<array<atomic<u32>, 4>>;

// Its slot and shade in x, and its carried fields in y. A layer that is not bound counts as blank.
alias Particle = vec2<u32>;

// Unless its tile `is_laden`, it is known to carry nothing.
fn particle_at(at: vec2<u32>, is_laden: bool) -> Particle {
    var particle = Particle();
    for (var rest = layers_to_move(is_laden); rest != 0u; rest &= rest - 1u) {
        let index = start_of_first(rest) + word_index(at.x, at.y / 32u);
        var bits = 0u;
#for plane in range(4)
        bits |= ((atomicLoad(&planes0[index][{{ plane }}]) >> (at.y % 32u)) & 1u) << {{ plane }};
#endfor
        let nibble = nibble_of_first(rest);
        particle |= select(vec2(bits, 0u), vec2(0u, bits), nibble.is_carried) << vec2(nibble.shift);
    }
    return particle;
}

// XORs `difference` into one cell. A cell's own particle empties it, and any fills an empty one.
fn toggle(at: vec2<u32>, difference: Particle) {
    for (var rest = layers_to_move(difference.y != 0u); rest != 0u; rest &= rest - 1u) {
        let index = start_of_first(rest) + word_index(at.x, at.y / 32u);
        let nibble = nibble_of_first(rest);
        let bits = select(difference.x, difference.y, nibble.is_carried) >> nibble.shift;
#for plane in range(4)
        if ((bits >> {{ plane }}) & 1u) != 0u {
            atomicXor(&planes0[index][{{ plane }}], 1u << (at.y % 32u));
        }
#endfor
    }
}

fn toggle_and_wake(at: vec2<u32>, difference: Particle) {
    toggle(at, difference);
    wake_around(at.x, at.x, at.y / 32u, u32(has_first_layer()) << (at.y % 32u));
}

fn tile_at(at: vec2<u32>) -> u32 {
    return tile_of(at.x, at.y / 32u);
}
