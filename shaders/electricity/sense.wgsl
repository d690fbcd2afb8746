// Marks the sources that sense something.

#import electricity/netlist
#import gpu/bits
#import gpu/neighbours

// `rows` are of one source, whose set is at `members`.
fn sense_across(square: Square, place: vec2<u32>, rows: u32, others: Word, edge: u32, members: u32) {
    var rest = rows;
    while rest != 0u {
        let slot = first_slot(others, rest);
        let same = rows_of(others, slot) & rest;
        let record = electric_record(slot);
        let twin = select(slot, other_form(record), record.is_quiet);
        let is_sensed = vec2(is_in_set(slot, members), is_in_set(twin, members));
        let plane = firstTrailingBit((slot ^ twin) | (1u << 13u));
        let bit = select((select(twin, slot, is_sensed.x) >> plane) & 1u, 2u, all(is_sensed));
        for (var starts = select(0u, run_starts(same), any(is_sensed)); starts != 0u; starts &= starts - 1u) {
            let part = part_in_word(place, starts);
            let offset = vec2(place.x - square.x, firstTrailingBit(starts)) + 1u + step_across(edge);
            append(square, vec2(part, sensing_entry(select(offset, vec2(1u), bit == 2u), SHADE_BITS + plane, bit)));
            if is_sensed.x {
                mark_part(part);
            }
        }
        rest ^= same;
    }
}

@compute @workgroup_size(2u * TILE_BATCH)
fn sense(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    let count = tick.count;
    for (var columns = begin_section(square, SENSING, SENSING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        let place = vec2(square.x + firstTrailingBit(columns), square.band);
        let cells = load(place.y * tick.width + place.x);
        var rest = roles_at(place).sources;
        while rest != 0u {
            let slot = first_slot(cells, rest);
            let rows = rows_of(cells, slot) & rest;
            let record = electric_record(slot);
            give_up_if(record.period != 0u);
            for (var starts = select(0u, run_starts(rows), count % max(record.period, 1u) < record.period / 2u); starts != 0u; starts &= starts - 1u) {
                mark_part(part_in_word(place, starts));
            }
            for (var edge = select(4u, 0u, record.sensed != 0u); edge < 4u; edge += 1u) {
                let others = neighbours_across(cells, place, edge);
                sense_across(square, place, rows & others.inside, others.cells, edge, record.sensed);
            }
            rest ^= rows;
        }
    }
    end_section(square, SENSING);
}
