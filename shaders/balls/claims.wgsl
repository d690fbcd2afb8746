// The claims of stopped balls on free cells. The oldest ball wins, which has the lowest id.

#import balls/landing
#import balls/ledger

// An open-addressed table. Which place a cell gets varies from run to run; who wins it does not.
struct Claim {
    // The cell's number plus one, or 0 for a free place.
    cell: atomic<u32>,
    // The complement of the lowest id so far, so that 0 loses to any.
    winner: atomic<u32>,
}

@resource var<storage, read_write> claims: array<Claim, CLAIM_PLACES>;
@resource var<storage, read> landing: Landing;

// A ball that is CLAIMING has no use for `wait`, and keeps its place in the table there.
fn with_claim(ball: Ball, place: u32) -> Ball {
    var claiming = ball;
    claiming.cell |= CLAIMING;
    claiming.wait = place;
    return claiming;
}

fn is_claiming(ball: Ball) -> bool {
    return (ball.cell & CLAIMING) != 0u;
}

fn claim_place(ball: Ball) -> u32 {
    return ball.wait;
}

fn has_won_claim(ball: Ball, id: u32) -> bool {
    return is_claiming(ball) && atomicLoad(&claims[claim_place(ball)].winner) == ~id;
}

// Frees the ball's place in the table. Returns the ball without its claim.
fn withdraw_claim(ball: Ball) -> Ball {
    atomicStore(&claims[claim_place(ball)].cell, 0u);
    atomicStore(&claims[claim_place(ball)].winner, 0u);
    var withdrawn = ball;
    withdrawn.cell &= ~CLAIMING;
    withdrawn.wait = 0u;
    return withdrawn;
}
