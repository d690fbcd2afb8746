// What stands on a body, and how a body's totals name its source and its sink. The same as `Column` in
// src/cpu/pressure/levels.rs.

#import dice
#import gpu/bodies/pieces
#import gpu/passes/pressure/cells

struct Column {
    level: i32,
    floating: u32,
    is_open: bool,
    // These speak of the 31 rows above the base, which is bit 31.
    above: Cells,
}

fn column_on(x: i32, base: i32) -> Column {
    let cells = cells_from(x, base - 31);
    let standing = min(countLeadingZeros(~cells.covered | (confined_from(x, base - 31) << 1u)), STREAM_HEIGHT);
    var column = Column(base - i32(standing), 0u, has_row(cells.empty, 30u - standing), cells);
    var floats = has_row((cells.wet << 1u) & ~cells.covered, 31u - standing);
    while floats {
        let top = top_of(x, column.level - 1);
        let over = cells_from(x, top - 1);
        floats = is_surface(x, top);
        if floats {
            column = Column(top, column.floating + 1u, has_row(over.empty, 0u), cells);
            floats = has_row(over.wet, 0u) && column.floating < MAX_FLOATING;
        }
    }
    return column;
}

// A draw that all of this tick's picks share.
fn surface_shift() -> u32 {
    return draw(tick.key, 0u, 0u, SURFACE) >> 16u;
}

const_assert MAX_FLOATING < 4u;

fn height_key(x: i32, column: Column, shift: u32) -> u32 {
    return (u32(column.level) << 17u) | (((u32(x) + shift) % width) << 2u) | column.floating;
}

fn level_of(key: u32) -> i32 {
    return i32(key >> 17u);
}

// The cell of the body that a key's column stands on.
fn base_of(key: u32, shift: u32) -> vec2<i32> {
    let x = i32(((key >> 2u) % MAX_SIDE + width - shift % width) % width);
    var y = level_of(key);
    for (var layer = 0u; layer < key % 4u; layer += 1u) {
        y = nearest_top(x, y + 1, false);
    }
    return vec2(x, y + i32(firstTrailingBit(confined_from(x, y))));
}

// The cells of the piece in one column that have none of the body on top.
fn piece_tops(column: u32) -> u32 {
    let rows = piece_rows(column);
    return rows & ~((rows << 1u) | ((facing_edges[TOP_EDGE] >> column) & 1u));
}

// The least is the source's key, and the most the sink's, or 0 for none. There is a bit for the height of
// each passage under a roof.
fn piece_totals(columns: u32, shift: u32) -> Totals {
    var totals = NO_TOTALS;
    for (var rest = columns; rest != 0u; rest &= rest - 1u) {
        let x = i32(own_square.x + firstTrailingBit(rest));
        for (var tops = piece_tops(firstTrailingBit(rest)); tops != 0u; tops &= tops - 1u) {
            let y = i32(own_square.band * 32u + firstTrailingBit(tops));
            let column = column_on(x, y);
            let key = height_key(x, column, shift);
            let bore = min(countTrailingZeros(~confined_from(x, y)), WIDE_BORE);
            totals = combined(totals, Totals(key, select(0u, key, column.is_open), ((column.above.fixed >> 30u) & 1u) << bore, 0u));
        }
    }
    return totals;
}
