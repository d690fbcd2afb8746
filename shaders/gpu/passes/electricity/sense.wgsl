// Marks the sources that sense something.

#import gpu/heat
#import gpu/neighbours
#import gpu/passes/electricity/wiring
#import gpu/passes/turn
#import gpu/sums

// Neighbouring `rows` are of one patch.
fn mark_rows(place: vec2<u32>, rows: u32) {
    for (var rest = run_starts(rows); rest != 0u; rest &= rest - 1u) {
        mark_part(part_in_word(place, rest));
    }
}

@compute @workgroup_size(2u * CHANGED_TILES)
fn sense(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(turn.list, workgroup, invocation);
    let count = tick.count;
    for (var columns = summary(square, SENSING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        let place = vec2(square.x + firstTrailingBit(columns), square.band);
        let cells = load(place.y * width + place.x);
        var rest = decoded(from_quad(roles[padded_index(place.x, place.y)])).sources;
        while rest != 0u {
            let slot = first_slot(cells, rest);
            let rows = rows_of(cells, slot) & rest;
            let entry = record(slot, ELECTRIC_PART);
            var sensing = select(0u, rows, count % max(entry.w, 1u) < entry.w / 2u);
            for (var edge = select(4u, 0u, entry.z != 0u); edge < 4u; edge += 1u) {
                let others = neighbours_across(cells, place, edge);
                sensing |= rows_in_set(others.cells, rows & others.inside & ~sensing, entry.z);
            }
            mark_rows(place, sensing);
            rest ^= rows;
        }
    }
}

// The planes are those of the temperatures.
@compute @workgroup_size(2u * CHANGED_TILES)
fn feel_warmth(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(turn.list, workgroup, invocation);
    for (var columns = summary(square, FEELING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        let place = vec2(square.x + firstTrailingBit(columns), square.band);
        let heat = load(place.y * width + place.x);
        let sensors = roles_at(place).feels_warmth;
        var sensing = 0u;
        for (var edge = 0u; edge < 4u; edge += 1u) {
            let others = neighbours_across(heat, place, edge);
            let other_sensors = facing(sensors, roles_at(place + step_across(edge)).feels_warmth, edge);
            sensing |= greater(flip_room(others.cells), flip_room(heat)) & sensors & others.inside & ~other_sensors;
        }
        for (; sensing != 0u; sensing &= sensing - 1u) {
            mark_part(part_in_word(place, sensing));
        }
    }
}
