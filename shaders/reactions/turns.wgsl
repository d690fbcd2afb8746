// Decides which turns are taken, of those on which a rule has come up. The corners of a block go in
// a random order, and a cell takes part in one reaction at most.

#import dice
#import gpu/tick
#import reactions/masks
#import reactions/pair

// The cells that have each turn.
struct Turns {
    vertical: PairMask,
    beside: PairMask,
    decay: PairMask,
}

fn with_any_turn(turns: Turns) -> PairMask {
    return turns.vertical | turns.beside | turns.decay;
}

fn taken_turns(place: Place, fired: Turns) -> Turns {
    let rows = in_either(with_any_turn(fired));
    let first = first_corners(place, (rows | (rows >> 1u)) & UPPER);
    var play: Play;
    take_turns(&play, fired, first);
    take_turns(&play, fired, other_column(first));
    take_turns(&play, fired, other_row(first));
    take_turns(&play, fired, other_row(other_column(first)));
    return play.taken;
}

// The corner that goes first in each of `blocks`, which are given by their upper rows.
fn first_corners(place: Place, blocks: u32) -> PairMask {
    var corners = NO_CELLS;
    for (var rest = blocks; rest != 0u; rest &= rest - 1u) {
        let upper = firstTrailingBit(rest);
        // A block's draw is that of its corner d. It counts the corners from a to d.
        let corner = draw(tick.key, place.x, top_row(place) + upper + 1u, CORNER_ORDER) % 4u;
        let row = 1u << (upper + corner / 2u);
        corners |= select(PairMask(row, 0u), PairMask(0u, row), corner % 2u != 0u);
    }
    return corners;
}

struct Play {
    taken: Turns,
    // The cells that have taken part in a reaction.
    spent: PairMask,
}

// `own` has one corner of each block.
fn take_turns(play: ptr<function, Play>, fired: Turns, own: PairMask) {
    let vertical = own & fired.vertical & ~(play.spent | other_row(play.spent));
    play.taken.vertical |= vertical;
    play.spent |= vertical | other_row(vertical);

    let beside = own & fired.beside & ~(play.spent | other_column(play.spent));
    play.taken.beside |= beside;
    play.spent |= beside | other_column(beside);

    let decay = own & fired.decay & ~play.spent;
    play.taken.decay |= decay;
    play.spent |= decay;
}
