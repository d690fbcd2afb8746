// Takes one layer of the cells through their runs. No two share an intake or an outlet.

#import gpu/shared_layer
#import passages/runs

fn pass_cell(intake: vec2<u32>, outlet: vec2<u32>) {
    let bits = bits_at(intake.y / 32u * tick.width + intake.x, intake.y % 32u);
    var at = intake;
    for (var left = 2u; left > 0u; left -= 1u) {
        toggle(at.y / 32u * tick.width + at.x, at.y % 32u, bits);
        wake_around(at.x, at.x, at.y / 32u, select(0u, 1u << (at.y % 32u), call.is_first_layer != 0u));
        at = outlet;
    }
    if call.is_field != 0u && bits != 0u {
        note_fields(tile_of(outlet.x, outlet.y / 32u));
    }
}

// For each of `starts`, as bit planes: how many words further on its run ends. All rows go on together, in a loop
// with none inside it, since a run may be as long as the world.
fn lengths_from(place: vec2<u32>, starts: u32, edge: u32) -> array<vec4<u32>, 4> {
    var lengths: array<vec4<u32>, 4>;
    var waiting = starts;
    var at = place;
    for (var length = 0u; waiting != 0u && has_word_at(at.x, at.y); length += 1u) {
        let plan = from_quad(moves[padded_index(at.x, at.y)]);
        let ends = plan.z | plan.w;
        let before_an_end = select(ALL >> countLeadingZeros(ends), ALL << firstTrailingBit(ends), edge == 1u);
        let arrived = waiting & select(select(ALL, before_an_end, length == 0u), ends, edge % 2u == 0u || ends == 0u);
#for n in range(4)
        lengths[{{ n }}] |= ((vec4(length) >> (vec4(0u, 1u, 2u, 3u) + {{ 4 * n }}u)) & vec4(1u)) * arrived;
#endfor
        waiting ^= arrived;
        at += step_across(edge);
    }
    return lengths;
}

@compute @workgroup_size(BLOCK_WIDTH)
fn carry_through(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) column: u32) {
    let place = listed_word(workgroup, column);
    if !has_word_at(place.x, place.y) {
        return;
    }
    let edge = heading();
    let step = step_across(edge);
    let own = from_quad(moves[padded_index(place.x, place.y)]);
    let lengths = lengths_from(place, own.x | own.y, edge);
    for (var rest = own.x | own.y; rest != 0u; rest &= rest - 1u) {
        let row = firstTrailingBit(rest);
        var length = 0u;
#for n in range(4)
        length |= dot((lengths[{{ n }}] >> vec4(row)) & vec4(1u), vec4(1u, 2u, 4u, 8u)) << {{ 4 * n }}u;
#endfor
        let at = place + length * step;
        let plan = from_quad(moves[padded_index(at.x, at.y)]);
        let onward = select(ALL << row, ALL >> (31u - row), edge == 1u);
        let reached = (plan.z | plan.w) & select(1u << row, select(ALL, onward, length == 0u), step.x == 0u);
        let last = select(firstTrailingBit(reached), firstLeadingBit(reached), edge == 1u);
        if ((plan.w >> last) & ((own.x >> row) | (plan.z >> last)) & u32(reached != 0u)) != 0u {
            pass_cell(vec2(place.x, place.y * 32u + row) - step, vec2(at.x, at.y * 32u + last) + step);
        }
    }
}
