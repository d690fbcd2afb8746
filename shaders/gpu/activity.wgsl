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

// Marks a tile, and the one above or below if `rows` reaches that edge.
fn wake_stack(tile: u32, band: u32, rows: u32) {
    mark(tile, CHANGED);
    if (rows & 1u) != 0u && band > 0u {
        mark(tile - tick.strips, CHANGED);
    }
    if (rows >> 31u) != 0u {
        mark(tile + tick.strips, CHANGED);
    }
}

// Wakes every tile that touches the changed `rows` of columns `first` to `last`.
fn wake_around(first: u32, last: u32, band: u32, rows: u32) {
    let left = tile_of(max(first, 1u) - 1u, band);
    let right = tile_of(min(last + 1u, tick.width), band);
    if rows != 0u {
        wake_stack(left, band, rows);
    }
    if rows != 0u && right != left {
        wake_stack(left + 1u, band, rows);
    }
}
