// The entries of a netlist, and how each kind is packed into two words.
//
// Entries speak of planes, not of materials. While a netlist stands, a cell can only go to and fro
// between its two forms, and one bit tells those apart.

#import electricity/parts
#import gpu/tick

alias PackedEntry = vec2<u32>;

// A source senses while a cell next to it has one of its two forms.
//
//   first word    source
//   second word   bits 0-7 offset.x, 8-15 offset.y, 16-23 plane, 24 sensed_bit, 25 is_constant
struct SensingEntry {
    source: u32,
    // Of that cell, from the one above and to the left of the square.
    offset: vec2<u32>,
    // A plane in which the forms differ, and whether the sensed form has a 1 there.
    plane: u32,
    sensed_bit: bool,
    // The source senses whichever form the cell has, so the cell need not be looked at.
    is_constant: bool,
}

fn pack_sensing(entry: SensingEntry) -> PackedEntry {
    let cell = entry.offset.x | (entry.offset.y << 8u) | (entry.plane << 16u);
    let flags = (u32(entry.sensed_bit) << 24u) | (u32(entry.is_constant) << 25u);
    return PackedEntry(entry.source, cell | flags);
}

fn unpack_sensing(packed: PackedEntry) -> SensingEntry {
    var entry: SensingEntry;
    entry.source = packed.x;
    entry.offset = vec2(extractBits(packed.y, 0u, 8u), extractBits(packed.y, 8u, 8u));
    entry.plane = extractBits(packed.y, 16u, 8u);
    entry.sensed_bit = extractBits(packed.y, 24u, 1u) != 0u;
    entry.is_constant = extractBits(packed.y, 25u, 1u) != 0u;
    return entry;
}

// One part gives power to another that it touches.
//
//   first word    giver, less the bit UPRIGHT if is_inverted
//   second word   taker
struct ContactEntry {
    giver: u32,
    taker: u32,
    // The giver is a source that is on while it senses nothing.
    is_inverted: bool,
}

// Every address has this bit, since the states are the second half of a square's words in `parts`.
const UPRIGHT: u32 = OWN_PORTS * 32u;

fn pack_contact(entry: ContactEntry) -> PackedEntry {
    return PackedEntry(select(entry.giver, entry.giver & ~UPRIGHT, entry.is_inverted), entry.taker);
}

fn unpack_contact(packed: PackedEntry) -> ContactEntry {
    return ContactEntry(packed.x | UPRIGHT, packed.y, (packed.x & UPRIGHT) == 0u);
}

fn pass_power(contact: ContactEntry) {
    if is_marked(contact.giver) != contact.is_inverted {
        mark_part(contact.taker);
    }
}

// A run of cells in one column has one form while its part has power, and another while not.
//
//   first word    part
//   second word   bits 0-4 column, 5-9 top row, 10-14 bottom row, 15 powered_bit, 16-31 planes
struct SwitchingEntry {
    part: u32,
    // Within the square.
    column: u32,
    rows: u32,
    // A bit for each plane in which the forms differ, and whether the powered form has a 1 in the
    // first of those.
    planes: u32,
    powered_bit: bool,
}

fn pack_switching(entry: SwitchingEntry) -> PackedEntry {
    let top = firstTrailingBit(entry.rows);
    let bottom = firstLeadingBit(entry.rows);
    let run = entry.column | (top << 5u) | (bottom << 10u);
    let forms = (u32(entry.powered_bit) << 15u) | (entry.planes << 16u);
    return PackedEntry(entry.part, run | forms);
}

fn unpack_switching(packed: PackedEntry) -> SwitchingEntry {
    let top = extractBits(packed.y, 5u, 5u);
    let bottom = extractBits(packed.y, 10u, 5u);
    var entry: SwitchingEntry;
    entry.part = packed.x;
    entry.column = extractBits(packed.y, 0u, 5u);
    entry.rows = (ALL << top) & (ALL >> (31u - bottom));
    entry.powered_bit = extractBits(packed.y, 15u, 1u) != 0u;
    entry.planes = extractBits(packed.y, 16u, 16u);
    return entry;
}
