// Traces what sources sense of materials and of time, and marks those that sense something now.

#import electricity/netlist
#import gpu/bits
#import gpu/neighbours

// `rows` are of one kind of source, which senses the set `sensed`. `others` are their neighbours
// across `edge`.
fn sense_across(
    writer: ptr<function, SectionWriter>,
    place: vec2<u32>,
    rows: u32,
    others: Neighbours,
    edge: u32,
    sensed: u32,
) {
    let column = place.x - (*writer).square.x;
    var rest = rows & others.inside;
    while rest != 0u {
        let slot = first_slot(others.cells, rest);
        let same = rows_of(others.cells, slot) & rest;
        rest ^= same;

        // A neighbour that switches quietly may take its other form while the netlist stands.
        let record = electric_record(slot);
        let twin = select(slot, other_form(record), record.is_quiet);
        let senses_now = is_in_set(slot, sensed);
        let senses_twin = is_in_set(twin, sensed);
        if senses_now || senses_twin {
            for (var starts = run_starts(same); starts != 0u; starts &= starts - 1u) {
                var entry: SensingEntry;
                entry.source = part_in_word(place, starts);
                entry.is_constant = senses_now && senses_twin;
                if !entry.is_constant {
                    let telling_bit = firstTrailingBit(slot ^ twin);
                    entry.offset = vec2(column, firstTrailingBit(starts)) + step_across(edge) + 1u;
                    entry.plane = SHADE_BITS + telling_bit;
                    entry.sensed_bit = has_bit_at(select(twin, slot, senses_now), telling_bit);
                }
                append(writer, pack_sensing(entry));
                if senses_now {
                    mark_part(entry.source);
                }
            }
        }
    }
}

// `rows` are clocks of one period, which sense its first half.
fn sense_time(place: vec2<u32>, rows: u32, period: u32) {
    if tick.count % period < period / 2u {
        for (var starts = run_starts(rows); starts != 0u; starts &= starts - 1u) {
            mark_part(part_in_word(place, starts));
        }
    }
}

fn sense_in_word(writer: ptr<function, SectionWriter>, place: vec2<u32>) {
    let cells = load(word_index(place.x, place.y));
    var rest = roles_at(place).sources;
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let rows = rows_of(cells, slot) & rest;
        rest ^= rows;

        let record = electric_record(slot);
        if record.period != 0u {
            give_up_listing(writer);
            sense_time(place, rows, record.period);
        }
        if record.sensed != 0u {
            for (var edge = 0u; edge < 4u; edge += 1u) {
                let others = neighbours_across(cells, place, edge);
                sense_across(writer, place, rows, others, edge, record.sensed);
            }
        }
    }
}

fn sense(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    var writer = section_writer(square, SENSING);
    if !needs_tracing(writer) {
        return;
    }
    for (var columns = summary(square, SENSING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        sense_in_word(&writer, first_place(square, columns));
    }
    end_section(writer);
}
