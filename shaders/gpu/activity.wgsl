// Sleep. Each tile has stamps, such as when a cell in or next to it last changed, or when a pass last
// saw something there that only a random draw held back. A pass skips tiles whose stamps are old.
// Every writer stores the same number, so their order does not matter. src/gpu/activity.rs lists them.

#import gpu/tick
#import table

// One word of every tile, then the next.
@resource var<storage, read_write> activity: array<atomic<u32>>;

fn tile_of(x: u32, band: u32) -> u32 {
    return band * tick.strips + x / BLOCK_WIDTH;
}

fn tile_word(tile: u32, word: u32) -> u32 {
    return word * tick.tiles + tile;
}

// A classic world has only CHANGED.
fn has_word(word: u32) -> bool {
    return (word + 1u) * tick.tiles <= arrayLength(&activity);
}

// Where the texture `reports` has a stamp. A hot kernel makes only these three.
fn report_at(tile: u32, stamp: u32) -> vec2<u32> {
    return texel_at(3u * tile + u32(stamp == REACTION_RESTLESS) + 2u * u32(stamp == HEATED));
}

#if HOT
@resource var reports: texture_storage_2d<r32uint, write>;

fn mark_on(this_tick: Tick, tile: u32, stamp: u32) {
    textureStore(reports, report_at(tile, stamp), vec4(this_tick.now));
}
#else
// A long loop passes its own copy of the tick, since a software driver would fetch that again each time.
fn mark_on(this_tick: Tick, tile: u32, stamp: u32) {
    atomicStore(&activity[stamp * this_tick.tiles + tile], this_tick.now);
}
#endif

fn mark(tile: u32, stamp: u32) {
    mark_on(tick, tile, stamp);
}

fn age(tile: u32, stamp: u32) -> u32 {
    return tick.now - atomicLoad(&activity[tile_word(tile, stamp)]);
}

// Whether a material with one of `traits` may be in the tile (HOLDS), or in or next to it (NEAR).
fn may_hold(tile: u32, word: u32, traits: u32) -> bool {
    return (atomicLoad(&activity[tile_word(tile, word)]) & traits) != 0u;
}

// The column and row of a tile, and of the world's last.
struct Surroundings {
    at: vec2<u32>,
    last: vec2<u32>,
}

fn surroundings(tile: u32) -> Surroundings {
    return Surroundings(vec2(tile % tick.strips, tile / tick.strips), vec2(tick.strips, tick.tiles / tick.strips) - 1u);
}

// One of a tile and the eight around it, row by row. At the world's edge it is the nearest.
fn tile_around(own: Surroundings, n: u32) -> u32 {
    let at = min(max(own.at + vec2(n % 3u, n / 3u), vec2(1u)) - 1u, own.last);
    return at.y * (own.last.x + 1u) + at.x;
}

// Has the next tick see whether a tile is warm, and conduct there. The gates do not look at HEATED.
fn note_heat(tile: u32) {
    atomicOr(&activity[tile_word(tile, NEAR)], WARM);
    mark(tile, HEATED);
    mark(tile, OTHER_RESTLESS);
}

fn wake_around(first: u32, last: u32, band: u32, rows: u32) {
    mark_around(tick, CHANGED, first, last, band, rows);
}

// Stamps every tile that touches the changed `rows` of columns `first` to `last`.
fn mark_around(this_tick: Tick, stamp: u32, first: u32, last: u32, band: u32, rows: u32) {
    let strips = vec2(max(first, 1u) - 1u, min(last + 1u, this_tick.width)) / BLOCK_WIDTH;
    // Two bits each for the band above, this one and the one below.
    let in_band = select(1u, 3u, strips.x != strips.y);
    var rest = in_band * (u32((rows & 1u) != 0u && band > 0u) | (u32(rows != 0u) << 2u) | ((rows >> 31u) << 4u));
    loop {
        let n = firstTrailingBit(rest);
        if rest != 0u {
            mark_on(this_tick, (band + n / 2u - 1u) * this_tick.strips + strips.x + n % 2u, stamp);
        }
        rest &= rest - 1u;
        if rest == 0u {
            break;
        }
    }
}
