// A particle that does not always act may stay put although it could move. Its tile must then stay
// awake, or the particle would be stuck.

#import gpu/planes
#import sweeps/rounds

// Those of `rows` that would find room in this column. `directions` has three bits from `first_bit`
// on, which say whether they may have a move ahead, a level one, and one behind.
fn with_room(state: Outcome, rows: u32, directions: u32, first_bit: u32) -> u32 {
    let ahead = filled_with_bit(directions, first_bit) & ~state.ahead;
    let level = filled_with_bit(directions, first_bit + 1u) & ~state.here;
    let behind = filled_with_bit(directions, first_bit + 2u) & ~state.behind;
    return rows & (ahead | level | behind);
}

// The idle particles of a column beside this one that neither the corner rule nor their cohesion
// keeps out of it.
fn may_cross(state: Outcome, other: Habits) -> u32 {
    return other.idle & ~other.pinned & (~state.here | other.slips);
}

// The rows from which an idle particle, in this column or beside it, has an open move into it.
// `directions` are all the moves that any idle particle may have.
fn could_move(state: Outcome, left: Habits, own: Habits, right: Habits, directions: u32) -> u32 {
    return with_room(state, may_cross(state, left), directions, IDLE_RIGHT_BIT)
        | with_room(state, own.idle, directions, IDLE_STRAIGHT_BIT)
        | with_room(state, may_cross(state, right), directions, IDLE_LEFT_BIT);
}
