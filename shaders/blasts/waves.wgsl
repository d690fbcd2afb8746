// What the kernels of blasts share. Most have a workgroup for each tile, and an invocation for each
// column. The rule is that of src/systems/blasts/cpu.rs.

#import balls/ledger
#import dice
#import gpu/bits
#import gpu/planes
#import gpu/tick
#import gpu/traits
#import gpu/worklists
#import records/blast

// Each tile has a *plan* here. It starts with the wave from the tile's epicentre: a word for each
// column of each quadrant, counted from the epicentre's, whose bit n is n rows from the
// epicentre's. Two parts follow, with a word for each of the tile's own columns.
@resource var<storage, read_write> moves: array<u32>;

const QUADRANT_COLUMNS: u32 = BLAST_EXTENT + 1u;
// The cells to throw.
const THROWN: u32 = 4u * QUADRANT_COLUMNS;
// The cells that a blast can warm.
const SCORCHABLE: u32 = THROWN + BLOCK_WIDTH;
// Once they have been warmed, their place has the id of the column's first ball.
const FIRST_BALL: u32 = SCORCHABLE;
const_assert QUADRANT_COLUMNS == 32u && SCORCHABLE + BLOCK_WIDTH == BLAST_PLAN_WORDS;

// The bits of a quadrant's number.
const LEFTWARD: u32 = 1u;
const UPWARD: u32 = 2u;

fn plan_start(tile: u32) -> u32 {
    // The last strip of tiles may lie outside the world, and then has no plans.
    let strips = (tick.width + BLOCK_WIDTH - 1u) / BLOCK_WIDTH;
    return (tile / tick.strips * strips + tile % tick.strips) * BLAST_PLAN_WORDS;
}

fn wave_word(tile: u32, quadrant: u32, column: u32) -> u32 {
    return plan_start(tile) + quadrant * QUADRANT_COLUMNS + column;
}

struct Place {
    tile: u32,
    x: u32,
    band: u32,
    is_inside: bool,
}

fn place_of(tile: u32, column: u32) -> Place {
    let x = tile % tick.strips * BLOCK_WIDTH + column;
    let band = tile / tick.strips;
    return Place(tile, x, band, x < tick.width && band < tick.bands);
}

fn point_at(place: Place, row: u32) -> vec2<u32> {
    return vec2(place.x, place.band * 32u + row);
}

fn draw_at(place: Place, row: u32, purpose: u32) -> u32 {
    return draw(tick.key, place.x, point_at(place, row).y, purpose);
}

// `part` is THROWN, SCORCHABLE or FIRST_BALL.
fn plan_at(place: Place, part: u32) -> u32 {
    return plan_start(place.tile) + part + place.x % BLOCK_WIDTH;
}

// There are none outside the world.
fn planned_rows(place: Place, part: u32) -> u32 {
    if !place.is_inside {
        return 0u;
    }
    return moves[plan_at(place, part)];
}

// A tile's *sources* are those of the nine tiles around it whose epicentre may reach it. They have
// a bit each, row by row. This is the bit of the tile that lies `offset` away.
fn source_bit(offset: vec2<i32>) -> u32 {
    return 1u << u32(3 * (offset.y + 1) + offset.x + 1);
}

// The tile of the first of `sources`.
fn first_source(place: Place, sources: u32) -> u32 {
    let n = firstTrailingBit(sources);
    return place.tile + (n / 3u - 1u) * tick.strips + n % 3u - 1u;
}

// `TileBlast.epicentre` has the column in its low half, and the row in its high half.
fn epicentre_of(tile: u32) -> vec2<u32> {
    let word = ledger.tiles[tile].epicentre;
    return vec2(word & 0xffffu, word >> 16u);
}

// `TileBlast.charge` has the slot in its low half, and the count in its high half.
struct Charge {
    // The material at the epicentre.
    slot: u32,
    // How many cells of it the wave comes to.
    cells: u32,
}

fn charge_of(tile: u32) -> Charge {
    let word = atomicLoad(&ledger.tiles[tile].charge);
    return Charge(word & 0xffffu, word >> 16u);
}

// The charge starts with no cells.
fn set_epicentre(tile: u32, point: vec2<u32>, slot: u32) {
    ledger.tiles[tile].epicentre = point.x | (point.y << 16u);
    atomicStore(&ledger.tiles[tile].charge, slot);
}

fn add_to_charge(tile: u32, cells: u32) {
    atomicAdd(&ledger.tiles[tile].charge, cells << 16u);
}

struct Wave {
    tile: u32,
    centre: vec2<i32>,
    slot: u32,
    blast: BlastRecord,
    // These grow with the root of the charge, so they are known only once the wave has spread.
    force: u32,
    reach: u32,
}

fn wave_of(tile: u32) -> Wave {
    let charge = charge_of(tile);
    let blast = blast_record(charge.slot);
    let four_roots = small_root(16u * charge.cells);
    let force = blast.power * four_roots / 4u;
    let charged_reach = min(blast.radius, LEAST_BLAST_REACH + four_roots / 2u);
    let reach = select(blast.radius, charged_reach, blast.power > 0u);
    return Wave(tile, vec2<i32>(epicentre_of(tile)), charge.slot, blast, force, reach);
}

// How many rows of a column, from the centre's on, lie within `radius`.
fn depth_within(across: i32, radius: u32) -> u32 {
    let square = i32(radius * radius) - across * across;
    return select(0u, small_root(u32(max(square, 0))) + 1u, square >= 0);
}

// The centre's row, counted from the top of the word.
fn centre_row(place: Place, wave: Wave) -> i32 {
    return wave.centre.y - i32(place.band * 32u);
}

fn rows_within(place: Place, wave: Wave, radius: u32) -> u32 {
    let depth = i32(depth_within(i32(place.x) - wave.centre.x, radius));
    let first = u32(clamp(centre_row(place, wave) + 1 - depth, 0, 32));
    let end = u32(clamp(centre_row(place, wave) + depth, 0, 32));
    return select(0u, (ALL >> (32u - (end - first))) << first, first < end);
}

// Toward the high bits, by any amount of either sign.
fn shifted(bits: u32, by: i32) -> u32 {
    return select(0u, select(bits >> u32(-by), bits << u32(by), by >= 0), abs(by) < 32);
}

fn rows_arrived_at(place: Place, wave: Wave) -> u32 {
    let across = i32(place.x) - wave.centre.x;
    let column = u32(abs(across));
    if column > BLAST_EXTENT {
        return 0u;
    }
    let side = select(0u, LEFTWARD, across < 0);
    let downward = moves[wave_word(wave.tile, side, column)];
    let upward = moves[wave_word(wave.tile, side | UPWARD, column)];
    let row = centre_row(place, wave);
    return shifted(downward, row) | shifted(reverseBits(upward), row - 31);
}

fn rows_hit(place: Place, wave: Wave, radius: u32) -> u32 {
    return rows_arrived_at(place, wave) & rows_within(place, wave, radius);
}
