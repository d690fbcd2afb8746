// Marks the sensors that have a warmer neighbour. Cells and temperatures do not fit one kernel's
// bindings together, so that takes two.

#import electricity/wiring
#import gpu/neighbours
#import gpu/sums
#import heat/planes

// Where `moves` has the sensors of a word that feel their neighbour across an edge.
fn felt_word(place: vec2<u32>, edge: u32) -> u32 {
    return 4u * padded_index(place.x, place.y) + edge;
}

// A sensor feels neither another sensor nor what conducts no heat.
fn find_felt(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    for (var columns = summary(square, FEELING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        let place = first_place(square, columns);
        let cells = load(word_index(place.x, place.y));
        let sensors = roles_at(place).feels_warmth;
        for (var edge = 0u; edge < 4u; edge += 1u) {
            let others = neighbours_across(cells, place, edge);
            let other_sensors = roles_at(place + step_across(edge)).feels_warmth;
            let unfelt = facing(sensors, other_sensors, edge) | rows_with(others.cells, INSULATES);
            atomicStore(&moves[felt_word(place, edge)], sensors & others.inside & ~unfelt);
        }
    }
}

// The planes are those of the temperatures.
fn feel_warmth(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    for (var columns = summary(square, FEELING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        let place = first_place(square, columns);
        let heat = load(word_index(place.x, place.y));
        var sensing = 0u;
        for (var edge = 0u; edge < 4u; edge += 1u) {
            let others = neighbours_across(heat, place, edge);
            let warmer = greater(flip_room(others.cells), flip_room(heat));
            sensing |= warmer & atomicLoad(&moves[felt_word(place, edge)]);
        }
        for (; sensing != 0u; sensing &= sensing - 1u) {
            mark_part(part_in_word(place, sensing));
        }
    }
}
