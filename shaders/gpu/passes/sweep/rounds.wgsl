// The rounds of a row, played for all 32 rows of a band at once.
//
// A row depends on how the row ahead of it ended, so the band starts from a guess at that and
// repeats until the guess comes true. Row n is right after n + 1 repeats. The guess already lets
// columns follow their leavers, so free fall and rest need just one.

#import gpu/passes/sweep/lanes
#import gpu/tick

struct Sideways {
    ahead: Lanes,
    level: Lanes,
    behind: Lanes,
}

// Which cells try which move in one round.
struct Wishes {
    ahead: Lanes,
    behind: Lanes,
    left: Sideways,
    right: Sideways,
}

struct Plan {
    // Would move, but does not act this tick.
    idle: Lanes,
    // Ignores the corner rule.
    slips: Lanes,
    rounds: array<Wishes, {{ directions_by_round | length }}>,
}

// fn plan_moves(cells: Strip, arrived: Lanes, spot: Lanes) -> Plan, generated from the move lists.
{{ plan_moves }}

// Sets of directions. They are constants, so unused directions cost nothing.
const LEFTWARD: u32 = 7u;
const RIGHTWARD: u32 = 7u << 3u;
const STRAIGHT_AHEAD: u32 = 1u << 6u;
const STRAIGHT_BEHIND: u32 = 1u << 7u;

struct Sides {
    left: Lanes,
    right: Lanes,
}

// All masks are at the row that a particle starts from.
struct Outcome {
    // Occupancy of the three rows.
    ahead: Lanes,
    here: Lanes,
    behind: Lanes,
    gone: Lanes,
    went_ahead: Lanes,
    went_behind: Lanes,
    came_from_left: Sideways,
    came_from_right: Sideways,
}

fn contest(asks: Sides, taken: Lanes) -> Sides {
    let tie = asks.left & asks.right;
    let lean = Lanes(tick.leans_left);
    return Sides(asks.left & ~taken & ~(tie & lean), asks.right & ~taken & ~(tie & ~lean));
}

// Rows are numbered from the one ahead: 0 ahead, 1 level, 2 behind.
fn goes_left(directions: u32, row: u32) -> bool {
    return (directions & (1u << row)) != 0u;
}

fn goes_right(directions: u32, row: u32) -> bool {
    return (directions & (8u << row)) != 0u;
}

fn send_wishes(row: u32, directions: u32, lefts: Lanes, rights: Lanes) {
    if goes_left(directions, row) {
        send_left(WISH_BOX + row, lefts);
    }
    if goes_right(directions, row) {
        send_right(WISH_BOX + row, rights);
    }
}

// The wishes to come into `row` of these columns, from each side.
fn receive_wishes(row: u32, directions: u32, lefts: Lanes, rights: Lanes, passable: Sides) -> Sides {
    var asks: Sides;
    if goes_left(directions, row) {
        asks.right = from_right(WISH_BOX + row, lefts) & passable.right;
    }
    if goes_right(directions, row) {
        asks.left = from_left(WISH_BOX + row, rights) & passable.left;
    }
    return asks;
}

// The column that is moved into decides, since it holds both the target and the corner cell.
fn play(state: ptr<function, Outcome>, wish: Wishes, directions: u32, slips: Sides) {
    let waiting = ~state.gone;
    let forward = wish.ahead & waiting & ~state.ahead;
    let backward = wish.behind & waiting & ~state.behind;
    state.ahead |= forward;
    state.behind |= backward;
    state.went_ahead |= forward;
    state.went_behind |= backward;
    var gone = forward | backward;

    if (directions & (LEFTWARD | RIGHTWARD)) != 0u {
        let lefts = among(wish.left, waiting);
        let rights = among(wish.right, waiting);
        send_wishes(0u, directions, lefts.ahead, rights.ahead);
        send_wishes(1u, directions, lefts.level, rights.level);
        send_wishes(2u, directions, lefts.behind, rights.behind);
        workgroupBarrier();
        let passable = Sides(~state.here | slips.left, ~state.here | slips.right);
        let ahead = contest(receive_wishes(0u, directions, lefts.ahead, rights.ahead, passable), state.ahead);
        let level = contest(receive_wishes(1u, directions, lefts.level, rights.level, passable), state.here);
        let behind = contest(receive_wishes(2u, directions, lefts.behind, rights.behind, passable), state.behind);
        state.ahead |= ahead.left | ahead.right;
        state.here |= level.left | level.right;
        state.behind |= behind.left | behind.right;
        state.came_from_left = joined(state.came_from_left, Sideways(ahead.left, level.left, behind.left));
        state.came_from_right = joined(state.came_from_right, Sideways(ahead.right, level.right, behind.right));

        let granted = Sides(ahead.left | level.left | behind.left, ahead.right | level.right | behind.right);
        if (directions & LEFTWARD) != 0u {
            send_right(ANSWER_BOX, granted.right);
        }
        if (directions & RIGHTWARD) != 0u {
            send_left(ANSWER_BOX, granted.left);
        }
        workgroupBarrier();
        if (directions & LEFTWARD) != 0u {
            gone |= from_left(ANSWER_BOX, granted.right);
        }
        if (directions & RIGHTWARD) != 0u {
            gone |= from_right(ANSWER_BOX, granted.left);
        }
    }
    state.here &= ~gone;
    state.gone |= gone;
}

