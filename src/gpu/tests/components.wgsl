// Uses connected bodies as a pass would, with the occupied cells for a mask.

#import gpu/components/mask
#import gpu/components/pieces
#import gpu/planes

// For each cell, the totals of its body.
@resource var<storage, read_write> answers: array<Totals>;

@compute @workgroup_size(2u * TILE_BATCH)
fn take_masks(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let square = listed_square(workgroup, invocation);
    var rows = 0u;
    for (var column = 0u; column < 32u; column += 1u) {
        new_mask[column] = occupied(load_if(has_word_at(square.x + column, square.band), word_index(square.x + column, square.band)));
        rows |= new_mask[column];
    }
    if square.is_inside {
        set_mask(square, rows != 0u);
    }
}

fn cell_number(column: u32, rows: u32) -> u32 {
    return (own_square.band * 32u + firstTrailingBit(rows)) * tick.width + own_square.x + column;
}

@compute @workgroup_size(2u * TILE_BATCH)
fn total_components(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) invocation: u32) {
    let reads = call.reads != 0u;
    let sums = call.sums != 0u;
    begin_pieces(listed_square(workgroup, invocation));
    while next_piece() {
        var totals = NO_TOTALS;
        for (var rest = piece_columns; rest != 0u; rest &= rest - 1u) {
            for (var rows = piece_rows(firstTrailingBit(rest)); rows != 0u; rows &= rows - 1u) {
                let cell = cell_number(firstTrailingBit(rest), rows);
                totals = combined(totals, Totals(cell, cell, select(1u << (cell % 31u), 1u, sums)), sums);
            }
        }
        if !is_whole_component() && !reads {
            add_to_component(totals, sums);
        } else if !is_whole_component() {
            totals = component_totals();
        }
        for (var rest = select(0u, piece_columns, reads); rest != 0u; rest &= rest - 1u) {
            for (var rows = piece_rows(firstTrailingBit(rest)); rows != 0u; rows &= rows - 1u) {
                answers[cell_number(firstTrailingBit(rest), rows)] = totals;
            }
        }
    }
}
