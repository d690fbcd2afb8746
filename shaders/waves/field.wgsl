// The waves, as src/systems/waves/field.rs describes them.

#import gpu/squares

// Two words for each of the grid's:
//
//   bits     31 to 24      23 to 16     15 to 0
//   motion   owed right    owed left    speed
//   place           life                row
@resource var<storage, read_write> waves: array<atomic<u32>>;

const WHOLE: i32 = i32(WHOLE_CELL);
const UNIT_SPEED: i32 = i32(CELL_A_TICK);

struct Wave {
    y: i32,
    speed: i32,
    owed: vec2<i32>,
    // It is 0 if there is no wave.
    life: i32,
}

fn motion_word(x: u32, band: u32) -> u32 {
    return 2u * word_index(x, band);
}

fn place_word(x: u32, band: u32) -> u32 {
    return motion_word(x, band) + 1u;
}

fn packed_motion(wave: Wave) -> u32 {
    let owed = (vec2<u32>(wave.owed) & vec2(255u)) << vec2(16u, 24u);
    return (u32(wave.speed) & 0xffffu) | owed.x | owed.y;
}

fn packed_place(y: i32, life: i32) -> u32 {
    return (u32(y) % 32u) | (u32(life) << 16u);
}

// A save may have any numbers.
fn wave_from(motion: u32, y: i32, life: i32) -> Wave {
    let speed = clamp(i32(motion << 16u) >> 16u, -i32(TOP_CURRENT), i32(TOP_CURRENT));
    return Wave(y, speed, vec2(i32(motion << 8u), i32(motion)) >> vec2(24u), life);
}

// Without its motion.
fn wave_place(x: u32, band: u32) -> Wave {
    var place = 0u;
    if has_word_at(x, band) {
        place = atomicLoad(&waves[place_word(x, band)]);
    }
    return Wave(i32(band * 32u + place % 32u), 0, vec2(0), i32(min(place >> 16u, WAVE_LIFE)));
}
