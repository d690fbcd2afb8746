// The rounds of a row, played for all 32 rows of a band at once.
//
// A row depends on how the row ahead of it ended, so the band starts from a guess at that and
// repeats until the guess comes true. Row n is right after n + 1 repeats. The guess already lets
// columns follow their leavers, so free fall and rest need just one.

#import gpu/planes
#import gpu/tick
#import sweeps/block
#import sweeps/plan
#import sweeps/travel

// One column of a band, as the sweep finds it.
struct Column {
    plan: Plan,
    // The occupancy of this band and the two around it.
    previous: u32,
    start: u32,
    next: u32,
}

alias Columns = array<Column, LANES>;

// All masks are at the row that a particle starts from.
struct Outcome {
    // The occupancy of the three rows.
    ahead: u32,
    here: u32,
    behind: u32,
    // The move that each particle has made.
    made: vec4<u32>,
}

alias Outcomes = array<Outcome, LANES>;

// A run-time index would take the plan out of registers.
fn try_of(plan: Plan, round: u32) -> vec4<u32> {
    var chosen = vec4(0u);
#for round in range(1, ROUNDS)
    chosen = select(chosen, plan.tries[{{ round }}], round == {{ round }});
#endfor
    return chosen;
}

fn straight_ahead(tried: vec4<u32>) -> u32 {
    return tried.z & ~(tried.x | tried.y);
}

// The rows from which `tried` would reach a free cell of this column.
fn finds_room(state: Outcome, tried: vec4<u32>) -> u32 {
    return (tried.z & ~state.ahead) | (tried.w & ~state.behind) | ~(tried.z | tried.w | state.here);
}

// The column that is moved into decides, since it holds both the target and the corner cell. Its own
// straight moves come first. `slips` are those of the left and the right neighbour. The answer is the
// rows that are let in from the left, from the right, and from the column itself.
fn admit(state: ptr<function, Outcome>, left: vec4<u32>, own: vec4<u32>, right: vec4<u32>, slips: vec2<u32>, lean: u32) -> vec4<u32> {
    let straight = own.zw & ~vec2(own.x | own.y) & ~vec2(state.ahead, state.behind);
    state.ahead |= straight.x;
    state.behind |= straight.y;
    let open = vec2(left.y & finds_room(*state, left), right.x & finds_room(*state, right)) & (~vec2(state.here) | slips);
    let tie = open.x & open.y & ~((left.z ^ right.z) | (left.w ^ right.w));
    let winners = open & ~vec2(tie & lean, tie & ~lean);
    state.ahead |= (winners.x & left.z) | (winners.y & right.z);
    state.behind |= (winners.x & left.w) | (winners.y & right.w);
    state.here |= (winners.x & ~(left.z | left.w)) | (winners.y & ~(right.z | right.w));
    return vec4(winners, straight.x | straight.y, 0u);
}

// Plays rounds for as long as any particle has a try left.
fn play(states: ptr<function, Outcomes>, columns: Columns, slips: Wide, lean: u32) {
    var tries: Own;
#for lane in range(LANES)
    tries[{{ lane }}] = columns[{{ lane }}].plan.tries[0];
#endfor
    var round = 0u;
    loop {
        var unpinned: Own;
#for lane in range(LANES)
        unpinned[{{ lane }}] = tries[{{ lane }}] & ~vec4(columns[{{ lane }}].plan.coheres & states[{{ lane }}].behind);
#endfor
        let wishes = widened(0u, unpinned);
        var answers: Own;
#for lane in range(LANES)
        {
            var state = states[{{ lane }}];
            answers[{{ lane }}] = admit(&state, wishes[{{ lane }}], tries[{{ lane }}], wishes[{{ lane + 2 }}], vec2(slips[{{ lane }}].x, slips[{{ lane + 2 }}].x), lean);
            states[{{ lane }}] = state;
        }
#endfor
        let granted = widened(1u, answers);
        var waiting = 0u;
        round += 1u;
#for lane in range(LANES)
        {
            let gone = granted[{{ lane }}].y | answers[{{ lane }}].z | granted[{{ lane + 2 }}].x;
            states[{{ lane }}].here &= ~gone;
            states[{{ lane }}].made |= tries[{{ lane }}] & vec4(gone);
            tries[{{ lane }}] = try_of(columns[{{ lane }}].plan, round) & vec4(any_of(tries[{{ lane }}]) & ~gone);
            waiting |= any_of(tries[{{ lane }}]);
        }
#endfor
        if vote(u32(waiting != 0u)) == 0u {
            break;
        }
    }
}

// A guess is how the rows end, and those that a particle is pushed back into before their turn.
fn opening(column: Column, guess: vec2<u32>) -> Outcome {
    return Outcome(row_ahead(guess.x, column.previous), column.start | guess.y, row_behind(column.start, column.next), vec4(0u));
}

fn better_guess(column: Column, guess: vec2<u32>, end: Outcome) -> vec2<u32> {
    let begun = opening(column, guess);
    let straight = straight_ahead(column.plan.tries[0]);
    let gone = any_of(end.made);
    let refilled = end.here & (gone | ~begun.here);
    let pushed = row_ahead(end.behind & ~begun.behind, 0u);
    let standing = (column.start & ~(gone & ~(straight & ~begun.ahead))) | refilled | pushed;
    return vec2(after_following(standing, straight, refilled, column.previous), pushed);
}

// `slips` has the plans' in x. Returns STILL or MOVED.
fn settle(states: ptr<function, Outcomes>, columns: Columns, slips: Wide, lean: u32) -> u32 {
    var guesses: array<vec2<u32>, LANES>;
#for lane in range(LANES)
    guesses[{{ lane }}].x = after_following(columns[{{ lane }}].start, straight_ahead(columns[{{ lane }}].plan.tries[0]), 0u, columns[{{ lane }}].previous);
#endfor
    var verdict: u32;
    loop {
#for lane in range(LANES)
        states[{{ lane }}] = opening(columns[{{ lane }}], guesses[{{ lane }}]);
#endfor
        play(states, columns, slips, lean);
        var wrong = vec2(0u);
        var gone = 0u;
#for lane in range(LANES)
        {
            let better = better_guess(columns[{{ lane }}], guesses[{{ lane }}], states[{{ lane }}]);
            wrong |= better ^ guesses[{{ lane }}];
            gone |= any_of(states[{{ lane }}].made);
            guesses[{{ lane }}] = better;
        }
#endfor
        verdict = vote(select(select(STILL, MOVED, gone != 0u), REPEAT, (wrong.x | wrong.y) != 0u));
        if verdict != REPEAT {
            break;
        }
    }
    return verdict;
}

// The rows from which an idle particle, in this column or beside it, has an open move into it. The
// neighbours' masks are their slips, and their idle and pinned cells. `directions` has a bit for each move that an
// idle particle may have: to the left (ahead, level, behind), to the right, then straight.
fn could_move(state: Outcome, left: vec4<u32>, own: vec4<u32>, right: vec4<u32>, directions: u32) -> u32 {
    let room = ~vec3(state.ahead, state.here, state.behind);
    let leftward = planes_filled_with(directions, 0u).xyz & vec3(right.y & ~right.z & (room.y | right.x));
    let rightward = planes_filled_with(directions, 3u).xyz & vec3(left.y & ~left.z & (room.y | left.x));
    let straight = planes_filled_with(directions, 6u).xyz & vec3(own.y);
    return any_of(vec4((leftward | rightward | straight) & room, 0u));
}
