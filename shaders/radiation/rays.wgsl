// Where a ray goes, and what it carries. The same as src/systems/radiation/cpu.rs.

#import gpu/tick
#import radiation/optics

// What the weights of a ray are counted out of.
const WHOLE: i32 = 256;

struct Direction {
    // One cell along the row or column, and one across it.
    along: vec2<i32>,
    across: vec2<i32>,
    // The cells that it goes aside by in RAY_RUN.
    slope: i32,
}

fn direction_of_tick() -> Direction {
    let nth = tick.count * RAY_STRIDE % RAY_DIRECTIONS;
    let way = nth / RAY_RUN;
    let axis = select(vec2(1, 0), vec2(0, 1), way % 2u == 1u);
    let slope = i32(2u * (nth % RAY_RUN) + 1u) - i32(RAY_RUN);
    return Direction(select(-axis, axis, way < 2u), axis.yx, slope);
}

// How far aside the lines are at a cell's place along them. It rounds down.
fn offset_at(at: vec2<i32>, direction: Direction) -> i32 {
    const_assert RAY_RUN == 16u;
    return (dot(at, direction.across.yx) * direction.slope) >> 4u;
}

fn next_cell(at: vec2<i32>, direction: Direction) -> vec2<i32> {
    let ahead = at + direction.along;
    return ahead + direction.across * (offset_at(ahead, direction) - offset_at(at, direction));
}

// The word may lie outside the world, which stops all rays.
fn stopping_rows(x: u32, band: u32) -> u32 {
    let is_in_world = (x < tick.width) & (band < tick.bands);
    return select(ALL, optics[select(0u, word_index(x, band), is_in_world)].stops, is_in_world);
}

fn stops(at: vec2<i32>) -> bool {
    let cell = vec2<u32>(at);
    return ((stopping_rows(cell.x, cell.y / 32u) >> (cell.y % 32u)) & 1u) != 0u;
}

// The cells that a ray can leave: those with a clear cell on some side.
fn exposed_rows(x: u32, band: u32) -> u32 {
    let own = stopping_rows(x, band);
    let above = (own << 1u) | (stopping_rows(x, band - 1u) >> 31u);
    let below = (own >> 1u) | (stopping_rows(x, band + 1u) << 31u);
    return ~(above & below & stopping_rows(x - 1u, band) & stopping_rows(x + 1u, band));
}

// The cell that stops a ray. It is `source` if the ray is lost, or has crossed no gap.
fn end_of_ray(source: vec2<i32>, direction: Direction) -> vec2<i32> {
    var at = source;
    var end = source;
    var has_ended = false;
    for (var steps = 1u; (steps < RAY_REACH) & !has_ended; steps += 1u) {
        let next = next_cell(at, direction);
        var is_in_crack = false;
        if all(next != at) {
            is_in_crack = stops(vec2(at.x, next.y)) & stops(vec2(next.x, at.y));
        }
        let is_stopped = stops(next);
        end = select(end, next, is_stopped & !is_in_crack & (steps > 1u) & is_inside(next));
        has_ended = is_stopped | is_in_crack;
        at = next;
    }
    return end;
}

// The fourth power of the absolute temperature, scaled to 18 bits.
fn brightness(steps: u32) -> i32 {
    let squared = (steps * steps) >> 16u;
    return i32((squared * squared) >> 14u);
}

// The steps that go from `hot` to `cold`, which is so far `apart` from it.
fn carried(hot: u32, cold: u32, apart: vec2<i32>, direction: Direction) -> u32 {
    let run = i32(RAY_RUN * RAY_RUN);
    let weight = WHOLE * run / (run + 7 * direction.slope * direction.slope / 4);
    let fade = max(WHOLE - WHOLE * dot(apart, apart) / i32(RAY_REACH * RAY_REACH), 0);
    let cooler = min(cold, hot);
    let sent = (brightness(hot) - brightness(cooler)) * weight / WHOLE;
    return min(u32(sent * fade / WHOLE) / RAY_SHARE, (hot - cooler) / 2u);
}
