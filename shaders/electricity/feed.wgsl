// Traces the contacts between parts, and passes power over them: first from sources, and in a later
// dispatch from nets to consumers.

#import electricity/netlist

#if SUPPLYING
const SECTION: u32 = SUPPLIES;
const COLUMNS: u32 = SOURCE_COLUMNS;

// The sources of a word that touch something across an edge which they can power.
fn contact_rows(own: Roles, other: Roles, edge: u32) -> u32 {
    let conductors = facing(own.conductors, other.conductors, edge);
    let consumers = facing(own.consumers, other.consumers, edge);
    return own.sources & (conductors | (consumers & ~own.only_conductors));
}

fn contact_between(source: u32, touched: u32, own: Roles, row: u32) -> ContactEntry {
    return ContactEntry(source, touched, has_bit_at(own.inverted, row));
}
#else
const SECTION: u32 = FEEDING;
const COLUMNS: u32 = CONSUMER_COLUMNS;

// The consumers of a word that touch a conductor across an edge.
fn contact_rows(own: Roles, other: Roles, edge: u32) -> u32 {
    return own.consumers & facing(own.conductors, other.conductors, edge);
}

fn contact_between(consumer: u32, net: u32, own: Roles, row: u32) -> ContactEntry {
    return ContactEntry(net, consumer, false);
}
#endif

fn trace_contacts(writer: ptr<function, SectionWriter>, place: vec2<u32>) {
    let own = roles_at(place);
    for (var edge = 0u; edge < 4u; edge += 1u) {
        let other = roles_at(place + step_across(edge));
        for (var rows = contact_rows(own, other, edge); rows != 0u; rows &= rows - 1u) {
            let row = firstTrailingBit(rows);
            let neighbour = cell_in_word(place, row) + step_across(edge);
            let along_row = is_crossed_along_row(edge) && has_bit_at(other.crossings, row);
            let touched = part_at(neighbour, along_row, all_squares());
            let contact = contact_between(part_in_word(place, rows), touched, own, row);
            append(writer, pack_contact(contact));
            pass_power(contact);
        }
    }
}

fn feed(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    var writer = section_writer(square, SECTION);
    if !needs_tracing(writer) {
        return;
    }
    for (var columns = summary(square, COLUMNS); columns != 0u; columns &= columns - 1u) {
        trace_contacts(&writer, first_place(square, columns));
    }
    end_section(writer);
}
