// What every pass knows about the world and the tick.

struct Tick {
    width: u32,
    height: u32,
    bands: u32,
    // Tiles across. The tiles reach one cell past the world, for the shifted checkerboard.
    strips: u32,
    key: u32,
    // Counts ticks like the world, but never goes back.
    now: u32,
    seam_offset: u32,
    // All ones or all zeros.
    leans_left: u32,
    shift_x: u32,
    shift_y: u32,
    flows_right: u32,
    tiles: u32,
    // That of balls.
    gravity: i32,
    tops_on_offer: u32,
    // All ones or all zeros.
    counts_falls: u32,
    // The world's tick, for clocks.
    count: u32,
    wind_height: u32,
}

@resource var<uniform> tick: Tick;

const ALL: u32 = 0xffffffffu;

// The rows of a band that are in the world.
fn rows_inside(band: u32) -> u32 {
    if band >= tick.bands {
        return 0u;
    }
    return ALL >> (32u - min(tick.height - band * 32u, 32u));
}

fn word_index(x: u32, band: u32) -> u32 {
    return band * tick.width + x;
}

fn is_inside(point: vec2<i32>) -> bool {
    return all(vec2<u32>(point) < vec2(tick.width, tick.height));
}
