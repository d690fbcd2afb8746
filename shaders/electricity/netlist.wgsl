// A square's *netlist* is what *tracing* its cells came to, written down so that later ticks need
// only replay it. It has a section for each step of the rule:
//
//   SENSING     a SensingEntry for each thing that a source may sense
//   SUPPLIES    a ContactEntry for each place where a source touches what it powers
//   FEEDING     a ContactEntry for each place where a net touches a consumer
//   SWITCHING   a SwitchingEntry for each run of cells that has another form
//
// A square is traced again whenever something near it has changed. It is traced on every tick if it
// has too many entries, a clock, or a consumer whose switching other systems can feel.
//
// The word NETLIST of its summary has a byte for each section, with the position at which that
// ends. The top bit is IS_LISTED.

#import electricity/entries
#import electricity/wiring
#import records/electric

// NETLIST_ENTRIES for each square.
@resource var netlists: texture_2d<u32>;
@resource var new_netlists: texture_storage_2d<rg32uint, write>;

// All sections are written, and may be replayed.
const IS_LISTED: u32 = 1u << 31u;
// The position at which a section ends if the square cannot have a netlist. So do all later ones.
const UNLISTED: u32 = NETLIST_ENTRIES - 1u;

fn is_listed(ends: u32) -> bool {
    return (ends & IS_LISTED) != 0u;
}

fn section_end(ends: u32, section: u32) -> u32 {
    return ((ends & ~IS_LISTED) >> (8u * section)) & 0xffu;
}

// It is where the one before ends, or 0.
fn section_start(ends: u32, section: u32) -> u32 {
    return section_end(ends << 8u, section);
}

fn entry_texel(square: u32, position: u32) -> vec2<u32> {
    let index = square * NETLIST_ENTRIES + position;
    return vec2(index % WIRING_WIDTH, index / WIRING_WIDTH);
}

fn netlist_entry(square: Square, position: u32) -> PackedEntry {
    return textureLoad(netlists, entry_texel(square.index, position), 0).xy;
}

// Writes one section of a square's netlist.
struct SectionWriter {
    square: Square,
    section: u32,
    // The word NETLIST, as the earlier sections left it.
    ends: u32,
    position: u32,
    last_entry: PackedEntry,
}

fn section_writer(square: Square, section: u32) -> SectionWriter {
    let ends = summary(square, NETLIST);
    return SectionWriter(square, section, ends, section_start(ends, section), PackedEntry());
}

// A tile is listed for tracing if either of its squares needs it.
fn needs_tracing(writer: SectionWriter) -> bool {
    return writer.square.is_inside && !is_listed(writer.ends);
}

// Thick parts give the same entry over and over, so a repeat is left out.
fn append(writer: ptr<function, SectionWriter>, entry: PackedEntry) {
    let position = (*writer).position;
    if position < UNLISTED && any(entry != (*writer).last_entry) {
        let texel = entry_texel((*writer).square.index, position);
        textureStore(new_netlists, texel, vec4(entry, 0u, 0u));
        (*writer).position += 1u;
    }
    (*writer).last_entry = entry;
}

// Has the square traced on every tick.
fn give_up_listing(writer: ptr<function, SectionWriter>) {
    (*writer).position = UNLISTED;
}

fn end_section(writer: SectionWriter) {
    let shift = 8u * writer.section;
    let ends = (writer.ends & ~(ALL << shift)) | (writer.position << shift);
    let is_complete = writer.section == SWITCHING && writer.position < UNLISTED;
    set_summary(writer.square, NETLIST, ends | select(0u, IS_LISTED, is_complete));
}

// For a material that switches quietly. One of its two forms is UNCHANGED, which is above any slot.
fn other_form(record: ElectricRecord) -> u32 {
    return min(record.powered, record.unpowered);
}
