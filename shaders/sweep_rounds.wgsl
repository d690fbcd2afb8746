// The rounds of a row, played for all 32 rows of a band at once.
//
// A row depends on how the row ahead of it ended, so the band starts from a guess at that and
// repeats until the guess comes true. Row n is right after n + 1 repeats. The guess already lets
// columns follow their leavers, so free fall and rest need just one.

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

// Made from the material table by the generated `plan_moves`.
struct Plan {
    // Would move, but does not act this tick.
    idle: Lanes,
    // Ignores the corner rule.
    slips: Lanes,
#for round ROUNDS
    round$round: Wishes,
#end
}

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
    // Whether the sweep must go on to the next band.
    goes_on: bool,
}

fn contest(lefts: Lanes, rights: Lanes, taken: Lanes) -> Sides {
    let tie = lefts & rights;
    let lean = Lanes(tick.leans_left);
    return Sides(lefts & ~taken & ~(tie & lean), rights & ~taken & ~(tie & ~lean));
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
        let lefts = array(wish.left.ahead & waiting, wish.left.level & waiting, wish.left.behind & waiting);
        let rights = array(wish.right.ahead & waiting, wish.right.level & waiting, wish.right.behind & waiting);
#for row 3
        if (directions & (1u << $row)) != 0u {
            send_left(WISH_BOX + $row, lefts[$row]);
        }
        if (directions & (8u << $row)) != 0u {
            send_right(WISH_BOX + $row, rights[$row]);
        }
#end
        workgroupBarrier();
#for row 3
        var asks$row: Sides;
        if (directions & (1u << $row)) != 0u {
            asks$row.right = from_right(WISH_BOX + $row, lefts[$row]) & (~state.here | slips.right);
        }
        if (directions & (8u << $row)) != 0u {
            asks$row.left = from_left(WISH_BOX + $row, rights[$row]) & (~state.here | slips.left);
        }
#end
        let ahead = contest(asks0.left, asks0.right, state.ahead);
        let level = contest(asks1.left, asks1.right, state.here);
        let behind = contest(asks2.left, asks2.right, state.behind);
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

fn joined(a: Sideways, b: Sideways) -> Sideways {
    return Sideways(a.ahead | b.ahead, a.level | b.level, a.behind | b.behind);
}

var<workgroup> ballot: atomic<u32>;
var<private> ballots_cast: u32;

const STOP: u32 = 0u;
const GO_ON: u32 = 1u;
const REPEAT: u32 = 2u;

// The highest choice in the workgroup. Each vote outbids all before it, so none needs clearing.
fn vote(choice: u32) -> u32 {
    ballots_cast += 4u;
    if choice != STOP {
        atomicMax(&ballot, ballots_cast + choice);
    }
    return max(workgroupUniformLoad(&ballot), ballots_cast) - ballots_cast;
}

// How the rows end if all moves but first tries straight ahead have led to `standing`.
fn after_following(standing: Lanes, straight: Lanes, refilled: Lanes, previous: Lanes) -> Lanes {
    let leavers = straight & ~row_ahead(standing, previous);
    return (standing & ~with_followers(leavers, straight & ~row_ahead(refilled, NONE))) | refilled;
}

// `previous`, `start` and `next` are the occupancy of this band and the two around it.
fn settle(plan: Plan, slips: Sides, previous: Lanes, start: Lanes, next: Lanes, next_is_awake: bool) -> Outcome {
    let straight = plan.round0.ahead;
    var ending = after_following(start, straight, NONE, previous);
    var pushed_back = NONE;
    var state: Outcome;
    loop {
        state = Outcome();
        state.ahead = row_ahead(ending, previous);
        state.here = start | pushed_back;
        state.behind = row_behind(start, next);
        let first_went = straight & ~state.ahead;
#for round ROUNDS
        play(&state, plan.round$round, DIRECTIONS_$round, slips);
#end
        let refilled = state.came_from_left.level | state.came_from_right.level;
        let pushed = row_ahead(state.went_behind | state.came_from_left.behind | state.came_from_right.behind, NONE);
        let standing = (start & ~(state.gone & ~first_went)) | refilled | pushed;
        let ended = after_following(standing, straight, refilled, previous);
        let wrong = any(ended != ending) || any(pushed != pushed_back);
        let verdict = vote(select(select(STOP, GO_ON, next_is_awake || any(state.gone != NONE)), REPEAT, wrong));
        ending = ended;
        pushed_back = pushed;
        state.goes_on = verdict == GO_ON;
        if verdict != REPEAT {
            break;
        }
    }
    return state;
}

// Whether an idle particle here, or one beside these columns, has an open move into them.
fn could_move(state: Outcome, own: Lanes, idle: Sides, slips: Sides) -> bool {
    var open = select(NONE, own & ~state.ahead, (IDLE_DIRECTIONS & STRAIGHT_AHEAD) != 0u)
        | select(NONE, own & ~state.behind, (IDLE_DIRECTIONS & STRAIGHT_BEHIND) != 0u);
    let free = array(~state.ahead, ~state.here, ~state.behind);
#for row 3
    open |= select(NONE, idle.right & free[$row] & (free[1] | slips.right), (IDLE_DIRECTIONS & (1u << $row)) != 0u);
    open |= select(NONE, idle.left & free[$row] & (free[1] | slips.left), (IDLE_DIRECTIONS & (8u << $row)) != 0u);
#end
    return any(open != NONE);
}
