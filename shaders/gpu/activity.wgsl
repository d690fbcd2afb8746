// Sleep. Each tile has stamps, such as when a cell in or next to it last changed, or when a pass last
// saw something there that only a random draw held back. A pass skips tiles whose stamps are old.
// Every writer stores the same number, so their order does not matter. src/gpu/activity.rs lists them.

#import gpu/tick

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

fn mark(tile: u32, stamp: u32) {
    atomicStore(&activity[tile_word(tile, stamp)], tick.now);
}

fn age(tile: u32, stamp: u32) -> u32 {
    return tick.now - atomicLoad(&activity[tile_word(tile, stamp)]);
}

// Whether a material with one of `traits` may be in the tile (HOLDS), or in or next to it (NEAR).
fn may_hold(tile: u32, word: u32, traits: u32) -> bool {
    return (atomicLoad(&activity[tile_word(tile, word)]) & traits) != 0u;
}

// Wakes every tile that touches the changed `rows` of columns `first` to `last`.
fn wake_around(first: u32, last: u32, band: u32, rows: u32) {
    let strips = vec2(max(first, 1u) - 1u, min(last + 1u, tick.width)) / BLOCK_WIDTH;
    // Two bits each for the band above, this one and the one below.
    let in_band = select(1u, 3u, strips.x != strips.y);
    var rest = in_band * (u32((rows & 1u) != 0u && band > 0u) | (u32(rows != 0u) << 2u) | ((rows >> 31u) << 4u));
    loop {
        let n = firstTrailingBit(rest);
        if rest != 0u {
            mark((band + n / 2u - 1u) * tick.strips + strips.x + n % 2u, CHANGED);
        }
        rest &= rest - 1u;
        if rest == 0u {
            break;
        }
    }
}
