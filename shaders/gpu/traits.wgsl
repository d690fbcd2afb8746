// What the passes ask about materials. src/gpu/table/ describes the records.
//
// A word is *peeled*: take its first cell not yet seen, find all of that material with one compare,
// and look it up once. So a word costs what it holds, whatever the size of the table.

#import gpu/planes
#import table

fn record(slot: u32, part: u32) -> vec4<u32> {
    return table_entry(slot * RECORD_PARTS + part);
}

fn trait_bits(slot: u32) -> u32 {
    return record(slot, TRAITS_PART).x;
}

// For 32 cells at once.
struct Traits {
    loose: u32,
    fluid: u32,
    liquid: u32,
    flows: u32,
    presses: u32,
    rises: u32,
    falls: u32,
    blasts: u32,
    throwable: u32,
    // The place in the order of densities, as bit planes.
    rank: array<vec4<u32>, RANK_LAYERS>,
}

fn traits_of(cells: Word) -> Traits {
    var traits: Traits;
    var rest = occupied(cells);
    loop {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        let entry = record(slot, TRAITS_PART);
#for name in ["loose", "fluid", "liquid", "flows", "presses", "rises", "falls", "blasts", "throwable"]
        traits.{{ name }} |= select(rows, 0u, (entry.x & {{ name | upper }}) == 0u);
#endfor
#for n in range(RANK_LAYERS)
        traits.rank[{{ n }}] |= planes_filled_with(entry.y, {{ 4 * n }}) & vec4(rows);
#endfor
        rest &= ~rows;
        if rest == 0u {
            break;
        }
    }
    return traits;
}

// The cells that have any of `traits`.
fn rows_with(cells: Word, traits: u32) -> u32 {
    var found = 0u;
    var rest = occupied(cells);
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        found |= select(rows, 0u, (trait_bits(slot) & traits) == 0u);
        rest ^= rows;
    }
    return found;
}

// Each row of the result speaks of the row `rows` below it.
fn traits_below(traits: Traits, rows: u32) -> Traits {
    var below = traits;
    below.loose >>= rows;
    below.fluid >>= rows;
    below.presses >>= rows;
#for n in range(RANK_LAYERS)
    below.rank[{{ n }}] >>= vec4(rows);
#endfor
    return below;
}

// Four more significant bits of a comparison.
fn greater_with(so_far: u32, a: vec4<u32>, b: vec4<u32>) -> u32 {
    let above = a & ~b;
    let equal = ~(a ^ b);
    return above.w | (equal.w & (above.z | (equal.z & (above.y | (equal.y & (above.x | (equal.x & so_far)))))));
}

fn heavier(a: Traits, b: Traits) -> u32 {
    var greater = 0u;
#for n in range(RANK_LAYERS)
    greater = greater_with(greater, a.rank[{{ n }}], b.rank[{{ n }}]);
#endfor
    return greater;
}

// The rows in which a cell of `upper` would trade places with one of `lower` under it.
fn sinks(upper: Traits, lower: Traits) -> u32 {
    return upper.loose & lower.loose & (upper.fluid | lower.fluid) & heavier(upper, lower);
}
