// Finds the components of the ground and of cut bodies, and counts the children that they make. An
// invocation takes a block.

#import collapse/pieces
#import gpu/activity

// The solids of a word that may be held or become a body's on this tick.
fn judged_rows(top: vec2<i32>) -> u32 {
    let waiting = matter_at(top).waiting;
    var rows = select(0u, movable_rows(top) & ~waiting, bodies.fitted == 0u);
    for (var rest = waiting; rest != 0u; rest &= rest - 1u) {
        rows |= select(0u, rest & (0u - rest), part_of(first_of(rest, top)).kind == bodies.fitted);
    }
    return rows & ~holds_at(top, OWNED_PLANE);
}

fn reset_pieces(item: u32) {
    if item == NO_ITEM {
        return;
    }
    let cut = cut_of(item);
    var on_edges = vec4(0u);
    var most_pieces = 0u;
    var previous = 0u;
    for (var column = select(0u, 32u, cut.is_whole); column < 32u; column += 1u) {
        let top = column_top(cut, column);
        var rows = word_at(cut.block.shape, top);
        if cut.block.id == GROUND {
            if bodies.count == 0u && is_in_grid(top) {
                atomicStore(&holds0[index_at(top)][OWNED_PLANE], 0u);
            }
            rows = judged_rows(top);
            atomicStore(&shapes[word_of(cut.block.shape, top)], rows);
        }
        set_block_note(item, column, 0u);
        on_edges |= column_on_edges(column, rows);
        most_pieces += most_new_pieces(rows, previous);
        previous = rows;
    }
#for edge in range(4)
    set_block_note(item, EDGE_WORDS + {{ edge }}u, on_edges[{{ edge }}]);
#endfor
    set_block_note(item, PIECE_COUNT, most_pieces);
}

fn unite_pieces(item: u32) {
    if item == NO_ITEM {
        return;
    }
    let cut = cut_of(item);
    var piece = before_first_piece_of(cut, invocation_index);
    while next_piece(&piece) {
        let crossings = piece_crossings(piece);
        for (var rest = without_first(crossings); has_any(rest); rest = without_first(rest)) {
            unite_component(first_node_of(cut, crossings), first_node_of(cut, rest));
        }
    }
}

fn judge_pieces(item: u32) {
    if item == NO_ITEM || item < tick.room_for_blocks {
        return;
    }
    let cut = cut_of(item);
    var piece = before_first_piece_of(cut, invocation_index);
    while next_piece(&piece) {
        if !is_whole_component(piece) {
            atomicMax(&moves[root_of_piece(cut, piece)], own_verdict(cut, piece));
        }
    }
}

// It also notes what is held.
fn count_children(item: u32) {
    if item == NO_ITEM {
        return;
    }
    let cut = cut_of(item);
    var count = 0u;
    var piece = before_first_piece_of(cut, invocation_index);
    while next_piece(&piece) {
        let fate = fate_of(cut, piece);
        let held_columns = select(0u, piece.columns, fate.verdict == HELD);
        for (var rest = held_columns; rest != 0u; rest &= rest - 1u) {
            let top = column_top(cut, firstTrailingBit(rest));
            let rows = rows_of_piece(cut, piece, rest);
            if (rows & ~atomicOr(&holds0[index_at(top)][HELD_PLANE], rows)) != 0u {
                mark(tile_holding(top), STRAINED);
            }
        }
        if fate.verdict == HELD {
            mark(tile_holding(cut.block.own.low), GROUNDED);
        } else if cut.block.id == GROUND {
            atomicStore(&bodies.is_any_loose, 1u);
        }
        let is_first = fate.root == ALL || fate.root / BLOCK_NOTES == item;
        if is_first && (fate.verdict == 0u || fate.verdict == LOOSENED) {
            if fate.root != ALL {
                atomicStore(&moves[fate.root], RANKED + count);
            }
            count += 1u;
        }
    }
    set_block_note(item, CHILDREN, select(count, u32(cut.block.nth == 0u), cut.is_whole));
}
