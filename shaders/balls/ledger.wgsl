// The bookkeeping that the kernels of balls share, and the kernels that throw cells. A ball's *id*
// is its position in the list.

#import balls/list

// The balls that one invocation flies. lavapipe pays for seeking room even where no ball does, so
// there they share that.
const FLOWN_TOGETHER: u32 = {{ MOST_FLOWN_TOGETHER if TAKES_ROUNDS else 1 }};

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
    // A bit for each ball whose claim is the best so far. The tally clears them.
    winning: array<atomic<u32>, MAX_BALLS / 32u>,
    // From the tally on: what those bits were, and for each word of them, how many of the balls
    // before it stay.
    landing: array<u32, MAX_BALLS / 32u>,
    staying_before: array<u32, MAX_BALLS / 32u>,
    tiles: array<TileBlast>,
}

@resource var<storage, read_write> ledger: Ledger;
@resource var<storage, read_write> balls: array<StoredBall>;

// A mover makes a ball in its first call. Any later one adds the bits of its own layers.
fn throw_ball(id: u32, thrown: Ball, is_first_call: bool) {
    let earlier = from_stored(balls[ledger.start + id]);
    var ball = thrown;
    ball.cell |= select(earlier.cell, 0u, is_first_call);
    ball.carried |= select(earlier.carried, 0u, is_first_call);
    balls[ledger.start + id] = to_stored(ball);
}
