// What collapse keeps of each word. src/systems/collapse/cpu/mod.rs has the rule, and explains the
// terms.

#import gpu/quad
#import gpu/squares

@resource var<storage, read_write> solids: array<Quad>;
@resource var<storage, read_write> loose: array<Quad>;
// The fall that each cell has come, as the four planes of a layer.
@resource var<storage, read_write> falls0: array<Quad>;

// Rows below the floor are solid and grounded.
struct Solids {
    solid: u32,
    powder: u32,
    liquid: u32,
    // Anchored, or on an unbroken column of solid and powder down to what is.
    grounded: u32,
    // The solids that are known to stand, though they are not grounded.
    standing: u32,
}

fn from_solids(stored: vec4<u32>) -> Solids {
    let stacks = stored.x | stored.y;
    return Solids(stored.x, stored.y, stored.z & ~stacks, stored.z & stacks, stored.w);
}

fn to_solids(own: Solids) -> vec4<u32> {
    return vec4(own.solid, own.powder, own.liquid | own.grounded, own.standing);
}

// Blank outside the world.
fn solids_at(x: u32, band: u32) -> Solids {
    let stored = from_quad(solids[column_index(x, band)]);
    return from_solids(select(vec4(0u), stored, has_word_at(x, band)));
}

fn firm(own: Solids) -> u32 {
    return own.solid & own.grounded;
}

fn supported(own: Solids) -> u32 {
    return firm(own) | own.standing;
}

fn in_doubt(own: Solids) -> u32 {
    return own.solid & ~supported(own);
}

// The rows that have one of `rows` right below them. `lower` is that mask of the next word down.
fn on_top_of(rows: u32, lower: u32) -> u32 {
    return (rows >> 1u) | (lower << 31u);
}

fn right_under(rows: u32, upper: u32) -> u32 {
    return (rows << 1u) | (upper >> 31u);
}

fn lying_on_loose(own: Solids, lower: Solids) -> u32 {
    return in_doubt(own) & on_top_of(own.powder | own.liquid, lower.powder | lower.liquid);
}

// The bodies that do not stand.
struct Loose {
    free: u32,
    borne: u32,
    // The rows from each of their cells up to the top row of its body, and the complement of the
    // highest such row.
    covered: u32,
    top: u32,
}

fn loose_at(x: u32, band: u32) -> Loose {
    let stored = from_quad(loose[column_index(x, band)]);
    return Loose(stored.x, stored.y, stored.z, stored.w);
}

// The rows of a band from the world's row `y` down.
fn rows_from(y: u32, band: u32) -> u32 {
    let first = max(y, band * 32u) - band * 32u;
    return select(0u, ALL << first, first < 32u);
}

// Eight columns lie together from top to bottom, so that a walk along them finds its next word in
// the cache.
fn column_index(x: u32, band: u32) -> u32 {
    return (x / 8u * tick.bands + band) * 8u + x % 8u;
}

// During a shift, `moves` has three masks of each word. The rows that shift are at its
// `column_index`. These are its flames and flashes that have been put out, for the carried fields
// to follow,
fn smothered_index(x: u32, band: u32) -> u32 {
    return tick.padded_words + column_index(x, band);
}

// and its rows that lie over a body's cell, and no higher than that body's top.
fn covered_index(x: u32, band: u32) -> u32 {
    return 2u * tick.padded_words + column_index(x, band);
}
