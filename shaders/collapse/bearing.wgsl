// Which grains bear a body's weight. The rule is in src/systems/collapse/cpu/survey.rs.

#import collapse/matter

fn meets_powder(id: u32) -> bool {
    return longest(body_at(id).velocity) <= ONE && !has_flag(id, BODY_GUIDED);
}

fn firm_beside(grain: vec2<i32>, way: i32, most: i32) -> i32 {
    var cells = 0;
    while cells < most && is_firm(grain + vec2(way * (cells + 1), 0)) {
        cells += 1;
    }
    return cells;
}

fn bears(shape: Shape, placed: Placement, grain: vec2<i32>) -> bool {
    let width = min(longest(shape.size) / 2, i32(PACKED_WIDTH));
    let left = firm_beside(grain, -1, width);
    let right = firm_beside(grain, 1, width);
    let is_packed = left + right >= width && min(left, right) >= width / 5;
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
