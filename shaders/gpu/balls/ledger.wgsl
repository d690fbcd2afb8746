// The bookkeeping that the ball passes share.

#import gpu/balls/list

struct TileBlast {
    // Column and row, 16 bits each.
    epicentre: u32,
    // The material there, or 0 if the tile has no epicentre.
    slot: u32,
    // How many cells it throws, and then where in the list the first of them goes.
    thrown: u32,
}

struct Ledger {
    count: u32,
    // Where the list starts in `balls`.
    start: u32,
    old_count: u32,
    old_start: u32,
    any_landed: atomic<u32>,
    // The last tick on which any tile had an epicentre.
    blasting: atomic<u32>,
    // One bit a ball, and how many balls stay among those before each word.
    landed: array<atomic<u32>, MAX_BALLS / 32u>,
    staying_before: array<u32, MAX_BALLS / 32u>,
    tiles: array<TileBlast>,
}

@resource var<storage, read_write> ledger: Ledger;
@resource var<storage, read_write> balls: array<Ball>;
