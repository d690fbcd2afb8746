// What the survey keeps of the shape of circuits: the role of each cell, which cells are joined,
// and a *summary* of each square.
//
// `components` has the clusters. Its mask is the cells that are joined to the one on their left.

#import electricity/parts
#import gpu/components/storage
#import gpu/edges
#import gpu/quad
#import gpu/squares

// The notes in `components`: the cells that are joined to the one above, and the summaries.
const UPWARD_JOINS_NOTE: u32 = 0u;
const SUMMARY_NOTE: u32 = 1u;

// For each word, the four bits of its cells' roles as planes. See src/systems/electricity/table.rs.
@resource var<storage, read_write> roles: array<Quad>;

// The rows of a word that have each role.
struct Roles {
    // Crossings are conductors too.
    conductors: u32,
    crossings: u32,
    consumers: u32,
    sources: u32,
    // The rest are kinds of source.
    only_conductors: u32,
    inverted: u32,
    feels_warmth: u32,
}

fn roles_from(planes: vec4<u32>) -> Roles {
    let sources = planes[SOURCE_PLANE];
    return Roles(
        planes[CONDUCTOR_PLANE] & ~sources,
        planes[CROSSING_PLANE] & ~sources,
        planes[CONSUMER_PLANE] & ~sources,
        sources,
        planes[ONLY_CONDUCTORS_PLANE] & sources,
        planes[INVERTED_PLANE] & sources,
        planes[FEELS_WARMTH_PLANE] & sources,
    );
}

// A `place` is the column and band of a word.
fn roles_at(place: vec2<u32>) -> Roles {
    var planes = vec4(0u);
    if has_word_at(place.x, place.y) {
        planes = from_quad(roles[padded_index(place.x, place.y)]);
    }
    return roles_from(planes);
}

// The words of a summary. These have a bit for each column with such a cell.
const SOURCE_COLUMNS: u32 = 0u;
const CONSUMER_COLUMNS: u32 = 1u;
const SENSING_COLUMNS: u32 = 2u;
const FEELING_COLUMNS: u32 = 3u;
const SWITCHING_COLUMNS: u32 = 4u;
const REHEATING_COLUMNS: u32 = 5u;
// These have a bit for each port in use.
const LEFT_PORTS: u32 = 6u;
const TOP_PORTS: u32 = 7u;
// The period of the square's clocks, or 0 if it has none.
const PERIOD: u32 = 8u;
// How far its netlist is written, as netlist.wgsl describes. It is 0 after a change.
const NETLIST: u32 = 9u;
const SUMMARY_WORDS: u32 = 10u;

fn summary_word(square: u32, word: u32) -> u32 {
    return note_word(square * 32u + word, SUMMARY_NOTE);
}

// It is blank outside the world.
fn summary(square: Square, word: u32) -> u32 {
    return select(0u, atomicLoad(&components[summary_word(square.index, word)]), square.is_inside);
}

fn set_summary(square: Square, word: u32, value: u32) {
    atomicStore(&components[summary_word(square.index, word)], value);
}

// The ports in use, as a mask for each edge.
fn ports_of(square: Square) -> vec4<u32> {
    let square_on_right = square.index + 1u;
    let square_below = square.index + tick.squares_across;
    let right = atomicLoad(&components[summary_word(square_on_right, LEFT_PORTS)]);
    let below = atomicLoad(&components[summary_word(square_below, TOP_PORTS)]);
    return vec4(
        summary(square, LEFT_PORTS),
        summary(square, TOP_PORTS),
        select(0u, right, has_word_at(square.x + 32u, square.band)),
        select(0u, below, has_word_at(square.x, square.band + 1u)),
    );
}

// `position` is a row on the left and the right, and a column at the top and the bottom.
fn port_on(edge: u32, position: u32) -> u32 {
    return edge * 32u + position;
}

// Whether power goes along a row to cross the edge.
fn is_crossed_along_row(edge: u32) -> bool {
    return edge % 2u == 0u;
}

fn all_squares() -> vec2<u32> {
    return vec2(tick.squares_across, tick.bands);
}

// The place of the first of a square's `columns`.
fn first_place(square: Square, columns: u32) -> vec2<u32> {
    return vec2(square.x + firstTrailingBit(columns), square.band);
}

fn cell_in_word(place: vec2<u32>, row: u32) -> vec2<u32> {
    return vec2(place.x, place.y * 32u + row);
}

// The part of the first of `rows`, which are no crossings.
fn part_in_word(place: vec2<u32>, rows: u32) -> u32 {
    return part_at(cell_in_word(place, firstTrailingBit(rows)), false, all_squares());
}

fn has_bit_at(bits: u32, position: u32) -> bool {
    return ((bits >> position) & 1u) != 0u;
}
