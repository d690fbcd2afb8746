// Convection, conduction and then changes of phase, on the 16 blocks of a pair at once. The same as
// src/systems/heat/cpu.rs. All temperatures here are in steps.

#import gpu/activity
#import gpu/sums
#import heat/blocks
#import heat/convection
#import heat/kinds
#import heat/phases
#import reactions/changes
#import reactions/masks
#import reactions/pair

// The rows whose two numbers differ by more than 1. `is_left_more` has the greater of each.
fn far_apart(steps: Pair, is_left_more: u32) -> u32 {
    // Takes the lesser from the greater, and looks for a bit above the lowest.
    var borrow = 0u;
    var rows = 0u;
#for n in range(16)
    {
        let plane = plane_of(steps, {{ n }});
#if n > 0
        rows |= plane.x ^ plane.y ^ borrow;
#endif
        borrow = majority(plane.x ^ is_left_more, plane.y ^ ~is_left_more, borrow);
    }
#endfor
    return rows;
}

// Moving half the difference leaves both cells of a row with the mean, and the warmer with the odd
// step. So each of `cells` gets half the sum, with a carry into it if it is the warmer.
fn evened_out(steps: Pair, is_left_warmer: u32, cells: PairMask) -> Pair {
    var even = steps;
    var carries = PairMask(is_left_warmer, ~is_left_warmer);
    // A plane at a time, since whole sums would take too many registers.
#for n in range(16)
    {
        let own = plane_of(steps, {{ n }});
        carries = vec2(majority(own.x, own.y, carries.x), majority(own.x, own.y, carries.y));
#if n < 15
        let above = plane_of(steps, {{ n + 1 }});
        let half = carries ^ PairMask(above.x ^ above.y);
#else
        let half = carries;
#endif
        let made = (half & cells) | (own & ~cells);
        even.left.layers[{{ n // 4 }}][{{ n % 4 }}] = made.x;
        even.right.layers[{{ n // 4 }}][{{ n % 4 }}] = made.y;
    }
#endfor
    return even;
}

struct Met {
    steps: Pair,
    changed: PairMask,
    // The cells that have met empty space.
    aired: PairMask,
    // The rows in which something could have changed, whatever they drew.
    restless: u32,
}

// The two cells of each row meet, except in the rows of `skipped`.
fn meet(steps: Pair, conduction: Conduction, skipped: u32) -> Met {
    let is_left_warmer = greater(steps.left, steps.right);
    let has_gap = rows_with_any(xor(steps.left, steps.right));
    // A gap of one step stays.
    let has_gap_to_halve = far_apart(steps, is_left_warmer);

    let is_insulated = PairMask(in_either(conduction.insulates));
    let yielding = ~(conduction.empty | conduction.keeps_temperature | is_insulated);
    let faces_air = other_column(conduction.empty);
    let conducts = yielding & ~faces_air & PairMask(has_gap_to_halve);
    let airs = yielding & faces_air & PairMask(has_gap);

    let taken = conducts & PairMask(~skipped);
    let even = evened_out(steps, is_left_warmer, taken);
    return Met(even, taken, airs & PairMask(~skipped), in_either(conducts | airs));
}

// To divide by the share is to drop a layer, and the room's share is a whole number.
const_assert AIRING_SHARE == 16u && ROOM % AIRING_SHARE == 0u;

// Moves `rows` one part in AIRING_SHARE of the way to the room's temperature, rounded up.
fn aired_toward_room(steps: Word, rows: u32) -> Word {
    let share = Word(array(steps.layers[1], steps.layers[2], steps.layers[3], vec4(0u)));
    let rounds_up = greater(steps, filled_with(ROOM)) & any_of(steps.layers[0]);
    // Adding the inverse subtracts one too many, which the carry gives back.
    let kept = added(steps, inverted(share), ~rounds_up).word;
    return with_rows_of(steps, added(kept, filled_with(ROOM / AIRING_SHARE), 0u).word, rows);
}

fn conduct(tile: u32, index: u32) {
    let place = place_of(tile, index);
    var cells = fetch(place);
    let before = fetch_steps(place);
    let kinds = kinds_of(place, cells, before);
    let likeness = likeness_of(cells);
    // A block must not cool a cell that is about to go off, or a hot speck could be a dud.
    let waiting = in_either(kinds.goes_off | other_row(kinds.goes_off));

    let convecting = kinds.convects & PairMask(~waiting);
    let risen = convect(place, transposed_pair(before), likeness, convecting);
    let idle = waiting | risen.turning;
    let in_columns = transposed_conduction(kinds.conduction);
    let down = meet(risen.steps, in_columns, kinds.refused.down | idle);
    let across = meet(transposed_pair(down.steps), kinds.conduction, kinds.refused.across | idle);
    let aired = transposed(down.aired) | across.aired;
    var after = Pair(
        aired_toward_room(across.steps.left, aired.x),
        aired_toward_room(across.steps.right, aired.y),
    );

    let firm = ~(kinds.conduction.empty | kinds.is_gas);
    let past = past_thresholds(cells, after, kinds.has_changes, supported(likeness, firm));
    let changed = change_phases(place, &cells, &after, past);
    let conducted = transposed(risen.changed | down.changed) | across.changed | aired;
    put(place, cells, changed.cells);
    put_steps(place, after, conducted | changed.steps);
    if (risen.restless | down.restless | across.restless) != 0u {
        mark(place.tile, FIELDS_CHANGED);
    }
}
