// Reading a smooth surface from cells, as src/systems/collapse/cpu/surfaces.rs does.

#import collapse/matter

// The solid and the powder of a body or of the ground, in the 32 cells from `top` down.
fn firm_cells(id: u32, shape: Shape, top: vec2<i32>) -> vec2<u32> {
    if id != GROUND {
        return vec2(column_at(shape, top), 0u);
    }
    let matter = matter_from(top);
    return vec2(matter.solid & ~holds_from(top, OWNED_PLANE), matter.powder);
}

// `full` has the three by three cells around a point, column by column. The third part of the
// result is 1 if any is near enough.
fn nearest_of(full: u32, point: vec2<i32>) -> vec3<i32> {
    var best = vec3(0);
    var least = vec2(2 * ONE);
    for (var rest = full; rest != 0u; rest &= rest - 1u) {
        let nth = i32(firstTrailingBit(rest));
        let cell = rounded(point) + vec2(nth / 3, nth % 3) - 1;
        let distances = vec2(longest(point - cell * ONE), shortest(point - cell * ONE));
        let is_nearer = (distances.x < least.x)
            | ((distances.x == least.x) & (distances.y < least.y));
        if is_nearer & (distances.y < ONE * 7 / 8) {
            best = vec3(cell, 1);
            least = distances;
        }
    }
    return best;
}

struct Surface {
    outward: vec2<i32>,
    to_corner: vec2<i32>,
}

// `window` has the seven by seven cells around the origin, in a byte for each column.
fn window_bit(window: vec2<u32>, cell: vec2<i32>) -> u32 {
    let bit = u32(8 * (cell.x + 3) + cell.y + 3);
    return (select(window.x, window.y, bit >= 32u) >> (bit % 32u)) & 1u;
}

// How many of three cells in a line are full.
fn full_of_three(window: vec2<u32>, first: vec2<i32>, way: vec2<i32>) -> u32 {
    let others = window_bit(window, first + way) + window_bit(window, first + 2 * way);
    return window_bit(window, first) + others;
}

fn surface_at(id: u32, shape: Shape, cell: vec2<i32>, side: vec2<i32>) -> Surface {
    var window = vec2(0u);
    var away = vec2(0);
    for (var x = -3; x <= 3; x += 1) {
        let rows = firm_cells(id, shape, cell + side + vec2(x, -3)).x & 127u;
        window |= select(vec2(rows, 0u), vec2(0u, rows), x > 0) << vec2(u32(x + 3) % 4u * 8u);
#for y in range(-3, 4)
        if has_row(rows, {{ y + 3 }}) {
            away += vec2(x, {{ y }}) * min(x * x + {{ y * y }} - 10, 0);
        }
#endfor
    }
    // A bit for each of five cells along the face.
    var level = 0u;
    for (var n = -2; n <= 2; n += 1) {
        let before = perp(side) * n;
        let is_bare = window_bit(window, before) == 0u || full_of_three(window, before, side) == 3u;
        level |= (u32(is_bare) & window_bit(window, before - side)) << u32(n + 2);
    }
    let is_deep = full_of_three(window, -side, -side) == 3u;
    let is_flat = level == 31u;
    let ends_left = full_of_three(window, -side - perp(side), -side) == 0u;
    let ends_right = full_of_three(window, -side + perp(side), -side) == 0u;
    let left = i32(ends_left & (is_deep | (level >> 3u == 3u)));
    let right = i32(ends_right & (is_deep | (level % 4u == 3u)));
    let weight = select(1, 8, countOneBits(window.x) + countOneBits(window.y) >= 16u);
    let smoothed = normalized(select(side, away, dot(away, side) > 0)) * weight;
    let outward = select(select(smoothed, side * ONE, left + right > 0), side * 64 * ONE, is_flat);
    return Surface(outward, perp(side) * (right - left));
}
