// Takes one layer of the cells through their runs. No two share an intake or an outlet.

#import gpu/passes/passage/runs
#import gpu/shared_layer

fn pass_cell(intake: vec2<u32>, outlet: vec2<u32>) {
    let bits = bits_at(intake.y / 32u * width + intake.x, intake.y % 32u);
    var at = intake;
    for (var left = 2u; left > 0u; left -= 1u) {
        toggle(at.y / 32u * width + at.x, at.y % 32u, bits);
        wake_around(at.x, at.x, at.y / 32u, select(0u, 1u << (at.y % 32u), turn.layer == 0u));
        at = outlet;
    }
    if turn.layer >= 4u && bits != 0u {
        note_heat(tile_of(outlet.x, outlet.y / 32u));
    }
}

// All rows that have a run to follow go on together, a word at a time. Up or down, only one run leaves a word.
@compute @workgroup_size(BLOCK_WIDTH)
fn carry_through(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = listed_word(workgroup, column);
    if !has_word_at(place.x, place.y) {
        return;
    }
    let edge = heading();
    let step = step_across(edge);
    let own = from_quad(moves[padded_index(place.x, place.y)]);
    var waiting = own.x | own.y;
    for (var at = place; waiting != 0u && has_word_at(at.x, at.y); at += step) {
        let plan = from_quad(moves[padded_index(at.x, at.y)]);
        let ends = plan.z | plan.w;
        for (var rest = waiting & select(ends, ALL, step.x == 0u); rest != 0u; rest &= rest - 1u) {
            let row = firstTrailingBit(rest);
            let onward = select(ALL << row, ALL >> (31u - row), edge == 1u);
            let reached = ends & select(1u << row, select(ALL, onward, at.y == place.y), step.x == 0u);
            let last = select(firstTrailingBit(reached), firstLeadingBit(reached), edge == 1u);
            let goes = (plan.w >> last) & ((own.x >> row) | (plan.z >> last)) & u32(reached != 0u);
            if goes != 0u {
                pass_cell(vec2(place.x, place.y * 32u + row) - step, vec2(at.x, at.y * 32u + last) + step);
            }
            waiting ^= u32(reached != 0u) << row;
        }
    }
}
