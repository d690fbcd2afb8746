// A square's *netlist* is what *tracing* its cells came to, written down so that later ticks need only replay it.
// It has a section for each step of the rule. A square is traced again whenever something near it has changed, and
// on every tick if it has too much for a netlist, a clock, or a load whose switching other passes can feel.

#import electricity/wiring
#import records/electric

// NETLIST_ENTRIES for each square.
@resource var netlists: texture_2d<u32>;
@resource var new_netlists: texture_storage_2d<rg32uint, write>;

// An entry is the address of a part, and
// - for sensing, a cell in or next to the square and the plane in which its two forms differ;
// - for supplying and for feeding loads, the address that it powers;
// - for switching, a run of cells and the planes in which their two forms differ.

// Every address has this bit. An entry lacks it if the source is inverted.
const UPRIGHT: u32 = OWN_PORTS * 32u;

// The summary has the end of each section in a byte, and this once they all hold.
const IS_LISTED: u32 = 1u << 31u;
const UNLISTED: u32 = NETLIST_ENTRIES - 1u;

// `offset` is from the cell above and to the left of the square. It senses while that cell's bit is `bit`, or
// whatever it is if that is 2.
fn sensing_entry(offset: vec2<u32>, plane: u32, bit: u32) -> u32 {
    return offset.x | (offset.y << 8u) | (plane << 16u) | (bit << 24u);
}

// `bit` is what the powered form has in the first of `planes`.
fn switching_entry(column: u32, rows: u32, planes: u32, bit: u32) -> u32 {
    return column | (firstTrailingBit(rows) << 5u) | (firstLeadingBit(rows) << 10u) | (bit << 15u) | (planes << 16u);
}

fn entry_texel(square: Square, position: u32) -> vec2<u32> {
    let index = square.index * NETLIST_ENTRIES + position;
    return vec2(index % WIRING_WIDTH, index / WIRING_WIDTH);
}

fn netlist_entry(square: Square, position: u32) -> vec2<u32> {
    return textureLoad(netlists, entry_texel(square, position), 0).xy;
}

// The start and the end of a section.
fn section_in(ends: u32, section: u32) -> vec2<u32> {
    return (vec2(ends << 8u, ends) >> vec2(8u * section)) & vec2(UNLISTED);
}

fn listed_section(square: Square, section: u32) -> vec2<u32> {
    let ends = summary(square, NETLIST);
    return select(vec2(0u), section_in(ends, section), ends >= IS_LISTED);
}

var<private> ends_so_far: u32;
var<private> next_position: u32;
var<private> last_entry: vec2<u32>;

// Gives the columns to trace, of those that a word of the summary names.
fn begin_section(square: Square, section: u32, columns: u32) -> u32 {
    ends_so_far = select(IS_LISTED, summary(square, NETLIST), square.is_inside);
    next_position = section_in(ends_so_far, section).x;
    return select(summary(square, columns), 0u, ends_so_far >= IS_LISTED);
}

// Thick parts give the same entry over and over.
fn append(square: Square, entry: vec2<u32>) {
    if next_position < UNLISTED && any(entry != last_entry) {
        textureStore(new_netlists, entry_texel(square, next_position), vec4(entry, 0u, 0u));
        next_position += 1u;
    }
    last_entry = entry;
}

fn give_up_if(cannot_be_listed: bool) {
    next_position = select(next_position, UNLISTED, cannot_be_listed);
}

fn end_section(square: Square, section: u32) {
    let ends = (ends_so_far & ~(ALL << (8u * section))) | (next_position << (8u * section));
    if ends_so_far < IS_LISTED {
        atomicStore(&components[summary_word(square.index, NETLIST)], ends | select(0u, IS_LISTED, section == SWITCHING && next_position < UNLISTED));
    }
}

// For a material that switches quietly.
fn other_form(record: ElectricRecord) -> u32 {
    return min(record.powered, record.unpowered);
}
