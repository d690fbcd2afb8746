// What stands on a body, and how a body's totals name its source and its sink. The same as `Column` in
// src/cpu/pressure/levels.rs.

#import dice
#import gpu/components/pieces
#import pressure/cells

struct Column {
    level: i32,
    floating: u32,
    is_open: bool,
    // Another liquid lies on it that has not been counted.
    has_more: bool,
    // The base is bit 31 of these.
    above: Cells,
}

// One column of a band, and of the band above. Most of a surface needs nothing more than these.
struct Stack {
    upper: vec4<u32>,
    lower: vec4<u32>,
    confined: vec2<u32>,
}

fn stack_at(x: i32, band: u32) -> Stack {
    return Stack(packed_at(u32(x), band - 1u), packed_at(u32(x), band), vec2(mask_at(u32(x), band - 1u), mask_at(u32(x), band)));
}

// The 32 rows that end with `y`, which is in the lower word.
fn rows_up_to(upper: vec4<u32>, lower: vec4<u32>, y: i32) -> vec4<u32> {
    let row = u32(y) % 32u;
    return ((upper >> vec4(1u)) >> vec4(row)) | (lower << vec4(31u - row));
}

// Without what floats on it.
fn bare_column(stack: Stack, base: i32) -> Column {
    let cells = unpacked(rows_up_to(stack.upper, stack.lower, base));
    let confined = rows_up_to(stack.confined.xxxx, stack.confined.yyyy, base).x;
    let standing = min(countLeadingZeros(~cells.covered | (confined << 1u)), STREAM_HEIGHT);
    let has_more = has_row((cells.wet << 1u) & ~cells.covered, 31u - standing);
    return Column(base - i32(standing), 0u, has_row(cells.empty, 30u - standing), has_more, cells);
}

fn column_on(x: i32, base: i32) -> Column {
    var column = bare_column(stack_at(x, u32(base) / 32u), base);
    while column.has_more {
        let top = top_of(x, column.level - 1);
        let over = cells_from(x, top - 1);
        column.has_more = false;
        if is_surface(x, top) {
            let has_more = has_row(over.wet, 0u) && column.floating + 1u < MAX_FLOATING;
            column = Column(top, column.floating + 1u, has_row(over.empty, 0u), has_more, column.above);
        }
    }
    return column;
}

// A draw that all of this tick's picks share.
fn surface_shift() -> u32 {
    return draw(tick.key, 0u, 0u, SURFACE) >> 16u;
}

const_assert MAX_FLOATING < 4u && MAX_SIDE == 1u << 15u;

const UNSHUFFLE: u32 = 29459u;
const_assert SHUFFLE * UNSHUFFLE % MAX_SIDE == 1u;

fn height_key(x: i32, column: Column, shift: u32) -> u32 {
    return (u32(column.level) << 17u) | (((u32(x) * SHUFFLE + shift) % MAX_SIDE) << 2u) | column.floating;
}

fn level_of(key: u32) -> i32 {
    return i32(key >> 17u);
}

fn column_of(key: u32, shift: u32) -> i32 {
    return i32(((key >> 2u) - shift) * UNSHUFFLE % MAX_SIDE);
}

// The cell of the body that a key's column stands on.
fn base_of(key: u32, shift: u32) -> vec2<i32> {
    let x = column_of(key, shift);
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

// Those of the piece's columns that may have a top or an empty cell beside them.
fn outer_columns() -> u32 {
    let is_filled = piece_bound == 1u && all(own_edges == vec4(ALL));
    let sides = u32(facing_edges[LEFT_EDGE] != ALL) | (u32(facing_edges[RIGHT_EDGE] != ALL) << 31u);
    return select(piece_columns, ~facing_edges[TOP_EDGE] | sides, is_filled);
}

fn first_top(tops: u32) -> i32 {
    return i32(own_square.band * 32u + firstTrailingBit(tops));
}

fn column_totals(x: i32, column: Column, shift: u32) -> Totals {
    let key = height_key(x, column, shift);
    return Totals(key, select(0u, key, column.is_open), 0u);
}

// The least is the source's key, and the most the sink's, or 0 for none. There is a bit for the height of
// each passage under a roof.
fn piece_totals(columns: u32, shift: u32) -> Totals {
    var totals = NO_TOTALS;
    // The columns that need a longer look, which has a loop of its own so that the others do not pay for it.
    var layered = 0u;
    for (var rest = columns; rest != 0u; rest &= rest - 1u) {
        let x = i32(own_square.x + firstTrailingBit(rest));
        let stack = stack_at(x, own_square.band);
        let below = mask_at(u32(x), own_square.band + 1u);
        for (var tops = piece_tops(firstTrailingBit(rest)); tops != 0u; tops &= tops - 1u) {
            let column = bare_column(stack, first_top(tops));
            let bore = countTrailingZeros(~joined_rows(stack.confined.yyyy, vec4(below), firstTrailingBit(tops)).x);
            totals.gathered |= ((column.above.fixed >> 30u) & 1u) << min(bore, WIDE_BORE);
            layered |= u32(column.has_more) << firstTrailingBit(rest);
            if !column.has_more {
                totals = combined(totals, column_totals(x, column, shift), false);
            }
        }
    }
    for (; layered != 0u; layered &= layered - 1u) {
        let x = i32(own_square.x + firstTrailingBit(layered));
        for (var tops = piece_tops(firstTrailingBit(layered)); tops != 0u; tops &= tops - 1u) {
            totals = combined(totals, column_totals(x, column_on(x, first_top(tops)), shift), false);
        }
    }
    return totals;
}
