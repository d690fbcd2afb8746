// The claims of stopped balls on free cells. The oldest ball wins, which has the lowest id.

#import balls/ledger

// An open-addressed table. Which place a cell gets varies from run to run; who wins it does not.
struct Claim {
    // The cell's number plus one, or 0 for a free place.
    cell: atomic<u32>,
    // The complement of the lowest id so far, so that 0 loses to any.
    winner: atomic<u32>,
}

@resource var<storage, read_write> claims: array<Claim, CLAIM_PLACES>;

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

fn toggle_winning(id: u32) {
    atomicXor(&ledger.winning[id / 32u], 1u << (id % 32u));
}

// A ball that takes the lead also unseats the one that had it. In whatever order that happens, one
// ball is left winning.
fn contend(place: u32, id: u32) {
    let leader = atomicMax(&claims[place].winner, ~id);
    if leader < ~id {
        toggle_winning(id);
        if leader != 0u {
            toggle_winning(~leader);
        }
    }
    atomicStore(&ledger.any_landed, 1u);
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
