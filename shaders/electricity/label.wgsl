// Labels the pieces of the tiles that have been rewired, by union-find over the runs of their
// columns. A workgroup takes a tile, square by square, and an invocation takes a column.

#import electricity/wiring

@resource var new_labels: texture_storage_2d<rgba32uint, write>;

// The nodes, for `piece_root` and `unite_piece`. They are in the order of labels, and a root is the
// first of its nodes. So a piece that has a port has one for its root.
var<workgroup> pieces: array<atomic<u32>, PORTS + 2u * SQUARE_CELLS>;

struct Column {
    // Within the square.
    number: u32,
    // The rows that have a part.
    present: u32,
    // The first cell of each run of joined cells.
    starts: u32,
    crossings: u32,
}

fn column_of(square: Square, number: u32) -> Column {
    let own = roles_at(vec2(square.x + number, square.band));
    let present = own.conductors | own.consumers | own.sources;
    let starts = present & ~note(square, number, UPWARD_JOINS_NOTE);
    return Column(number, present, starts, own.crossings);
}

fn node_of_cell(column: Column, row: u32) -> u32 {
    return PORTS + column.number * 32u + row;
}

// A cell goes by the first of its run. A crossing has a node of its own along its row.
fn node_of(column: Column, row: u32, along_row: bool) -> u32 {
    let first_of_run = firstLeadingBit(column.starts & (ALL >> (31u - row)));
    let is_apart = along_row && has_bit_at(column.crossings, row);
    return node_of_cell(column, select(first_of_run, SQUARE_CELLS + row, is_apart));
}

fn reset_pieces(own: Column) {
    for (var rest = own.starts | own.crossings; rest != 0u; rest &= rest - 1u) {
        let node = node_of_cell(own, firstTrailingBit(rest));
        atomicStore(&pieces[node], 0u);
        atomicStore(&pieces[node + SQUARE_CELLS], 0u);
    }
    for (var port = own.number; port < PORTS; port += 32u) {
        atomicStore(&pieces[port], 0u);
    }
}

// For each edge of a column, the rows to unite with what lies beyond: a port, or the column on the
// left. The column on the right sees to its own side.
fn links_of(square: Square, own: Column, left: Column) -> vec4<u32> {
    let joins = mask_at(square.x + own.number, square.band);
    let plain = joins & ~(own.crossings | left.crossings);
    // These join the same two runs as the row above does.
    let repeated = plain & (plain << 1u) & ~own.starts;
    let ports = ports_of(square);
    return vec4(
        select(joins & ~repeated, ports[LEFT_EDGE], own.number == 0u),
        u32(has_bit_at(ports[TOP_EDGE], own.number)),
        select(0u, ports[RIGHT_EDGE], own.number == 31u),
        u32(has_bit_at(ports[BOTTOM_EDGE], own.number)) << 31u,
    );
}

fn unite_pieces(square: Square, own: Column) {
    let left = column_of(square, max(own.number, 1u) - 1u);
    for (var rest = links_of(square, own, left); has_any(rest); rest = without_first(rest)) {
        let edge = first_edge(rest);
        let row = firstTrailingBit(rest[edge]);
        let along_row = is_crossed_along_row(edge);
        let port = port_on(edge, select(own.number, row, along_row));
        let stays_inside = edge == LEFT_EDGE && own.number > 0u;
        let beyond = select(port, node_of(left, row, true), stays_inside);
        unite_piece(node_of(own, row, along_row), beyond);
    }
}

// A texel with `label` in those of its eight rows that `rows` has. Each component has two rows.
fn texel_with(label: u32, rows: u32) -> vec4<u32> {
    let even_rows = (vec4(rows) >> vec4(0u, 2u, 4u, 6u)) & vec4(1u);
    let odd_rows = (vec4(rows) >> vec4(1u, 3u, 5u, 7u)) & vec4(1u);
    return label * (even_rows | (odd_rows << vec4(16u)));
}

// The labels of the eight rows from `top` on. A run needs its root found only once.
fn labels_from(own: Column, top: u32, along_row: bool) -> vec4<u32> {
    let starts = select(own.starts, ALL, along_row) >> top;
    var rest = extractBits(select(own.present, own.crossings, along_row), top, LABELS_PER_TEXEL);
    var texel = vec4(0u);
    while rest != 0u {
        let first = firstTrailingBit(rest);
        let later_starts = starts & (ALL << (first + 1u));
        let before_next_start = (later_starts - 1u) & ~later_starts;
        let run = rest & before_next_start;
        texel |= texel_with(1u + piece_root(node_of(own, top + first, along_row)), run);
        rest ^= run;
    }
    return texel;
}

fn write_labels(square: Square, own: Column, along_row: bool) {
    for (var top = 0u; top < 32u; top += LABELS_PER_TEXEL) {
        let cell = cell_in_word(vec2(square.x + own.number, square.band), top);
        let texel = label_texel(cell, along_row, all_squares());
        textureStore(new_labels, texel, labels_from(own, top, along_row));
    }
}

fn label_pieces(tile: u32, number: u32) {
    for (var half = 0u; half < 2u; half += 1u) {
        let square = square_of(tile, half);
        let own = column_of(square, number);
        reset_pieces(own);
        workgroupBarrier();
        unite_pieces(square, own);
        workgroupBarrier();
        if square.is_inside {
            write_labels(square, own, false);
            if own.crossings != 0u {
                write_labels(square, own, true);
            }
        }
        workgroupBarrier();
    }
}
