// What the passes ask about materials: for 32 cells at once, and for one slot.

#import gpu/planes

struct Traits {
    loose: u32,
    fluid: u32,
    liquid: u32,
    flows: u32,
    blasts: u32,
    throwable: u32,
    // The place in the order of densities, as bit planes.
    rank: array<u32, RANK_BITS>,
}

// fn traits_of(cells: Word) -> Traits, generated from the material table.
{{ traits_of }}

// Each row of the result speaks of the row `rows` below it.
fn traits_below(traits: Traits, rows: u32) -> Traits {
    var below = traits;
    below.loose >>= rows;
    below.fluid >>= rows;
#for bit in range(RANK_BITS)
    below.rank[{{ bit }}] >>= rows;
#endfor
    return below;
}

// One more significant bit of a comparison.
fn greater_with(greater: u32, a: u32, b: u32) -> u32 {
    return (a & ~b) | (greater & ~(a ^ b));
}

fn heavier(a: Traits, b: Traits) -> u32 {
    var greater = 0u;
#for bit in range(RANK_BITS)
    greater = greater_with(greater, a.rank[{{ bit }}], b.rank[{{ bit }}]);
#endfor
    return greater;
}

struct Numbers {
    flow_chance: u32,
    blast_radius: u32,
    blast_speed: u32,
    blast_chance: u32,
}

@resource var<uniform> numbers: array<Numbers, MAX_IDS>;
