// Notes where a pivot or a piston may have been painted, as src/systems/collapse/repainting.rs
// explains. An invocation takes a column.

#import collapse/matter
#import gpu/activity

fn note_repainting(nth: u32) {
    let low = vec2<i32>(vec2(call.left, call.top));
    let area = Bounds(low, vec2<i32>(vec2(call.right, call.bottom)) - 1);
    let x = low.x + i32(nth);
    for (var y = low.y & -32; y <= area.high.y && x <= area.high.x; y += 32) {
        atomicOr(&holds0[index_at(vec2(x, y))][REPAINTED_PLANE], rows_in(area, vec2(x, y)));
        mark(tile_holding(vec2(x, y)), AWAITING);
    }
}
