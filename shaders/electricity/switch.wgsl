// Gives cells the forms that they have with power or without.

#import electricity/netlist
#import gpu/activity
#import gpu/bits
#import gpu/planes
#import gpu/traits
#import records/start

struct Switched {
    cells: Word,
    rows: u32,
    // Those that other passes can tell from what they were.
    felt: u32,
    // Those that take a temperature, and its four bits from `call.first_bit` on.
    reheated: u32,
    heat: vec4<u32>,
}

// `rows` are of `slot`.
fn powered_among(square: Square, place: vec2<u32>, rows: u32, slot: u32, record: ElectricRecord) -> u32 {
    let planes = (slot ^ other_form(record)) << SHADE_BITS;
    let powered_form = select(record.powered, slot, record.powered == UNCHANGED) << SHADE_BITS;
    var powered = 0u;
    for (var rest = run_starts(rows); rest != 0u; rest &= rest - 1u) {
        let run = runs_from(rest & (0u - rest), rows);
        let part = part_in_word(place, run);
        powered |= select(0u, run, is_marked(part));
#if not HEATING
        give_up_if(!record.is_quiet);
        append(square, vec2(part, switching_entry(place.x - square.x, run, planes, (powered_form >> firstTrailingBit(planes)) & 1u)));
#endif
    }
    return powered;
}

fn switched(square: Square, place: vec2<u32>) -> Switched {
    let cells = load(place.y * tick.width + place.x);
    var result = Switched(cells, 0u, 0u, 0u, vec4(0u));
    var rest = occupied(cells);
    while rest != 0u {
        let slot = first_slot(cells, rest);
        let same = rows_of(cells, slot) & rest;
        let record = electric_record(slot);
        let powered = powered_among(square, place, select(0u, same, record.switches), slot, record);
#for rows, form in [["powered", "record.powered"], ["same ^ powered", "record.unpowered"]]
        {
            let form = {{ form }};
            let rows = select({{ rows }}, 0u, form == UNCHANGED);
            result.cells = masked(with_slot(result.cells, form, rows), select(ALL, ~rows, form == 0u));
            result.rows |= rows;
            result.felt |= select(0u, rows, !record.is_quiet);
#if HEATING
            let start = start_record(select(form, 0u, form == UNCHANGED));
            let reheated = select(0u, rows, start.is_stated || form == 0u);
            result.reheated |= reheated;
            result.heat |= planes_filled_with(start.steps ^ ROOM, call.first_bit) & vec4(reheated);
#endif
        }
#endfor
        rest ^= same;
    }
    return result;
}

#if HEATING
@resource var<storage, read_write> field_layer: array<Quad>;

// Comes first, for each layer of the temperatures.
@compute @workgroup_size(2u * TILE_BATCH)
fn switch_heat(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    for (var columns = summary(square, REHEATING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        let place = vec2(square.x + firstTrailingBit(columns), square.band);
        let result = switched(square, place);
        let index = place.y * tick.width + place.x;
        field_layer[index] = to_quad((from_quad(field_layer[index]) & vec4(~result.reheated)) | result.heat);
    }
}
#else
@compute @workgroup_size(2u * TILE_BATCH)
fn switch_cells(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    var changed = 0u;
    var felt = vec2(0u);
    for (var columns = begin_section(square, SWITCHING, SWITCHING_COLUMNS); columns != 0u; columns &= columns - 1u) {
        let place = vec2(square.x + firstTrailingBit(columns), square.band);
        let result = switched(square, place);
        if result.rows != 0u {
            store(place.y * tick.width + place.x, result.cells);
        }
        changed |= result.rows;
        felt |= vec2(select(0u, columns & (0u - columns), result.felt != 0u), result.felt);
    }
    end_section(square, SWITCHING);
    if changed != 0u {
        mark(square.tile, SWITCHED);
        mark(square.tile, RESTLESS);
    }
    if felt.x != 0u {
        wake_around(square.x + firstTrailingBit(felt.x), square.x + firstLeadingBit(felt.x), square.band, felt.y);
        if (felt.x & summary(square, REHEATING_COLUMNS)) != 0u {
            note_fields(square.tile);
        }
    }
}
#endif
