// Uses connected bodies as a pass would, with the occupied cells for a mask.

#import gpu/bodies/mask
#import gpu/bodies/pieces
#import gpu/planes

// For each cell, the totals of its body.
@resource var<storage, read_write> answers: array<Totals>;

@compute @workgroup_size(2u * CHANGED_TILES)
fn take_masks(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(CHANGED_LIST, workgroup, invocation);
    var rows = 0u;
    for (var column = 0u; column < 32u; column += 1u) {
        new_mask[column] = occupied(load_if(has_word_at(square.x + column, square.band), word_index(square.x + column, square.band)));
        rows |= new_mask[column];
    }
    if square.is_inside {
        set_mask(square, rows != 0u);
    }
}

struct Turn {
    list: u32,
    // Bit 0 is clear to add to the totals, and set to read them. Bit 1 asks for a union and not a sum.
    stage: u32,
}

@resource var<uniform> turn: Turn;

fn cell_number(column: u32, rows: u32) -> u32 {
    return (own_square.band * 32u + firstTrailingBit(rows)) * width + own_square.x + column;
}

@compute @workgroup_size(2u * CHANGED_TILES)
fn total_bodies(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let reads = (turn.stage & 1u) != 0u;
    let sums = (turn.stage & 2u) == 0u;
    begin_pieces(listed_square(turn.list, workgroup, invocation));
    while next_piece() {
        var totals = NO_TOTALS;
        for (var rest = piece_columns; rest != 0u; rest &= rest - 1u) {
            for (var rows = piece_rows(firstTrailingBit(rest)); rows != 0u; rows &= rows - 1u) {
                let cell = cell_number(firstTrailingBit(rest), rows);
                totals = combined(totals, Totals(cell, cell, select(1u << (cell % 31u), 1u, sums)), sums);
            }
        }
        if !is_whole_body() && !reads {
            add_to_body(totals, sums);
        } else if !is_whole_body() {
            totals = body_totals();
        }
        for (var rest = select(0u, piece_columns, reads); rest != 0u; rest &= rest - 1u) {
            for (var rows = piece_rows(firstTrailingBit(rest)); rows != 0u; rows &= rows - 1u) {
                answers[cell_number(firstTrailingBit(rest), rows)] = totals;
            }
        }
    }
}
