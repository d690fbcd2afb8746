// How far a column reaches.

#import pressure/liquids

// The rows from a top to its floor, up to `most`.
fn depth_under(top: vec2<i32>, most: i32) -> i32 {
    const_assert FLOOR_GRAINS == 3u;
    // The last two rows of a word cannot tell.
    const SURE = 30u;
    // Whole words of liquid take one load each.
    var y = top.y;
    while y - top.y < most && (~cells_at(u32(top.x), u32(y) / 32u).wet >> (u32(y) % 32u)) == 0u {
        y = (y | 31) + 1;
    }
    var depth = y - top.y;
    var rows = SURE;
    while rows == SURE && depth < most {
        let cells = cells_from(top.x, top.y + depth);
        let dry = ~cells.wet;
        rows = min(countTrailingZeros(cells.fixed | (dry & (dry >> 1u) & (dry >> 2u))), SURE);
        depth += i32(rows);
    }
    return min(depth, most);
}

// The wet cells from `start` down, or if `step` is -1 the empty ones from there up, up to `most`.
fn run_length(start: vec2<i32>, step: i32, most: i32) -> i32 {
    var length = 0;
    var rows = 32u;
    while rows == 32u && length < most {
        let cells = cells_from(start.x, start.y + select(length, -length - 31, step < 0));
        rows = select(countTrailingZeros(~cells.wet), countLeadingZeros(~cells.empty), step < 0);
        length += i32(rows);
    }
    return min(length, most);
}

// The empty cells from `start` down, up to `most`.
fn drop_from(start: vec2<i32>, most: i32) -> i32 {
    var length = 0;
    var rows = 32u;
    while rows == 32u && length < most {
        rows = countTrailingZeros(~cells_from(start.x, start.y + length).empty);
        length += i32(rows);
    }
    return min(length, most);
}