fn among(wishes: Sideways, rows: Lanes) -> Sideways {
    return Sideways(wishes.ahead & rows, wishes.level & rows, wishes.behind & rows);
}

fn joined(a: Sideways, b: Sideways) -> Sideways {
    return Sideways(a.ahead | b.ahead, a.level | b.level, a.behind | b.behind);
}

var<workgroup> ballot: atomic<u32>;
var<private> ballots_cast: u32;

const STOP: u32 = 0u;
const GO_ON: u32 = 1u;
const REPEAT: u32 = 2u;

// The highest choice in the workgroup. Each vote outbids all before it, so none needs clearing.
// The result comes from the uniform load alone, which lets a compiler see that it is uniform.
fn vote(choice: u32) -> u32 {
    ballots_cast += 4u;
    if choice != STOP || me == 0u {
        atomicMax(&ballot, ballots_cast + choice);
    }
    return workgroupUniformLoad(&ballot) % 4u;
}

// How the rows end if all moves but first tries straight ahead have led to `standing`.
fn after_following(standing: Lanes, straight: Lanes, refilled: Lanes, previous: Lanes) -> Lanes {
    let leavers = straight & ~row_ahead(standing, previous);
    return (standing & ~with_followers(leavers, straight & ~row_ahead(refilled, NONE))) | refilled;
}

// `previous`, `start` and `next` are the occupancy of this band and the two around it. Returns
// whether the sweep must go on to the next band. Inside `state`, that would not count as uniform.
fn settle(state: ptr<function, Outcome>, plan: Plan, slips: Sides, previous: Lanes, start: Lanes, next: Lanes, next_is_awake: bool) -> bool {
    let straight = plan.rounds[0].ahead;
    var ending = after_following(start, straight, NONE, previous);
    var pushed_back = NONE;
    var verdict: u32;
    loop {
        *state = Outcome();
        state.ahead = row_ahead(ending, previous);
        state.here = start | pushed_back;
        state.behind = row_behind(start, next);
        let first_went = straight & ~state.ahead;
#for directions in directions_by_round
        play(state, plan.rounds[{{ loop.index0 }}], {{ directions }}, slips);
#endfor
        let refilled = state.came_from_left.level | state.came_from_right.level;
        let pushed = row_ahead(state.went_behind | state.came_from_left.behind | state.came_from_right.behind, NONE);
        let standing = (start & ~(state.gone & ~first_went)) | refilled | pushed;
        let ended = after_following(standing, straight, refilled, previous);
        let wrong = any(ended != ending) || any(pushed != pushed_back);
        verdict = vote(select(select(STOP, GO_ON, next_is_awake || any(state.gone != NONE)), REPEAT, wrong));
        ending = ended;
        pushed_back = pushed;
        if verdict != REPEAT {
            break;
        }
    }
    return verdict == GO_ON;
}

// Whether an idle particle here, or one beside these columns, has an open move into them.
fn could_move(state: Outcome, own: Lanes, idle: Sides, slips: Sides) -> bool {
    var open = select(NONE, own & ~state.ahead, (IDLE_DIRECTIONS & STRAIGHT_AHEAD) != 0u)
        | select(NONE, own & ~state.behind, (IDLE_DIRECTIONS & STRAIGHT_BEHIND) != 0u);
    let beside = Sides(idle.left & (~state.here | slips.left), idle.right & (~state.here | slips.right));
    open |= (coming_into(0u, beside) & ~state.ahead) | (coming_into(1u, beside) & ~state.here) | (coming_into(2u, beside) & ~state.behind);
    return any(open != NONE);
}

fn coming_into(row: u32, idle: Sides) -> Lanes {
    return select(NONE, idle.right, goes_left(IDLE_DIRECTIONS, row)) | select(NONE, idle.left, goes_right(IDLE_DIRECTIONS, row));
}
