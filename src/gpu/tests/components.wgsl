// Uses connected components as a system would, with the occupied cells for a mask.

#import gpu/components/mask
#import gpu/components/pieces
#import gpu/planes

// For each cell, the totals of its component.
@resource var<storage, read_write> answers: array<Totals>;

fn take_masks(tile: u32, invocation: u32) {
    let square = square_of(tile, invocation % 2u);
    if !square.is_inside {
        return;
    }
    var mask: SquareMask;
    var present = 0u;
    for (var column = 0u; column < 32u; column += 1u) {
        let x = square.x + column;
        mask[column] = occupied(load_if(x < tick.width, word_index(x, square.band)));
        present |= mask[column];
    }
    set_mask(square, &mask, present != 0u);
}

// Of the first of `rows`.
fn cell_number(square: Square, column: u32, rows: u32) -> u32 {
    return (square.band * 32u + firstTrailingBit(rows)) * tick.width + square.x + column;
}

// The least and the greatest number of a cell, and either their count or a bit for each.
fn piece_totals(piece: Piece, is_sum: bool) -> Totals {
    var totals = NO_TOTALS;
    for (var rest = piece.columns; rest != 0u; rest &= rest - 1u) {
        let column = firstTrailingBit(rest);
        for (var rows = piece_rows(piece, column); rows != 0u; rows &= rows - 1u) {
            let cell = cell_number(piece.square, column, rows);
            let gathered = select(1u << (cell % 31u), 1u, is_sum);
            totals = combined(totals, Totals(cell, cell, gathered), is_sum);
        }
    }
    return totals;
}

fn write_answers(piece: Piece, totals: Totals) {
    for (var rest = piece.columns; rest != 0u; rest &= rest - 1u) {
        let column = firstTrailingBit(rest);
        for (var rows = piece_rows(piece, column); rows != 0u; rows &= rows - 1u) {
            answers[cell_number(piece.square, column, rows)] = totals;
        }
    }
}

// One dispatch adds to the totals, and a later one reads them.
fn total_components(tile: u32, invocation: u32) {
    let is_sum = call.sums != 0u;
    var piece = before_first_piece(square_of(tile, invocation % 2u), invocation);
    while next_piece(&piece) {
        let own = piece_totals(piece, is_sum);
        if is_whole_component(piece) {
            write_answers(piece, own);
        } else if call.reads != 0u {
            write_answers(piece, component_totals(piece));
        } else {
            add_to_component(piece, own, is_sum);
        }
    }
}
