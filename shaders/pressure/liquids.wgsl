// Reading the cells that describe.wgsl has described.

#import gpu/quad
#import gpu/squares
#import pressure/masks

// `PackedCells` for each word.
@resource var<storage, read> liquids: array<Quad>;

// Outside the world, all is fixed.
fn packed_at(x: u32, band: u32) -> PackedCells {
    if !has_word_at(x, band) {
        var outside: Cells;
        outside.fixed = ALL;
        return packed(outside);
    }
    return from_quad(liquids[padded_index(x, band)]);
}

fn cells_at(x: u32, band: u32) -> Cells {
    return unpacked(packed_at(x, band));
}

// The 32 rows from `first` down.
fn cells_from(x: i32, first: i32) -> Cells {
    let band = u32(first >> 5u);
    let upper = packed_at(u32(x), band);
    let lower = packed_at(u32(x), band + 1u);
    return unpacked(joined_rows(upper, lower, u32(first) % 32u));
}

fn has_row(rows: u32, row: u32) -> bool {
    return ((rows >> row) & 1u) != 0u;
}

fn is_fixed(at: vec2<i32>) -> bool {
    return has_row(cells_at(u32(at.x), u32(at.y >> 5u)).fixed, u32(at.y) % 32u);
}

fn is_empty(at: vec2<i32>) -> bool {
    return has_row(cells_at(u32(at.x), u32(at.y >> 5u)).empty, u32(at.y) % 32u);
}
