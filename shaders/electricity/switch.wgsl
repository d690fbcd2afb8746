// Gives the cells of traced squares the forms that they have with power or without. A form may have
// a temperature of its own. That is set first, while the cells still show which are to change.

#import electricity/netlist
#import gpu/activity
#import gpu/bits
#import gpu/planes
#import gpu/traits
#import records/start

// The run of `rows` that begins at the first of `starts`. It is all of one part.
fn run_at_first(starts: u32, rows: u32) -> u32 {
    return runs_from(starts & (0u - starts), rows);
}

#if HEATING
// Some layers of the temperatures, from bit `call.first_bit` on.
@resource var<storage, read_write> field_layers: array<Quad>;

fn powered_among(place: vec2<u32>, rows: u32) -> u32 {
    var powered = 0u;
    for (var starts = run_starts(rows); starts != 0u; starts &= starts - 1u) {
        let run = run_at_first(starts, rows);
        powered |= select(0u, run, is_marked(part_in_word(place, run)));
    }
    return powered;
}

// Gives `rows` the temperature that `form` starts at, if it states one.
fn reheat(index: u32, form: u32, rows: u32) {
    let start = start_record(select(form, 0u, form == UNCHANGED));
    let is_empty = form == 0u;
    if rows == 0u || form == UNCHANGED || !(start.is_stated || is_empty) {
        return;
    }
    var first_bit = call.first_bit;
    for (var word = index; word < arrayLength(&field_layers); word += tick.layer_words) {
        let fresh = planes_filled_with(start.steps ^ ROOM, first_bit) & vec4(rows);
        field_layers[word] = to_quad((from_quad(field_layers[word]) & vec4(~rows)) | fresh);
        first_bit += 4u;
    }
}

fn reheat_word(place: vec2<u32>) {
    let index = word_index(place.x, place.y);
    let cells = load(index);
    var rest = occupied(cells);
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        rest ^= rows;

        let record = electric_record(slot);
        if record.switches {
            let powered = powered_among(place, rows);
            reheat(index, record.powered, powered);
            reheat(index, record.unpowered, rows ^ powered);
        }
    }
}

fn switch_heat(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    for (var columns = summary(square, REHEATING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        reheat_word(first_place(square, columns));
    }
}
#else
// Lists the runs of `rows`, which are of `slot`. Returns the rows that have power.
fn trace_runs(
    writer: ptr<function, SectionWriter>,
    place: vec2<u32>,
    rows: u32,
    slot: u32,
    record: ElectricRecord,
) -> u32 {
    if !record.is_quiet {
        give_up_listing(writer);
    }
    let column = place.x - (*writer).square.x;
    let planes = (slot ^ other_form(record)) << SHADE_BITS;
    let powered_form = select(record.powered, slot, record.powered == UNCHANGED);
    let powered_bit = has_bit_at(powered_form << SHADE_BITS, firstTrailingBit(planes));
    var powered = 0u;
    for (var starts = run_starts(rows); starts != 0u; starts &= starts - 1u) {
        let run = run_at_first(starts, rows);
        let part = part_in_word(place, run);
        append(writer, pack_switching(SwitchingEntry(part, column, run, planes, powered_bit)));
        powered |= select(0u, run, is_marked(part));
    }
    return powered;
}

// Particles keep their shades, and an empty cell has none.
fn with_form(cells: Word, form: u32, rows: u32) -> Word {
    let emptied = select(0u, rows, form == 0u);
    return masked(with_slot(cells, form, rows), ~emptied);
}

struct SwitchedRows {
    changed: u32,
    // Those that other systems can tell from what they were.
    felt: u32,
}

fn switch_word(writer: ptr<function, SectionWriter>, place: vec2<u32>) -> SwitchedRows {
    let index = word_index(place.x, place.y);
    var cells = load(index);
    var switched: SwitchedRows;
    var rest = occupied(cells);
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        rest ^= rows;

        let record = electric_record(slot);
        if record.switches {
            let powered = trace_runs(writer, place, rows, slot, record);
            let going_on = select(powered, 0u, record.powered == UNCHANGED);
            let going_off = select(rows ^ powered, 0u, record.unpowered == UNCHANGED);
            cells = with_form(cells, record.powered, going_on);
            cells = with_form(cells, record.unpowered, going_off);
            switched.changed |= going_on | going_off;
            switched.felt |= select(going_on | going_off, 0u, record.is_quiet);
        }
    }
    if switched.changed != 0u {
        store(index, cells);
    }
    return switched;
}

fn switch_cells(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    var writer = section_writer(square, SWITCHING);
    if !needs_tracing(writer) {
        return;
    }
    var changed_rows = 0u;
    var felt_rows = 0u;
    var felt_columns = 0u;
    for (var columns = summary(square, SWITCHING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        let switched = switch_word(&writer, first_place(square, columns));
        changed_rows |= switched.changed;
        felt_rows |= switched.felt;
        felt_columns |= u32(switched.felt != 0u) << firstTrailingBit(columns);
    }
    end_section(writer);

    if changed_rows != 0u {
        mark(square.tile, SWITCHED);
        mark(square.tile, RESTLESS);
    }
    if felt_columns != 0u {
        let first = square.x + firstTrailingBit(felt_columns);
        let last = square.x + firstLeadingBit(felt_columns);
        wake_around(first, last, square.band, felt_rows);
        if (felt_columns & summary(square, REHEATING_COLUMNS)) != 0u {
            note_fields(square.tile);
        }
    }
}
#endif
