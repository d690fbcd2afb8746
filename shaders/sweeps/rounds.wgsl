// The rounds of a row, played for all 32 rows of a band at once.
//
// A row depends on how the row ahead of it ended, so the band starts from a guess at that and
// repeats until the guess comes true. Row n is right after n + 1 repeats. The guess already lets
// columns follow their leavers, so free fall and rest need just one.
//
// The loops here test at the bottom, for lavapipe. It runs the body of a `while` once more after
// the test has failed, which doubles the cost of a loop that mostly runs once. With `while` in all
// of the walk's hot loops, a tick is a tenth slower.

#import sweeps/block
#import sweeps/move
#import sweeps/plan
#import sweeps/travel

// One column of a band, as the sweep finds it.
struct Column {
    plan: Plan,
    // The blocked rows of the previous band, this one and the next.
    previous: u32,
    start: u32,
    next: u32,
}

alias Columns = array<Column, LANES>;

// A column during the rounds, and after them. All masks are at the row that a particle starts from.
struct Outcome {
    // Whether the cell ahead, the cell itself and the one behind are blocked.
    ahead: u32,
    here: u32,
    behind: u32,
    // The move that each particle has made.
    made: Move,
}

alias Outcomes = array<Outcome, LANES>;

// What the columns on either side need to know of a plan. It is the same in every round.
struct Habits {
    slips: u32,
    idle: u32,
    // The cells that may not go sideways, as the band begins.
    pinned: u32,
}

fn habits_mail(column: Column) -> Mail {
    let pinned = column.plan.coheres & row_behind(column.start, column.next);
    return Mail(column.plan.slips, column.plan.idle, pinned, 0u);
}

fn habits_from(mail: Mail) -> Habits {
    return Habits(mail.x, mail.y, mail.z);
}

// The rows whose moves a column lets in, by the column that they come from.
struct Admitted {
    from_left: u32,
    from_right: u32,
    from_itself: u32,
}

fn admitted_mail(admitted: Admitted) -> Mail {
    return Mail(admitted.from_left, admitted.from_right, admitted.from_itself, 0u);
}

fn admitted_from(mail: Mail) -> Admitted {
    return Admitted(mail.x, mail.y, mail.z);
}

// For a round after the first. An index that varies at run time would take the plan out of
// registers.
fn try_of(plan: Plan, round: u32) -> Move {
    var chosen = Move();
#for round in range(1, ROUNDS)
    chosen = select(chosen, plan.tries[{{ round }}], round == {{ round }});
#endfor
    return chosen;
}

// The rows from which `tried` would reach a free cell of this column.
fn finds_room(state: Outcome, tried: Move) -> u32 {
    let level = ~(leaving_row(tried) | state.here);
    return (going_ahead(tried) & ~state.ahead) | level | (going_behind(tried) & ~state.behind);
}

// Fills the cells that the particles of `rows` come into.
fn fill(state: ptr<function, Outcome>, tried: Move, rows: u32) {
    state.ahead |= rows & going_ahead(tried);
    state.here |= rows & ~leaving_row(tried);
    state.behind |= rows & going_behind(tried);
}

// What a column asks of the one beside it.
struct Wish {
    tried: Move,
    slips: u32,
}

fn wish_from(tried: Move, habits: Mail) -> Wish {
    return Wish(tried, habits_from(habits).slips);
}

// The rows in which the target is free, and the corner cell too unless the particle slips by it.
fn is_open(state: Outcome, wish: Wish) -> u32 {
    return finds_room(state, wish.tried) & (~state.here | wish.slips);
}

// The column that is moved into decides, since it has both the target and the corner cell. Its own
// straight moves come first. `lean` is all ones if those that go left win a tie, and else 0.
fn admit(state: ptr<function, Outcome>, left: Wish, own: Move, right: Wish, lean: u32) -> Admitted {
    let ahead = going_ahead(own) & ~going_sideways(own) & ~state.ahead;
    let behind = going_behind(own) & ~going_sideways(own) & ~state.behind;
    state.ahead |= ahead;
    state.behind |= behind;

    let from_left = going_right(left.tried) & is_open(*state, left);
    let from_right = going_left(right.tried) & is_open(*state, right);
    let tie = from_left & from_right & ~leaving_row(left.tried ^ right.tried);
    let admitted = Admitted(from_left & ~(tie & lean), from_right & ~(tie & ~lean), ahead | behind);
    fill(state, left.tried, admitted.from_left);
    fill(state, right.tried, admitted.from_right);
    return admitted;
}

