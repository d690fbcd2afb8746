// Labels the pieces of the tiles that have been rewired, by union-find over the runs of their columns. An
// invocation takes a column.

#import electricity/wiring

@resource var new_labels: texture_storage_2d<rgba32uint, write>;

// Numbered as labels are, so a piece that has a port has one for its root.
var<workgroup> pieces: array<atomic<u32>, PORTS + 2u * SQUARE_CELLS>;

struct Column {
    number: u32,
    // The first cell of each run of joined cells.
    starts: u32,
    crossings: u32,
    present: u32,
}

fn column_of(square: Square, number: u32) -> Column {
    let own = roles_at(vec2(square.x + number, square.band));
    let present = own.conductors | own.loads | own.sources;
    return Column(number, present & ~note(square, number, 0u), own.crossings, present);
}

fn node_of(column: Column, row: u32, along_row: bool) -> u32 {
    let is_apart = along_row && ((column.crossings >> row) & 1u) != 0u;
    return PORTS + column.number * 32u + select(firstLeadingBit(column.starts & (ALL >> (31u - row))), SQUARE_CELLS + row, is_apart);
}

fn reset_pieces(own: Column) {
    for (var rest = own.starts | own.crossings; rest != 0u; rest &= rest - 1u) {
        let node = PORTS + own.number * 32u + firstTrailingBit(rest);
        atomicStore(&pieces[node], 0u);
        atomicStore(&pieces[node + SQUARE_CELLS], 0u);
    }
    for (var port = own.number; port < PORTS; port += 32u) {
        atomicStore(&pieces[port], 0u);
    }
}

fn unite_pieces(square: Square, own: Column) {
    let left = column_of(square, max(own.number, 1u) - 1u);
    let joins = mask_at(square.x + own.number, square.band);
    let plain = joins & ~(own.crossings | left.crossings);
    let repeated = plain & (plain << 1u) & ~own.starts;
    let ports = ports_of(square);
    let ends = (ports.yw >> vec2(own.number)) & vec2(1u);
    let links = vec4(select(joins & ~repeated, ports.x, own.number == 0u), ends.x, select(0u, ports.z, own.number == 31u), ends.y << 31u);
    for (var rest = links; has_any(rest); rest = without_first(rest)) {
        let edge = first_edge(rest);
        let row = firstTrailingBit(rest[edge]);
        let port = edge * 32u + select(row, own.number, edge % 2u == 1u);
        unite_piece(node_of(own, row, edge % 2u == 0u), select(port, node_of(left, row, true), edge == 0u && own.number > 0u));
    }
}

fn write_labels(square: Square, own: Column) {
    let texels = select(4u, 8u, own.crossings != 0u) * u32(square.is_inside);
    for (var texel = 0u; texel < texels; texel += 1u) {
        let along_row = texel >= 4u;
        let top = texel % 4u * 8u;
        let starts = select(own.starts, ALL, along_row) >> top;
        var packed = vec4(0u);
        var rest = (select(own.present, own.crossings, along_row) >> top) & 0xffu;
        while rest != 0u {
            let first = rest & (0u - rest);
            let later = starts & (0u - 2u * first);
            let run = rest & ((later & (0u - later)) - 1u);
            let label = piece_root(node_of(own, top + firstTrailingBit(rest), along_row)) + 1u;
            let pairs = vec4(run) >> vec4(0u, 2u, 4u, 6u);
            packed |= label * ((pairs & vec4(1u)) | ((pairs & vec4(2u)) << vec4(15u)));
            rest ^= run;
        }
        textureStore(new_labels, label_texel(vec2(square.x + own.number, square.band * 32u + top), along_row, all_squares()), packed);
    }
}

@compute @workgroup_size(32)
fn label_pieces(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) number: u32) {
    let tile = list_item(workgroup, 1u, 0u);
    for (var half = 0u; half < 2u; half += 1u) {
        let square = square_of(tile, half);
        let own = column_of(square, number);
        reset_pieces(own);
        workgroupBarrier();
        unite_pieces(square, own);
        workgroupBarrier();
        write_labels(square, own);
        workgroupBarrier();
    }
}
