// How deep a column is.

#import pressure/liquids

// The rows from a top to its floor, up to `most`.
fn depth_under(top: vec2<i32>, most: i32) -> i32 {
    const_assert FLOOR_GRAINS == 3u;
    // The last two rows of a word cannot tell.
    const SURE = 30u;
    var depth = 0;
    var rows = SURE;
    while rows == SURE && depth < most {
        let cells = cells_from(top.x, top.y + depth);
        let dry = ~cells.wet;
        rows = min(countTrailingZeros(cells.fixed | (dry & (dry >> 1u) & (dry >> 2u))), SURE);
        depth += i32(rows);
    }
    return min(depth, most);
}
