// Sets of a pair's cells. Masks come in twos, for the left and the right column.

#import gpu/planes
#import reactions/pair

fn is_none(rows: vec2<u32>) -> bool {
    return (rows.x | rows.y) == 0u;
}

fn first_of(rows: vec2<u32>) -> vec2<u32> {
    return select(vec2(rows.x & (0u - rows.x), 0u), vec2(0u, rows.y & (0u - rows.y)), rows.x == 0u);
}

fn other_row(rows: vec2<u32>) -> vec2<u32> {
    return ((rows & vec2(UPPER)) << vec2(1u)) | ((rows >> vec2(1u)) & vec2(UPPER));
}

fn first_cell_in(pair: Pair, rows: vec2<u32>) -> u32 {
    let one = first_of(rows);
    return first_cell(xor(masked(pair.left, one.x), masked(pair.right, one.y)), one.x | one.y);
}

fn rows_in(pair: Pair, slot: u32) -> vec2<u32> {
    return vec2(rows_of(pair.left, slot), rows_of(pair.right, slot));
}

// What to XOR into a cell.
fn change_of(cell: u32, slot: u32, shade: u32) -> u32 {
    let made = select((slot << SHADE_BITS) | (shade & 3u), 0u, slot == 0u);
    return select(made ^ cell, 0u, slot == UNCHANGED);
}

fn with_change(changes: Pair, change: u32, at: vec2<u32>) -> Pair {
    let planes = filled_with(change);
    return Pair(xor(changes.left, masked(planes, at.x)), xor(changes.right, masked(planes, at.y)));
}

// What to XOR into a pair's cells, and into their temperatures.
struct Changes {
    cells: Pair,
    heat: Pair,
}
