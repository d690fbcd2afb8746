// What the kernels of blasts share. Most have a workgroup for each tile, and an invocation for each column.
// The rule is that of src/cpu/blast.rs.

#import balls/ledger
#import gpu/bits
#import gpu/planes
#import gpu/tick
#import gpu/traits
#import gpu/worklists
#import records/blast

// For each tile: the wave from its epicentre, and then for each of its columns the thrown cells and those
// that a blast can warm. A wave has a word for each column of each quadrant, whose bit n is n rows from the
// epicentre's.
@resource var<storage, read_write> moves: array<u32>;

const THROWN: u32 = 128u;
const SCORCHABLE: u32 = 192u;
// The bits of a quadrant's number.
const LEFTWARD: u32 = 1u;
const UPWARD: u32 = 2u;

// The last strip of tiles may lie outside the world, and has no place.
fn plan_word(tile: u32, word: u32) -> u32 {
    return (tile / tick.strips * ((tick.width + BLOCK_WIDTH - 1u) / BLOCK_WIDTH) + tile % tick.strips) * 256u + word;
}

struct Place {
    tile: u32,
    x: u32,
    band: u32,
    is_inside: bool,
}

fn place_of(workgroup: vec3<u32>, column: u32) -> Place {
    let tile = list_item(workgroup, 1u, 0u);
    let x = tile % tick.strips * BLOCK_WIDTH + column;
    return Place(tile, x, tile / tick.strips, x < tick.width && tile / tick.strips < tick.bands);
}

fn plan_at(place: Place, word: u32) -> u32 {
    return plan_word(place.tile, word + place.x % BLOCK_WIDTH);
}

// The tile of the first of `sources`, which has a bit for each of the nine around, row by row.
fn first_source(place: Place, sources: u32) -> u32 {
    let n = firstTrailingBit(sources);
    return place.tile + (n / 3u - 1u) * tick.strips + n % 3u - 1u;
}

struct Wave {
    tile: u32,
    centre: vec2<i32>,
    slot: u32,
    blast: BlastRecord,
    radius: u32,
    force: u32,
    reach: u32,
}

fn wave_of(tile: u32) -> Wave {
    let point = ledger.tiles[tile].epicentre;
    let charge = atomicLoad(&ledger.tiles[tile].charge);
    let blast = blast_record(charge & 0xffffu);
    let radius = blast.radius;
    let power = blast.power;
    let four_roots = small_root(16u * (charge >> 16u));
    let reach = select(radius, min(radius, 4u + four_roots / 2u), power > 0u);
    return Wave(tile, vec2<i32>(vec2(point & 0xffffu, point >> 16u)), charge & 0xffffu, blast, radius, power * four_roots / 4u, reach);
}

// How many rows of a column, from the centre's on, lie within `radius`.
fn depth_within(across: i32, radius: u32) -> u32 {
    let square = i32(radius * radius) - across * across;
    return select(0u, small_root(u32(max(square, 0))) + 1u, square >= 0);
}

fn rows_within(place: Place, wave: Wave, radius: u32) -> u32 {
    let depth = i32(depth_within(i32(place.x) - wave.centre.x, radius));
    let rows = vec2<u32>(clamp(wave.centre.y - i32(place.band * 32u) + vec2(1 - depth, depth), vec2(0), vec2(32)));
    return select(0u, (ALL >> (32u - rows.y + rows.x)) << rows.x, rows.x < rows.y);
}

// Toward the high bits, by any amount of either sign.
fn shifted(bits: u32, by: i32) -> u32 {
    return select(0u, select(bits >> u32(-by), bits << u32(by), by >= 0), abs(by) < 32);
}

fn rows_arrived_at(place: Place, wave: Wave) -> u32 {
    let across = i32(place.x) - wave.centre.x;
    let word = plan_word(wave.tile, LEFTWARD * 32u * u32(across < 0) + u32(abs(across)) % 32u);
    let row = wave.centre.y - i32(place.band * 32u);
    let rows = shifted(moves[word], row) | shifted(reverseBits(moves[word + UPWARD * 32u]), row - 31);
    return select(0u, rows, abs(across) < 32);
}

fn rows_hit(place: Place, wave: Wave, radius: u32) -> u32 {
    return rows_arrived_at(place, wave) & rows_within(place, wave, radius);
}