// Makes the `tries` that can be made, and returns the rest of them.
fn play_round(
    me: Invocation,
    states: ptr<function, Outcomes>,
    columns: Columns,
    tries: Own,
    habits: Wide,
    lean: u32,
) -> Own {
    var unpinned: Own;
#for lane in range(LANES)
    {
        let pinned = columns[{{ lane }}].plan.coheres & states[{{ lane }}].behind;
        unpinned[{{ lane }}] = only(tries[{{ lane }}], ~pinned);
    }
#endfor
    let asked = widened(me, 0u, unpinned);
    var answers: Own;
#for lane in range(LANES)
    {
        let left = wish_from(asked[{{ lane }}], habits[{{ lane }}]);
        let right = wish_from(asked[{{ lane + 2 }}], habits[{{ lane + 2 }}]);
        // naga cannot pass a pointer to an array's element.
        var state = states[{{ lane }}];
        answers[{{ lane }}] = admitted_mail(admit(&state, left, tries[{{ lane }}], right, lean));
        states[{{ lane }}] = state;
    }
#endfor
    let answered = widened(me, 1u, answers);
    var failed: Own;
#for lane in range(LANES)
    {
        let gone = admitted_from(answered[{{ lane }}]).from_right
            | admitted_from(answered[{{ lane + 1 }}]).from_itself
            | admitted_from(answered[{{ lane + 2 }}]).from_left;
        states[{{ lane }}].here &= ~gone;
        states[{{ lane }}].made |= only(tries[{{ lane }}], gone);
        failed[{{ lane }}] = only(tries[{{ lane }}], ~gone);
    }
#endfor
    return failed;
}

// Plays rounds for as long as any particle has a try left.
fn play(
    me: Invocation,
    states: ptr<function, Outcomes>,
    columns: Columns,
    habits: Wide,
    lean: u32,
) {
    var tries: Own;
#for lane in range(LANES)
    tries[{{ lane }}] = columns[{{ lane }}].plan.tries[0];
#endfor
    var round = 0u;
    loop {
        let failed = play_round(me, states, columns, tries, habits, lean);
        round += 1u;
        var waiting = 0u;
#for lane in range(LANES)
        {
            let next = try_of(columns[{{ lane }}].plan, round);
            tries[{{ lane }}] = only(next, going_anywhere(failed[{{ lane }}]));
            waiting |= going_anywhere(tries[{{ lane }}]);
        }
#endfor
        if !is_true_for_any(me, waiting != 0u) {
            break;
        }
    }
}

struct Guess {
    // The rows that are blocked when their rounds are over.
    ending: u32,
    // Those that a particle is pushed back into before their rounds begin.
    pushed: u32,
}

fn first_guess(column: Column) -> Guess {
    let straight = going_straight_ahead(column.plan.tries[0]);
    return Guess(after_following(column.start, straight, 0u, column.previous), 0u);
}

// What each row finds before its first round, if the guess is right.
fn opening(column: Column, guess: Guess) -> Outcome {
    let ahead = row_ahead(guess.ending, column.previous);
    let behind = row_behind(column.start, column.next);
    return Outcome(ahead, column.start | guess.pushed, behind, Move());
}

fn better_guess(column: Column, guess: Guess, end: Outcome) -> Guess {
    let begun = opening(column, guess);
    let straight = going_straight_ahead(column.plan.tries[0]);
    let gone = going_anywhere(end.made);
    let refilled = end.here & (gone | ~begun.here);
    let pushed = row_ahead(end.behind & ~begun.behind, 0u);
    // Those that went straight ahead at once are put back, for `after_following` to decide anew.
    let gone_otherwise = gone & ~(straight & ~begun.ahead);
    let standing = (column.start & ~gone_otherwise) | refilled | pushed;
    return Guess(after_following(standing, straight, refilled, column.previous), pushed);
}

// Leaves the band's true outcome in `states`. Returns whether anything in the block has moved.
fn settle(
    me: Invocation,
    states: ptr<function, Outcomes>,
    columns: Columns,
    habits: Wide,
    lean: u32,
) -> bool {
    var guesses: array<Guess, LANES>;
#for lane in range(LANES)
    guesses[{{ lane }}] = first_guess(columns[{{ lane }}]);
#endfor
    var verdict: Verdict;
    loop {
#for lane in range(LANES)
        states[{{ lane }}] = opening(columns[{{ lane }}], guesses[{{ lane }}]);
#endfor
        play(me, states, columns, habits, lean);
        var wrong = 0u;
        var gone = 0u;
#for lane in range(LANES)
        {
            let guess = guesses[{{ lane }}];
            let better = better_guess(columns[{{ lane }}], guess, states[{{ lane }}]);
            wrong |= (better.ending ^ guess.ending) | (better.pushed ^ guess.pushed);
            gone |= going_anywhere(states[{{ lane }}].made);
            guesses[{{ lane }}] = better;
        }
#endfor
        verdict = verdict_of(me, wrong, gone);
        if !verdict.is_wrong {
            break;
        }
    }
    return verdict.has_moved;
}
