// What every kernel knows about the world and the tick.

struct Tick {
    width: u32,
    height: u32,
    bands: u32,
    // Tiles across. The tiles reach one cell past the world, for the shifted checkerboard.
    strips: u32,
    key: u32,
    // Counts the ticks that have run. Unlike the world's tick, it never goes back.
    now: u32,
    seam_offset: u32,
    // All ones or all zeros.
    leans_left: u32,
    shift_x: u32,
    shift_y: u32,
    flows_right: u32,
    tiles: u32,
    squares_across: u32,
    // The words of a buffer whose bands are padded to whole squares.
    padded_words: u32,
    // From one layer of a bundle to the next.
    layer_words: u32,
    // The world's tick, for clocks.
    count: u32,
    // Those that systems add, as `System::tick_values`.
#for name, type in tick_values
    {{ name }}: {{ type }},
#endfor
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
