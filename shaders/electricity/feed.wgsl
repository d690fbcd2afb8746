// Passes power over the contacts between parts: first from sources, and in a later dispatch from nets to loads.

#import electricity/netlist

const SECTION: u32 = {{ "SUPPLIES" if SUPPLYING else "FEEDING" }};

@compute @workgroup_size(2u * TILE_BATCH)
fn feed(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    for (var columns = begin_section(square, SECTION, {{ "SOURCE_COLUMNS" if SUPPLYING else "LOAD_COLUMNS" }}); columns != 0u; columns &= columns - 1u) {
        let place = vec2(square.x + firstTrailingBit(columns), square.band);
        let own = roles_at(place);
        var contacts: vec4<u32>;
        var crossings: vec4<u32>;
#for edge in range(4)
        {
            let other = roles_at(place + step_across({{ edge }}));
            let conductors = facing(own.conductors, other.conductors, {{ edge }});
#if SUPPLYING
            contacts[{{ edge }}] = own.sources & (conductors | (facing(own.loads, other.loads, {{ edge }}) & ~own.only_conductors));
#else
            contacts[{{ edge }}] = own.loads & conductors;
#endif
            crossings[{{ edge }}] = {{ "0u" if edge % 2 else "other.crossings" }};
        }
#endfor
        for (; has_any(contacts); contacts = without_first(contacts)) {
            let edge = first_edge(contacts);
            let row = firstTrailingBit(contacts[edge]);
            let cell = vec2(place.x, place.y * 32u + row);
            let part = part_at(cell, false, all_squares());
            let other = part_at(cell + step_across(edge), ((crossings[edge] >> row) & 1u) != 0u, all_squares());
            let pair = {{ "vec2(part, other)" if SUPPLYING else "vec2(other, part)" }};
            let is_inverted = ((own.inverted >> row) & 1u) != 0u;
            append(square, vec2(pair.x ^ select(0u, UPRIGHT, is_inverted), pair.y));
            if is_marked(pair.x) != is_inverted {
                mark_part(pair.y);
            }
        }
    }
    end_section(square, SECTION);
}
