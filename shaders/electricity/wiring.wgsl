// What the survey keeps of the shape of circuits.
//
// `components` has the clusters. Its mask is the cells that are joined to the one on their left, its first note
// those joined to the one above, and its second a summary of each square.

#import electricity/parts
#import gpu/components/storage
#import gpu/edges
#import gpu/quad
#import gpu/squares

// For each word, the planes of the roles that src/gpu/table/electric.rs numbers.
@resource var<storage, read_write> roles: array<Quad>;

struct Roles {
    conductors: u32,
    crossings: u32,
    loads: u32,
    sources: u32,
    // Sources all.
    only_conductors: u32,
    inverted: u32,
    feels_warmth: u32,
}

fn decoded(planes: vec4<u32>) -> Roles {
    let passive = planes & vec4(~planes.x);
    let sources = planes & vec4(planes.x);
    return Roles(passive.y, passive.z, passive.w, sources.x, sources.y, sources.z, sources.w);
}

// `place` is a column and a band.
fn roles_at(place: vec2<u32>) -> Roles {
    var planes = vec4(0u);
    if has_word_at(place.x, place.y) {
        planes = from_quad(roles[padded_index(place.x, place.y)]);
    }
    return decoded(planes);
}

// The words of a summary. These say which columns have such a cell,
const SOURCE_COLUMNS: u32 = 0u;
const LOAD_COLUMNS: u32 = 1u;
const SENSING_COLUMNS: u32 = 2u;
const FEELING_COLUMNS: u32 = 3u;
const SWITCHING_COLUMNS: u32 = 4u;
const REHEATING_COLUMNS: u32 = 5u;
// these which ports are in use. Of a run of links that lead to one piece on each side, only the first has one.
const LEFT_PORTS: u32 = 6u;
const TOP_PORTS: u32 = 7u;
// The period of its clocks: 0 if it has none, and 2 if they differ.
const PERIOD: u32 = 8u;
// As in netlist.wgsl. It is 0 after a change.
const NETLIST: u32 = 9u;

fn summary_word(square: u32, word: u32) -> u32 {
    return note_word(square * 32u + word, 1u);
}

fn summary(square: Square, word: u32) -> u32 {
    return select(0u, atomicLoad(&components[summary_word(square.index, word)]), square.is_inside);
}

fn ports_of(square: Square) -> vec4<u32> {
    let right = atomicLoad(&components[summary_word(square.index + 1u, LEFT_PORTS)]);
    let bottom = atomicLoad(&components[summary_word(square.index + tick.squares_across, TOP_PORTS)]);
    let has_neighbour = vec2(has_word_at(square.x + 32u, square.band), has_word_at(square.x, square.band + 1u));
    return vec4(summary(square, LEFT_PORTS), summary(square, TOP_PORTS), select(vec2(0u), vec2(right, bottom), has_neighbour));
}

fn all_squares() -> vec2<u32> {
    return vec2(tick.squares_across, tick.bands);
}

// That of the first of `rows`, which are no crossings.
fn part_in_word(place: vec2<u32>, rows: u32) -> u32 {
    return part_at(vec2(place.x, place.y * 32u + firstTrailingBit(rows)), false, all_squares());
}
