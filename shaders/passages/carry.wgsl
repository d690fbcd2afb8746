// Takes particles through the runs. No two runs share an intake or an outlet.

#import gpu/particles
#import passages/runs

// The inventory is not yet up to date, so any particle may carry something.
fn pass_cell(intake: vec2<u32>, outlet: vec2<u32>) {
    let particle = particle_at(intake, true);
    toggle_and_wake(intake, particle);
    toggle_and_wake(outlet, particle);
    if particle.y != 0u {
        note_fields(tile_at(outlet));
    }
}

// A number of 16 bits for each row of a word, as bit planes.
alias RunLengths = array<vec4<u32>, 4>;

// Four bits of a number from `first` on, one to a component.
fn four_bits(number: u32, first: u32) -> vec4<u32> {
    return (vec4(number >> first) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u);
}

// `rows` have no length yet.
fn with_length(lengths: RunLengths, rows: u32, length: u32) -> RunLengths {
    return RunLengths(
#for n in range(4)
        lengths[{{ n }}] | (rows * four_bits(length, {{ 4 * n }}u)),
#endfor
    );
}

fn length_in_row(lengths: RunLengths, row: u32) -> u32 {
    var length = 0u;
#for n in range(4)
    length |= dot((lengths[{{ n }}] >> vec4(row)) & vec4(1u), vec4(1u, 2u, 4u, 8u)) << {{ 4 * n }}u;
#endfor
    return length;
}

// The starting rows whose runs, unless they have ended already, end in a word that has `ends`.
fn rows_arriving(ends: u32, edge: u32, is_first_word: bool) -> u32 {
    let above_last_end = ALL >> countLeadingZeros(ends);
    let below_first_end = ALL << firstTrailingBit(ends);
    let before_an_end = select(above_last_end, below_first_end, edge == HEADING_UP);
    let in_column = select(ALL, before_an_end, is_first_word);
    return select(ends, in_column, is_up_or_down(edge) && ends != 0u);
}

// For each of `starts`, how many words further on its run ends. All rows go on together, in a loop
// with none inside it: a run may be as long as the world, and lavapipe cuts an invocation's loops
// short after 65,535 rounds in all.
fn lengths_from(place: vec2<u32>, starts: u32, edge: u32) -> RunLengths {
    var lengths: RunLengths;
    var waiting = starts;
    var at = place;
    for (var length = 0u; waiting != 0u && has_word_at(at.x, at.y); length += 1u) {
        let arrived = waiting & rows_arriving(run_plan_at(at).ends.rows, edge, length == 0u);
        lengths = with_length(lengths, arrived, length);
        waiting ^= arrived;
        at += step_across(edge);
    }
    return lengths;
}

// Which of `ends` is that of the run that starts in `row`, as a mask with one bit at most.
fn end_of_run(ends: u32, row: u32, edge: u32, is_first_word: bool) -> u32 {
    let onward = select(ALL << row, ALL >> (31u - row), edge == HEADING_UP);
    let in_column = select(ALL, onward, is_first_word);
    let in_line = ends & select(1u << row, in_column, is_up_or_down(edge));
    let nearest = select(firstTrailingBit(in_line), firstLeadingBit(in_line), edge == HEADING_UP);
    return in_line & (1u << (nearest % 32u));
}

fn carry_through(tile: u32, column: u32) {
    let place = word_in_tile(tile, column);
    if !has_word_at(place.x, place.y) {
        return;
    }
    let edge = heading();
    let step = step_across(edge);
    let starts = run_plan_at(place).starts;
    let lengths = lengths_from(place, starts.eager | starts.to_drop, edge);
    for (var rest = starts.eager | starts.to_drop; rest != 0u; rest &= rest - 1u) {
        let row = firstTrailingBit(rest);
        let length = length_in_row(lengths, row);
        let last_place = place + length * step;
        let ends = run_plan_at(last_place).ends;
        let end = end_of_run(ends.rows, row, edge, length == 0u);
        let is_eager = ((starts.eager >> row) & 1u) != 0u;
        if (end & select(ends.over_drop, ends.open, is_eager)) != 0u {
            let first = vec2(place.x, place.y * 32u + row);
            let last = vec2(last_place.x, last_place.y * 32u + firstTrailingBit(end));
            pass_cell(first - step, last + step);
        }
    }
}
