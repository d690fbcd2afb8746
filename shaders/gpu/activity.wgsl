// Sleep. Each tile has *marks*: the tick on which a cell in or next to it last changed, or on which
// a kernel last saw something there that only a random draw put off. Kernels skip the tiles whose
// marks are old. Every writer stores the same number, so their order does not matter.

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

// A crowded kernel sets CHANGED, FIELDS_CHANGED and one mark of its own. Each has a texel of
// `reports`.
fn report_at(tile: u32, which: u32) -> vec2<u32> {
    let nth = select(select(2u, 1u, which == FIELDS_CHANGED), 0u, which == CHANGED);
    return texel_at(REPORTS_PER_TILE * tile + nth);
}

#if CROWDED
@resource var reports: texture_storage_2d<r32uint, write>;

fn mark(tile: u32, which: u32) {
    textureStore(reports, report_at(tile, which), vec4(tick.now));
}
#else
fn mark(tile: u32, which: u32) {
    atomicStore(&activity[tile_word(tile, which)], tick.now);
}
#endif

fn age(tile: u32, which: u32) -> u32 {
    return tick.now - atomicLoad(&activity[tile_word(tile, which)]);
}

// The traits of the materials that the tile may contain. What has moved by less than a tile since
// the inventory is only in those of the tile that it came from.
fn contents_of(tile: u32) -> u32 {
    return atomicLoad(&activity[tile_word(tile, CONTENTS)]);
}

fn may_contain(tile: u32, traits: u32) -> bool {
    return (contents_of(tile) & traits) != 0u;
}

fn add_contents(tile: u32, traits: u32) {
    atomicOr(&activity[tile_word(tile, CONTENTS)], traits);
}

// The column and row of a tile, and of the world's last.
struct Surroundings {
    at: vec2<u32>,
    last: vec2<u32>,
}

fn surroundings(tile: u32) -> Surroundings {
    let at = vec2(tile % tick.strips, tile / tick.strips);
    return Surroundings(at, vec2(tick.strips, tick.tiles / tick.strips) - 1u);
}

// One of a tile and the eight around it, row by row. At the world's edge it is the nearest.
fn tile_around(own: Surroundings, n: u32) -> u32 {
    let at = min(max(own.at + vec2(n % 3u, n / 3u), vec2(1u)) - 1u, own.last);
    return at.y * (own.last.x + 1u) + at.x;
}

// Says that the carried fields of a tile have changed, so that the next tick sees whether it is
// LADEN. FIELDS_CHANGED alone does not keep a world awake.
fn note_fields(tile: u32) {
    add_contents(tile, LADEN);
    mark(tile, FIELDS_CHANGED);
    mark(tile, RESTLESS);
}

fn wake_around(first: u32, last: u32, band: u32, rows: u32) {
    mark_around(CHANGED, first, last, band, rows);
}

// Marks every tile that touches the changed `rows` of columns `first` to `last`.
fn mark_around(which: u32, first: u32, last: u32, band: u32, rows: u32) {
    if rows == 0u {
        return;
    }
    let left = (max(first, 1u) - 1u) / BLOCK_WIDTH;
    let right = min(last + 1u, tick.width) / BLOCK_WIDTH;
    let top = band - min(rows & 1u, band);
    let bottom = min(band + (rows >> 31u), tick.height / 32u);
    for (var y = top; y <= bottom; y += 1u) {
        for (var strip = left; strip <= right; strip += 1u) {
            mark(y * tick.strips + strip, which);
        }
    }
}
