// Which grains bear a body's weight. The rule is in src/systems/collapse/cpu/survey.rs.

#import collapse/matter

fn meets_powder(body: Body) -> bool {
    return longest(body.velocity) <= ONE;
}

fn bears(shape: Shape, placed: Placement, grain: vec2<i32>) -> bool {
    let width = min(longest(shape.size) / 4, i32(PACKED_WIDTH));
    var is_packed = true;
    for (var n = -width; n <= width; n += 1) {
        is_packed &= is_firm(grain + vec2(n, 0));
    }
    let deep = max(bounds_of(placed, whole(shape)).high.y, grain.y) + i32(WAKING_MARGIN);
    let last = min(deep, grain.y + i32(DEEPEST_LOAD));
    var at = grain;
    var grains = 1u;
    while is_packed && grains != 0u && at.y <= last {
        grains = countTrailingZeros(~(matter_at(at).powder >> (u32(at.y) % 32u)));
        at.y += i32(grains);
    }
    let is_on_other = is_solid(at) && !has(shape, to_own(placed, at));
    return is_packed && select(is_on_other, last == deep, at.y > last);
}
