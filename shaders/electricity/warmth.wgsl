// Marks the sensors that have a warmer neighbour. Cells and temperatures do not fit one kernel's
// bindings together, so that takes two.

#import electricity/netlist
#import gpu/neighbours
#import gpu/sums
#import heat/planes

// Where `moves` has the sensors of a word that feel their neighbour across an edge.
fn felt_word(place: vec2<u32>, edge: u32) -> u32 {
    return 4u * padded_index(place.x, place.y) + edge;
}

@compute @workgroup_size(2u * TILE_BATCH)
fn find_felt(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    for (var columns = summary(square, FEELING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        let place = vec2(square.x + firstTrailingBit(columns), square.band);
        let cells = load(place.y * tick.width + place.x);
        let sensors = roles_at(place).feels_warmth;
        for (var edge = 0u; edge < 4u; edge += 1u) {
            let others = neighbours_across(cells, place, edge);
            let other_sensors = facing(sensors, roles_at(place + step_across(edge)).feels_warmth, edge);
            let felt = sensors & others.inside & ~other_sensors & ~rows_with(others.cells, INSULATES);
            atomicStore(&moves[felt_word(place, edge)], felt);
        }
    }
}

// The planes are those of the temperatures.
@compute @workgroup_size(2u * TILE_BATCH)
fn feel_warmth(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    for (var columns = summary(square, FEELING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        let place = vec2(square.x + firstTrailingBit(columns), square.band);
        let heat = load(place.y * tick.width + place.x);
        var sensing = 0u;
        for (var edge = 0u; edge < 4u; edge += 1u) {
            let others = neighbours_across(heat, place, edge);
            sensing |= greater(flip_room(others.cells), flip_room(heat)) & atomicLoad(&moves[felt_word(place, edge)]);
        }
        for (; sensing != 0u; sensing &= sensing - 1u) {
            mark_part(part_in_word(place, sensing));
        }
    }
}
