// Gives each child its bounds, and then its cells. An invocation takes a block of a parent.

#import collapse/pieces
#import gpu/activity

// The placement of the parent that a hosted piece joins. For any other, the frame is its own.
fn frame_for(fate: Fate) -> Placement {
    var host: Body;
    if is_hosted(fate.verdict) {
        host = bodies.slots[HOSTED + LAST_HOST - fate.verdict].records[bodies.old_half].body;
    }
    return placement_of(host);
}

fn bound_children(item: u32) {
    if item == NO_ITEM || bodies.is_reshaped == 0u {
        return;
    }
    let cut = cut_of(item);
    var rank = 0u;
    var piece = before_first_piece_of(cut, invocation_index);
    while next_piece(&piece) {
        let fate = fate_of(cut, piece);
        if fate.verdict == HELD {
            continue;
        }
        let child = child_of(cut, fate, &rank);
        let frame = frame_for(fate);
        var bounds = Bounds(vec2(1 << 30), vec2(-1 << 30));
        for (var rest = select(piece.columns, 0u, cut.is_whole); rest != 0u; rest &= rest - 1u) {
            let top = column_top(cut, firstTrailingBit(rest));
            var rows = rows_of_piece(cut, piece, rest);
            // Unless the frame is turned, the ends of a column are enough.
            let ends = (rows & (0u - rows)) | (rows & (1u << firstLeadingBit(rows)));
            for (rows = select(rows, ends, frame.angle == 0); rows != 0u; rows &= rows - 1u) {
                let cell = to_own(frame, first_of(rows, top));
                bounds = both(bounds, Bounds(cell, cell));
            }
        }
        if cut.is_whole {
            bounds = cut.block.own;
        }
        if child < tick.room_for_blocks {
#for axis in range(2)
            atomicMin(&bodies.slots[child].work.low[{{ axis }}], bounds.low[{{ axis }}]);
            atomicMax(&bodies.slots[child].work.high[{{ axis }}], bounds.high[{{ axis }}]);
#endfor
            if is_hosted(fate.verdict) {
                atomicStore(&bodies.slots[child].work.has_grown, 1u);
            } else {
                bodies.slots[child].work.parent = cut.block.id;
            }
        }
    }
}

// Adds the `rows` from `top` down, which are all within the size.
fn add_cells(shape: Shape, top: vec2<i32>, rows: u32) {
    let shift = u32(top.y) % 32u;
    let parts = vec2(rows << shift, (rows >> 1u) >> (31u - shift));
#for n in range(2)
    if parts[{{ n }}] != 0u {
        atomicOr(&shapes[word_of(shape, top + vec2(0, {{ 32 * n }}))], parts[{{ n }}]);
    }
#endfor
}

// A piece whose child has found no room is left as strays.
fn fill_children(item: u32) {
    if item == NO_ITEM || bodies.is_reshaped == 0u {
        return;
    }
    let cut = cut_of(item);
    var rank = 0u;
    var piece = before_first_piece_of(cut, invocation_index);
    while next_piece(&piece) {
        let fate = fate_of(cut, piece);
        if fate.verdict == HELD {
            continue;
        }
        let child = child_of(cut, fate, &rank);
        let has_room = child < bodies.count;
        let shape = shape_of(child);
        let low = low_corner_of(child);
        let frame = frame_for(fate);
        for (var rest = piece.columns; rest != 0u; rest &= rest - 1u) {
            let top = column_top(cut, firstTrailingBit(rest));
            var rows = rows_of_piece(cut, piece, rest);
            if cut.block.id == GROUND && rows != 0u {
                atomicAnd(&holds0[index_at(top)][HELD_PLANE], ~rows);
                atomicOr(&holds0[index_at(top)][OWNED_PLANE], select(0u, rows, has_room));
                let gives_up = !has_room && bodies.fitted != 0u;
                atomicOr(&holds0[index_at(top)][HELD_PLANE], select(0u, rows, gives_up));
                mark(tile_holding(top), STRAINED);
                if gives_up {
                    mark(tile_holding(top), GROUNDED);
                }
            }
            while rows != 0u {
                let cell = first_of(rows, top);
                let together = select(rows & (0u - rows), rows, has_room && frame.angle == 0);
                if has_room {
                    add_cells(shape, to_own(frame, cell) - low, together >> firstTrailingBit(rows));
                } else {
                    let at = to_world(cut.block.placed, cell);
                    atomicAnd(&holds0[index_at(at)][OWNED_PLANE], ~bit_of(at));
                    mark(tile_holding(at), STRAINED);
                    atomicStore(&bodies.has_strays, 1u);
                }
                rows ^= together;
            }
        }
    }
}
