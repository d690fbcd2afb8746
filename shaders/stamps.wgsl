// Sleep. Each tile has four stamps: when a cell in or next to it last changed, and when each pass
// last saw something there that only a random draw held back. A pass skips tiles whose stamps are
// old. Every writer stores the same number, so their order does not matter.

@resource var<storage, read_write> stamps: array<array<atomic<u32>, 4>>;

const CHANGED: u32 = 0u;
const RISE_RESTLESS: u32 = 1u;
const FALL_RESTLESS: u32 = 2u;
const LOCAL_RESTLESS: u32 = 3u;

fn tile_of(x: u32, band: u32) -> u32 {
    return band * tick.strips + x / BLOCK_WIDTH;
}

fn stamp(tile: u32, kind: u32) {
    atomicStore(&stamps[tile][kind], tick.now);
}

fn age(tile: u32, kind: u32) -> u32 {
    return tick.now - atomicLoad(&stamps[tile][kind]);
}

// Wakes every tile that touches the changed `rows` of columns `first` to `last`.
fn stir(first: u32, last: u32, band: u32, rows: u32) {
    let left = tile_of(max(first, 1u) - 1u, band);
    let right = tile_of(min(last + 1u, tick.width), band);
#for side 2
    if rows != 0u && ($side == 0 || right != left) {
        stamp(left + $side, CHANGED);
        if (rows & 1u) != 0u && band > 0u {
            stamp(left + $side - tick.strips, CHANGED);
        }
        if (rows >> 31u) != 0u {
            stamp(left + $side + tick.strips, CHANGED);
        }
    }
#end
}
