// Sleep. Each tile has four times: when a cell in or next to it last changed, and when each pass
// last saw something there that only a random draw held back. A pass skips tiles whose times are
// old. Every writer stores the same number, so their order does not matter.

#import gpu/tick

@resource var<storage, read_write> activity: array<array<atomic<u32>, 4>>;

const CHANGED: u32 = 0u;
const RISE_RESTLESS: u32 = 1u;
const FALL_RESTLESS: u32 = 2u;
const LOCAL_RESTLESS: u32 = 3u;

// Four ticks take the checkerboard through all of its positions. No pass looks back further.
const CHECKERBOARD_PATIENCE: u32 = 4u;

fn tile_of(x: u32, band: u32) -> u32 {
    return band * tick.strips + x / BLOCK_WIDTH;
}

fn mark(tile: u32, kind: u32) {
    atomicStore(&activity[tile][kind], tick.now);
}

fn age(tile: u32, kind: u32) -> u32 {
    return tick.now - atomicLoad(&activity[tile][kind]);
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
