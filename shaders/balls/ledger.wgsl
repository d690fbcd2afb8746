// The bookkeeping that the kernels of balls share, and the kernels that throw cells. A ball's *id*
// is its position in the list.

#import balls/list

struct TileBlast {
    // Its column in the low 16 bits, and its row in the high 16.
    epicentre: u32,
    // The slot of the material there in the low 16 bits, and in the high 16 how many cells of that
    // the wave comes to.
    charge: atomic<u32>,
    // A bit for each of the nine tiles around whose epicentre may reach it, and how many cells it
    // throws. The tally clears both.
    sources: atomic<u32>,
    thrown: atomic<u32>,
    // From the tally on: what `sources` was, and where in the list the first thrown cell goes.
    throwers: u32,
    first: u32,
}

struct Ledger {
    count: u32,
    // Where the list starts in `balls`.
    start: u32,
    // Both as they were before the latest tally.
    old_count: u32,
    old_start: u32,
    any_landed: atomic<u32>,
    // The last tick on which any tile had an epicentre, or spray to throw.
    throwing: atomic<u32>,
    // A bit for each ball that has landed in this tick, and for each word of those bits, how many
    // of the balls before it stay.
    landed: array<atomic<u32>, MAX_BALLS / 32u>,
    staying_before: array<u32, MAX_BALLS / 32u>,
    // The ids of the balls that look for room, in no order.
    stopped: array<u32, MAX_BALLS>,
    tiles: array<TileBlast>,
}

@resource var<storage, read_write> ledger: Ledger;
@resource var<storage, read_write> balls: array<StoredBall>;

// Gives a ball that has just been thrown the bits of one carried field.
fn add_carried(id: u32, bits: u32) {
    var ball = from_stored(balls[ledger.start + id]);
    ball.carried |= bits;
    balls[ledger.start + id] = to_stored(ball);
}
