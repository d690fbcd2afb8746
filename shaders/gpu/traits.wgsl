// What kernels ask about materials. src/gpu/table.rs says where records come from.
//
// A word is *peeled*: take its first cell not yet seen, find all of that material with one compare,
// and look it up once. So the cost follows the materials in a word, whatever the size of the table.
//
// The loops that peel most test at the bottom. lavapipe runs the body of a `while` once more than
// it is asked, and most words have one material. That is safe only where a further round adds
// nothing, and loads nothing but the table.

#import gpu/planes
#import records/traits
#import table

fn trait_bits(slot: u32) -> u32 {
    return traits_record(slot).bits;
}

// For 32 cells at once.
struct Traits {
#for name in masked_traits
    {{ name | lower }}: u32,
#endfor
    // The place in the order of densities, as bit planes.
    rank: array<vec4<u32>, RANK_LAYERS>,
}

fn traits_of(cells: Word) -> Traits {
    var traits: Traits;
    var rest = occupied(cells);
    loop {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        let record = traits_record(slot);
#for name in masked_traits
        traits.{{ name | lower }} |= select(rows, 0u, (record.bits & {{ name }}) == 0u);
#endfor
#for n in range(RANK_LAYERS)
        traits.rank[{{ n }}] |= planes_filled_with(record.rank, {{ 4 * n }}) & vec4(rows);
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
    loop {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        found |= select(rows, 0u, (trait_bits(slot) & traits) == 0u);
        rest ^= rows;
        if rest == 0u {
            break;
        }
    }
    return found;
}

// Each row of the result speaks of the row `rows` below it.
fn traits_below(traits: Traits, rows: u32) -> Traits {
    var below = traits;
#for name in masked_traits
    below.{{ name | lower }} >>= rows;
#endfor
#for n in range(RANK_LAYERS)
    below.rank[{{ n }}] >>= vec4(rows);
#endfor
    return below;
}

// Four more significant bits of a comparison.
fn greater_with(so_far: u32, a: vec4<u32>, b: vec4<u32>) -> u32 {
    let above = a & ~b;
    let equal = ~(a ^ b);
    var rows = so_far;
#for plane in range(4)
    rows = above[{{ plane }}] | (equal[{{ plane }}] & rows);
#endfor
    return rows;
}

fn heavier(a: Traits, b: Traits) -> u32 {
    var greater = 0u;
#for n in range(RANK_LAYERS)
    greater = greater_with(greater, a.rank[{{ n }}], b.rank[{{ n }}]);
#endfor
    return greater;
}

fn as_heavy(a: Traits, b: Traits) -> u32 {
    var differing = 0u;
#for n in range(RANK_LAYERS)
    differing |= any_of(a.rank[{{ n }}] ^ b.rank[{{ n }}]);
#endfor
    return ~differing;
}

// The rows in which a cell of `upper` would trade places with one of `lower` under it.
fn sinks(upper: Traits, lower: Traits) -> u32 {
    return upper.loose & lower.loose & (upper.fluid | lower.fluid) & heavier(upper, lower);
}
