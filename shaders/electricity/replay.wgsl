// Does what the netlists say, for the squares that have one. `call.section` is the section.

#import electricity/netlist
#import gpu/activity

// The two forms of a cell differ in few planes, so those are read and written one by one.
#for n in range(LAYERS)
@resource var<storage, read_write> planes{{ n }}: array<atomic<u32>>;
#endfor

fn plane_word(index: u32, plane: u32) -> u32 {
    var rows = 0u;
#for n in range(LAYERS)
    if plane / 4u == {{ n }} {
        rows = atomicLoad(&planes{{ n }}[4u * index + plane % 4u]);
    }
#endfor
    return rows;
}

fn flip_rows(index: u32, plane: u32, rows: u32) {
#for n in range(LAYERS)
    if plane / 4u == {{ n }} {
        atomicXor(&planes{{ n }}[4u * index + plane % 4u], rows);
    }
#endfor
}

fn is_sensing(square: Square, entry: SensingEntry) -> bool {
    if entry.is_constant {
        return true;
    }
    let cell = vec2(square.x, square.band * 32u) + entry.offset - 1u;
    let rows = plane_word(word_index(cell.x, cell.y / 32u), entry.plane);
    return has_bit_at(rows, cell.y % 32u) == entry.sensed_bit;
}

fn replay_sensing(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    let ends = summary(square, NETLIST);
    if !is_listed(ends) {
        return;
    }
    let end = section_end(ends, call.section);
    for (var position = section_start(ends, call.section); position < end; position += 1u) {
        let entry = unpack_sensing(netlist_entry(square, position));
        if is_sensing(square, entry) {
            mark_part(entry.source);
        }
    }
}

fn replay_feeding(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    let ends = summary(square, NETLIST);
    if !is_listed(ends) {
        return;
    }
    let end = section_end(ends, call.section);
    for (var position = section_start(ends, call.section); position < end; position += 1u) {
        pass_power(unpack_contact(netlist_entry(square, position)));
    }
}

// Gives a run the form that goes with its part's state. Returns whether it had the other.
fn switch_run(square: Square, entry: SwitchingEntry) -> bool {
    let index = word_index(square.x + entry.column, square.band);
    let bit = (plane_word(index, firstTrailingBit(entry.planes)) & entry.rows) != 0u;
    let has_powered_form = bit == entry.powered_bit;
    if has_powered_form == is_marked(entry.part) {
        return false;
    }
    for (var planes = entry.planes; planes != 0u; planes &= planes - 1u) {
        flip_rows(index, firstTrailingBit(planes), entry.rows);
    }
    return true;
}

fn replay_switching(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    let ends = summary(square, NETLIST);
    if !is_listed(ends) {
        return;
    }
    var has_switched = false;
    let end = section_end(ends, call.section);
    for (var position = section_start(ends, call.section); position < end; position += 1u) {
        if switch_run(square, unpack_switching(netlist_entry(square, position))) {
            has_switched = true;
        }
    }
    if has_switched {
        mark(square.tile, SWITCHED);
        mark(square.tile, RESTLESS);
    }
}
