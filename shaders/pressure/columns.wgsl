// What stands on a cell of a lake, its *base*. The same as `Column` in
// src/systems/pressure/cpu/columns.rs.

#import pressure/cells

// The bit of the base, in masks of the 32 rows that end with it.
const BASE_ROW: u32 = 31u;

struct Column {
    // The row of its highest cell that counts.
    level: i32,
    // How many other liquids float on it.
    floating: u32,
    // The cell above its level is empty.
    is_open: bool,
    // Another liquid lies on it that has not been counted.
    has_more: bool,
    // The height of what stands on it, if that is more than counts and has an empty cell on top.
    pile: u32,
    // The 32 rows that end with the base.
    above: Cells,
}

// One column of a band, and of the band above. Most of a surface needs nothing more than these.
struct Stack {
    upper: PackedCells,
    lower: PackedCells,
    upper_confined: u32,
    lower_confined: u32,
}

fn stack_at(x: u32, band: u32) -> Stack {
    let upper = band - 1u;
    return Stack(packed_at(x, upper), packed_at(x, band), mask_at(x, upper), mask_at(x, band));
}

// The 32 rows that end with `y`, which is in the lower word.
fn rows_up_to(upper: vec4<u32>, lower: vec4<u32>, y: i32) -> vec4<u32> {
    let row = u32(y) % 32u;
    return ((upper >> vec4(1u)) >> vec4(row)) | (lower << vec4(31u - row));
}

// Without what floats on it.
fn bare_column(stack: Stack, base: i32) -> Column {
    let cells = unpacked(rows_up_to(stack.upper, stack.lower, base));
    let confined = rows_up_to(vec4(stack.upper_confined), vec4(stack.lower_confined), base).x;
    // The cells of the same liquid that stand on the base and are in no lake.
    let height = min(countLeadingZeros(~cells.covered | (confined << 1u)), HIGHEST_PILE);
    let is_piled = height > STREAM_HEIGHT && has_row(cells.empty, BASE_ROW - height - 1u);
    let standing = min(height, STREAM_HEIGHT);
    let level_row = BASE_ROW - standing;
    let is_open = has_row(cells.empty, level_row - 1u);
    let has_more = has_row((cells.wet << 1u) & ~cells.covered, level_row);
    return Column(base - i32(standing), 0u, is_open, has_more, select(0u, height, is_piled), cells);
}

// Counts the other liquids that lie on a bare column.
fn with_floating(bare: Column, x: i32) -> Column {
    var column = bare;
    while column.has_more {
        let top = top_of(x, column.level - 1);
        let over = cells_from(x, top - 1);
        column.has_more = false;
        if is_surface(x, top) {
            column.level = top;
            column.floating += 1u;
            column.is_open = has_row(over.empty, 0u);
            column.has_more = has_row(over.wet, 0u) && column.floating < MAX_FLOATING;
        }
    }
    return column;
}

fn column_on(x: i32, base: i32) -> Column {
    return with_floating(bare_column(stack_at(u32(x), u32(base) / 32u), base), x);
}

fn is_burdened(column: Column) -> bool {
    return has_row(column.above.burdened, BASE_ROW);
}

fn is_roofed(column: Column) -> bool {
    return has_row(column.above.fixed, BASE_ROW - 1u);
}

// A base that is not wet is a valve.
fn is_wet(column: Column) -> bool {
    return has_row(column.above.wet, BASE_ROW);
}

// Under a roof that lets no air in, it cannot drop.
fn is_sealed(column: Column) -> bool {
    return has_row(column.above.clings, BASE_ROW) && is_roofed(column);
}

fn has_void(base: i32, column: Column) -> bool {
    let above = column.above;
    return base >= 2 && has_row(above.clings & (above.empty << 1u) & (above.fixed << 2u), BASE_ROW);
}

// Whether it runs out of the bottom of its lake, and has just left its roof.
fn hangs(base: vec2<i32>, column: Column) -> bool {
    if !has_void(base.y, column) {
        return false;
    }
    let exit = exit_of(base);
    let under = cells_from(base.x, exit);
    return exit > base.y && has_row(under.empty | leaking(under, 0u), 0u);
}
