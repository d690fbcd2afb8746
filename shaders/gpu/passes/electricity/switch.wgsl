// Gives cells the forms that they have with power or without.

#import gpu/activity
#import gpu/bits
#import gpu/passes/electricity/netlist
#import gpu/passes/turn
#import gpu/planes
#import gpu/traits

struct Switched {
    cells: Word,
    rows: u32,
    // Those that other passes can tell from what they were.
    felt: u32,
    // Those that take a temperature, and the layer `turn.layer` of it.
    reheated: u32,
    heat: vec4<u32>,
}

// `rows` are of `slot`, whose record has `entry`.
fn powered_among(square: Square, place: vec2<u32>, rows: u32, slot: u32, entry: vec4<u32>) -> u32 {
    let planes = (slot ^ other_form(entry)) << SHADE_BITS;
    let powered_form = select(entry.y & 0xffffu, slot, (entry.y & 0xffffu) == UNCHANGED) << SHADE_BITS;
    var powered = 0u;
    for (var rest = run_starts(rows); rest != 0u; rest &= rest - 1u) {
        let run = runs_from(rest & (0u - rest), rows);
        let part = part_in_word(place, run);
        powered |= select(0u, run, is_marked(part));
#if not HEATING
        give_up_if((entry.x & QUIET) == 0u);
        append(square, vec2(part, switching_entry(place.x - square.x, run, planes, (powered_form >> firstTrailingBit(planes)) & 1u)));
#endif
    }
    return powered;
}

fn switched(square: Square, place: vec2<u32>) -> Switched {
    let cells = load(place.y * width + place.x);
    var result = Switched(cells, 0u, 0u, 0u, vec4(0u));
    var rest = occupied(cells);
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let same = rows_of(cells, slot) & rest;
        let entry = record(slot, ELECTRIC_PART);
        let powered = powered_among(square, place, select(same, 0u, (entry.x & SWITCHES) == 0u), slot, entry);
#for rows, form in [["powered", "entry.y & 0xffffu"], ["same ^ powered", "entry.y >> 16u"]]
        {
            let form = {{ form }};
            let rows = select({{ rows }}, 0u, form == UNCHANGED);
            result.cells = masked(with_slot(result.cells, form, rows), select(ALL, ~rows, form == 0u));
            result.rows |= rows;
            result.felt |= select(0u, rows, (entry.x & QUIET) == 0u);
#if HEATING
            let start = select(record(select(form, 0u, form == UNCHANGED), TRAITS_PART).w, ROOM | HAS_START, form == 0u);
            let reheated = select(rows, 0u, (start & HAS_START) == 0u);
            result.reheated |= reheated;
            result.heat |= planes_filled_with(start ^ ROOM, 4u * turn.layer) & vec4(reheated);
#endif
        }
#endfor
        rest ^= same;
    }
    return result;
}

#if HEATING
@resource var<storage, read_write> heat_layer: array<Quad>;

// Comes first, for each layer of the temperatures.
@compute @workgroup_size(2u * CHANGED_TILES)
fn switch_heat(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(turn.list, workgroup, invocation);
    for (var columns = summary(square, REHEATING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        let place = vec2(square.x + firstTrailingBit(columns), square.band);
        let result = switched(square, place);
        let index = place.y * width + place.x;
        heat_layer[index] = to_quad((from_quad(heat_layer[index]) & vec4(~result.reheated)) | result.heat);
    }
}
#else
@compute @workgroup_size(2u * CHANGED_TILES)
fn switch_cells(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(turn.list, workgroup, invocation);
    var changed = 0u;
    var felt = vec2(0u);
    for (var columns = begin_section(square, SWITCHING, SWITCHING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        let place = vec2(square.x + firstTrailingBit(columns), square.band);
        let result = switched(square, place);
        if result.rows != 0u {
            store(place.y * width + place.x, result.cells);
        }
        changed |= result.rows;
        felt |= vec2(select(0u, columns & (0u - columns), result.felt != 0u), result.felt);
    }
    end_section(square, SWITCHING);
    if changed != 0u {
        mark(square.tile, SWITCHED);
        mark(square.tile, OTHER_RESTLESS);
    }
    if felt.x != 0u {
        wake_around(square.x + firstTrailingBit(felt.x), square.x + firstLeadingBit(felt.x), square.band, felt.y);
        if (felt.x & summary(square, REHEATING_COLUMNS)) != 0u {
            note_heat(square.tile);
        }
    }
}
#endif
