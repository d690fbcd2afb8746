// Does what the netlists say.

#import electricity/netlist
#import gpu/activity

// Two forms of a cell differ in few planes, so those are taken one by one.
#for n in range(LAYERS)
@resource var<storage, read_write> planes{{ n }}: array<atomic<u32>>;
#endfor

fn plane_word(index: u32, plane: u32) -> u32 {
    var rows = 0u;
#for n in range(LAYERS)
    if plane / 4u == {{ n }} {
        rows = atomicLoad(&planes{{ n }}[4u * index + plane % 4u]);
    }
#endfor
    return rows;
}

fn flip_rows(index: u32, plane: u32, rows: u32) {
#for n in range(LAYERS)
    if plane / 4u == {{ n }} {
        atomicXor(&planes{{ n }}[4u * index + plane % 4u], rows);
    }
#endfor
}

@compute @workgroup_size(2u * TILE_BATCH)
fn replay_sensing(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    let section = listed_section(square, call.section);
    for (var position = section.x; position < section.y; position += 1u) {
        let entry = netlist_entry(square, position);
        let bytes = (vec4(entry.y) >> vec4(0u, 8u, 16u, 24u)) & vec4(0xffu);
        let cell = vec2(square.x, square.band * 32u) + bytes.xy - 1u;
        if (((plane_word(cell.y / 32u * tick.width + cell.x, bytes.z) >> (cell.y % 32u)) & 1u) ^ bytes.w) != 1u {
            mark_part(entry.x);
        }
    }
}

@compute @workgroup_size(2u * TILE_BATCH)
fn replay_feeding(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    let section = listed_section(square, call.section);
    for (var position = section.x; position < section.y; position += 1u) {
        let entry = netlist_entry(square, position);
        if is_marked(entry.x | UPRIGHT) == ((entry.x & UPRIGHT) != 0u) {
            mark_part(entry.y);
        }
    }
}

@compute @workgroup_size(2u * TILE_BATCH)
fn replay_switching(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    let section = listed_section(square, call.section);
    var changed = 0u;
    for (var position = section.x; position < section.y; position += 1u) {
        let entry = netlist_entry(square, position);
        let index = square.band * tick.width + square.x + entry.y % 32u;
        let rows = (ALL << (entry.y / 32u % 32u)) & (ALL >> (31u - entry.y / 1024u % 32u));
        let has_bit = (plane_word(index, firstTrailingBit(entry.y >> 16u)) & rows) != 0u;
        let is_powered_form = has_bit == (((entry.y >> 15u) & 1u) != 0u);
        var planes = select(entry.y >> 16u, 0u, is_powered_form == is_marked(entry.x));
        changed |= planes;
        for (; planes != 0u; planes &= planes - 1u) {
            flip_rows(index, firstTrailingBit(planes), rows);
        }
    }
    if changed != 0u {
        mark(square.tile, SWITCHED);
        mark(square.tile, RESTLESS);
    }
}
