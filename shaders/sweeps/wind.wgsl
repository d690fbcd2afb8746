// The wind that gases drift with, for a column's 32 cells at once. The same as
// src/systems/sweeps/wind.rs.

#import dice

// A band must lie within three stretches of the lattice, of which two fill a word.
const_assert GUST_HEIGHT == 16u;

// The gusts at four points of the lattice, one under the other.
fn gusts(column: u32, row: u32) -> vec4<i32> {
    let rows = row + vec4(0u, 1u, 2u, 3u);
    // Four rows are followed by their opposites, and every eight begin with the same one.
    let drawn_rows = select(rows & vec4(~4u), vec4(0u), rows % 4u == vec4(0u));
    let keys = column + (drawn_rows << vec4(16u));
    let drawn = vec4(scramble(keys[0]), scramble(keys[1]), scramble(keys[2]), scramble(keys[3]));
    let first_way = (vec4<i32>(drawn) >> vec4(24u)) | vec4(1);
    return select(-first_way, first_way, (rows & vec4(4u)) == vec4(0u));
}

// For each of three stretches of GUST_HEIGHT rows, those in which the wind blows to the right. It
// changes evenly from `top` to `bottom`, and so turns at most once. A bisection finds where.
fn rightward_rows(top: vec3<i32>, bottom: vec3<i32>) -> vec3<u32> {
    let starts_right = top >= vec3(0);
    let slope = bottom - top;
    var value = top * i32(GUST_HEIGHT);
    var unturned = vec3(1u);
#for rows in [8, 4, 2, 1]
    {
        let further = value + slope * {{ rows }};
        let is_same = (further >= vec3(0)) == starts_right;
        let longer = (unturned << vec3({{ rows }}u)) | vec3({{ 2 ** rows - 1 }}u);
        value = select(value, further, is_same);
        unturned = select(unturned, longer, is_same);
    }
#endfor
    return select(unturned ^ vec3((1u << GUST_HEIGHT) - 1u), unturned, starts_right);
}

// `risen` is how far the pattern has risen.
fn blows_right(x: u32, band: u32, risen: u32) -> u32 {
    let y = band * 32u + risen;
    let left = gusts(x / GUST_WIDTH, y / GUST_HEIGHT);
    let right = gusts(x / GUST_WIDTH + 1u, y / GUST_HEIGHT);
    let across = i32(x % GUST_WIDTH);
    let blended = left * (i32(GUST_WIDTH) - across) + right * across;

    let stretches = rightward_rows(blended.xyz, blended.yzw);
    let skipped = y % GUST_HEIGHT;
    let upper = (stretches[0] | (stretches[1] << GUST_HEIGHT)) >> skipped;
    let lower = (stretches[2] << GUST_HEIGHT) << (GUST_HEIGHT - skipped);
    return upper | lower;
}
