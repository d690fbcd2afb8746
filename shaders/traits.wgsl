// What the passes ask about materials: for 32 cells at once, and for one slot.

// Made from the material table by the generated `traits_of`.
struct Traits {
    loose: u32,
    fluid: u32,
    liquid: u32,
    flows: u32,
    blasts: u32,
    throwable: u32,
    // The place in the order of densities, as bit planes.
#for bit RANK_BITS
    rank$bit: u32,
#end
}

// Each row of the result speaks of the row `rows` below it.
fn traits_below(traits: Traits, rows: u32) -> Traits {
    var below = traits;
    below.loose >>= rows;
    below.fluid >>= rows;
#for bit RANK_BITS
    below.rank$bit >>= rows;
#end
    return below;
}

fn heavier(a: Traits, b: Traits) -> u32 {
    var greater = 0u;
#for bit RANK_BITS
    greater = (a.rank$bit & ~b.rank$bit) | (greater & ~(a.rank$bit ^ b.rank$bit));
#end
    return greater;
}

struct Numbers {
    flow_chance: u32,
    blast_radius: u32,
    blast_speed: u32,
    blast_chance: u32,
}

@resource var<uniform> numbers: array<Numbers, MAX_IDS>;
