// The wind that gases drift with, for a column's 32 cells at once. The same as src/cpu/wind.rs.

#import dice

const GUST_WIDTH: u32 = 8u;

// The gusts at four points of the lattice, one under the other.
fn gusts(column: u32, row: u32) -> vec4<i32> {
    let rows = row + vec4(0u, 1u, 2u, 3u);
    let keys = column + (select(rows & vec4(~4u), vec4(0u), rows % 4u == vec4(0u)) << vec4(16u));
    let drawn = vec4(scramble(keys.x), scramble(keys.y), scramble(keys.z), scramble(keys.w));
    let first_way = (vec4<i32>(drawn) >> vec4(24u)) | vec4(1);
    return select(-first_way, first_way, (rows & vec4(4u)) == vec4(0u));
}

fn blows_right(x: u32, band: u32, risen: u32) -> u32 {
    let y = band * 32u + risen;
    let across = i32(x % GUST_WIDTH);
    let ends = gusts(x / GUST_WIDTH, y / 16u) * (i32(GUST_WIDTH) - across) + gusts(x / GUST_WIDTH + 1u, y / 16u) * across;

    // Between two of those the wind turns at most once. Bisect for the last of the 16 rows before it does.
    let starts_right = ends.xyz >= vec3(0);
    let slope = ends.yzw - ends.xyz;
    var value = ends.xyz * 16;
    var unturned = vec3(1u);
#for rows in [8, 4, 2, 1]
    {
        let further = value + slope * {{ rows }};
        let is_same = (further >= vec3(0)) == starts_right;
        value = select(value, further, is_same);
        unturned = select(unturned, (unturned << vec3({{ rows }}u)) | vec3({{ 2 ** rows - 1 }}u), is_same);
    }
#endfor
    let right = select(unturned ^ vec3(0xffffu), unturned, starts_right);
    return ((right.x | (right.y << 16u)) >> (y % 16u)) | ((right.z << 16u) << (16u - y % 16u));
}
