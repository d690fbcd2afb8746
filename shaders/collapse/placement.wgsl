// Rectangles, straight ways and placements, as in src/systems/collapse/shape.rs.

#import collapse/fixed
#import gpu/tick

struct Bounds {
    low: vec2<i32>,
    high: vec2<i32>,
}

fn both(a: Bounds, b: Bounds) -> Bounds {
    return Bounds(min(a.low, b.low), max(a.high, b.high));
}

fn grown(bounds: Bounds, by: i32) -> Bounds {
    return Bounds(bounds.low - by, bounds.high + by);
}

fn is_in(bounds: Bounds, cell: vec2<i32>) -> bool {
    return all((cell >= bounds.low) & (cell <= bounds.high));
}

fn in_world(bounds: Bounds) -> Bounds {
    let last = vec2(i32(tick.width), i32(tick.height)) - 1;
    return Bounds(max(bounds.low, vec2(0)), min(bounds.high, last));
}

// Of the 32 cells from `top` down, those that are in `bounds`.
fn rows_in(bounds: Bounds, top: vec2<i32>) -> u32 {
    let first = max(bounds.low.y - top.y, 0);
    let last = min(bounds.high.y - top.y, 31);
    let has_any = (first <= last) & (top.x >= bounds.low.x) & (top.x <= bounds.high.x);
    return select(0u, (ALL << u32(first)) & (ALL >> u32(31 - last)), has_any);
}

// The cell of the first of `rows`.
fn first_of(rows: u32, top: vec2<i32>) -> vec2<i32> {
    return top + vec2(0, i32(firstTrailingBit(rows)));
}

// The invocations that share a block go through the words of a rectangle like this. Each word is
// named by its top cell.
//
//   for (var top = first_word(area, lane); top.x <= area.high.x; top = next_word(area, top))
fn first_word(area: Bounds, lane: u32) -> vec2<i32> {
    return vec2(area.low.x + i32(lane), area.low.y & -32);
}

fn next_word(area: Bounds, top: vec2<i32>) -> vec2<i32> {
    let beside = vec2(top.x + i32(SHARING), area.low.y & -32);
    return select(beside, top + vec2(0, 32), top.y + 32 <= area.high.y);
}

// An end for that loop, with which it does nothing unless it is wanted.
fn last_column_if(area: Bounds, is_wanted: bool) -> i32 {
    return select(area.low.x - 1, area.high.x, is_wanted);
}

// The straight way between two cells, by steps across edges.
struct Way {
    at: vec2<i32>,
    end: vec2<i32>,
    span: vec2<i32>,
    // Below 0, the line leaves the cell by its side.
    lead: i32,
}

fn way_between(start: vec2<i32>, end: vec2<i32>) -> Way {
    let span = abs(end - start);
    return Way(start, end, span, span.y - span.x);
}

fn goes_on(way: Way) -> bool {
    return any(way.at != way.end);
}

fn stepped(way: Way) -> Way {
    let step = sign(way.end - way.at) * select(vec2(0, 1), vec2(1, 0), way.lead < 0);
    let lead = way.lead + select(-2 * way.span.x, 2 * way.span.y, way.lead < 0);
    return Way(way.at + step, way.end, way.span, lead);
}

struct Placement {
    pivot: vec2<i32>,
    at: vec2<i32>,
    angle: i32,
    rotation: Rotation,
}

fn placement(pivot: vec2<i32>, at: vec2<i32>, angle: i32) -> Placement {
    return Placement(pivot, at, angle, rotation_by(angle));
}

// As `times`, which a factor of under 1 makes simpler.
fn shear_of(factor: i32, cells: i32) -> i32 {
    let size = i32((u32(abs(factor)) * u32(abs(cells)) + 0x8000u) >> 16u);
    return select(size, -size, (factor ^ cells) < 0);
}

fn sheared(start: vec2<i32>, half_tangent: i32, sine: i32) -> vec2<i32> {
    var cell = start;
    cell.x -= shear_of(half_tangent, cell.y);
    cell.y += shear_of(sine, cell.x);
    cell.x -= shear_of(half_tangent, cell.y);
    return cell;
}

fn to_world(placed: Placement, own: vec2<i32>) -> vec2<i32> {
    let square = quartered(own - placed.pivot, placed.rotation.quarters);
    return placed.at + sheared(square, placed.rotation.half_tangent, placed.rotation.sine);
}

fn to_own(placed: Placement, cell: vec2<i32>) -> vec2<i32> {
    let square = sheared(cell - placed.at, -placed.rotation.half_tangent, -placed.rotation.sine);
    return placed.pivot + quartered(square, -placed.rotation.quarters);
}

fn bounds_of(placed: Placement, own: Bounds) -> Bounds {
    let a = to_world(placed, own.low);
    let b = to_world(placed, own.high);
    let c = to_world(placed, vec2(own.low.x, own.high.y));
    let d = to_world(placed, vec2(own.high.x, own.low.y));
    let margin = select(2, 0, nearest_quarter(placed.angle) == placed.angle);
    return grown(Bounds(min(min(a, b), min(c, d)), max(max(a, b), max(c, d))), margin);
}
