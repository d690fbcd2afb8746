// Convection, conduction and then changes of phase, on the 16 blocks of a pair at once. The same as
// src/systems/heat/cpu.rs. All temperatures here are in steps.

#import gpu/activity
#import gpu/sums
#import heat/blocks
#import heat/convection
#import heat/kinds
#import heat/phases
#import reactions/masks
#import reactions/pair

// A carry out of the sum becomes the top bit.
fn halved(sum: Sum) -> Word {
    let layers = sum.word.layers;
    return Word(array(
        vec4(layers[0].yzw, layers[1].x),
        vec4(layers[1].yzw, layers[2].x),
        vec4(layers[2].yzw, layers[3].x),
        vec4(layers[3].yzw, sum.carry),
    ));
}

// Moving half the difference leaves both cells of a row with the mean, and the warmer with the odd
// step.
fn evened_out(steps: Pair) -> Pair {
    let sum = added(steps.left, steps.right, 0u);
    let is_odd = sum.word.layers[0].x;
    let low = halved(sum);
    let high = added(low, Word(), is_odd).word;
    let swap = masked(xor(low, high), greater(steps.left, steps.right));
    return Pair(xor(low, swap), xor(high, swap));
}

struct Met {
    steps: Pair,
    // The cells that have met empty space.
    aired: PairMask,
    // The rows in which something could have changed, whatever they drew.
    restless: u32,
}

// The two cells of each row meet, except in the rows of `skipped`.
fn meet(steps: Pair, conduction: Conduction, skipped: u32) -> Met {
    let even = evened_out(steps);
    let has_gap = rows_with_any(xor(steps.left, steps.right));
    // A gap of one step stays.
    let has_gap_to_halve = rows_with_any(xor(steps.left, even.left));

    let is_insulated = PairMask(in_either(conduction.insulates));
    let yielding = ~(conduction.empty | conduction.keeps_temperature | is_insulated);
    let faces_air = other_column(conduction.empty);
    let conducts = yielding & ~faces_air & PairMask(has_gap_to_halve);
    let airs = yielding & faces_air & PairMask(has_gap);

    let taken = conducts & PairMask(~skipped);
    let left = with_rows_of(steps.left, even.left, taken.x);
    let right = with_rows_of(steps.right, even.right, taken.y);
    return Met(Pair(left, right), airs & PairMask(~skipped), in_either(conducts | airs));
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
    let cells = fetch(place);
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
    let after = Pair(
        aired_toward_room(across.steps.left, aired.x),
        aired_toward_room(across.steps.right, aired.y),
    );

    let firm = ~(kinds.conduction.empty | kinds.is_gas);
    let past = past_thresholds(cells, after, kinds.has_changes, supported(likeness, firm));
    let changes = phase_changes(place, cells, after, past);
    apply(place, changes.cells);
    apply_heat(place, xor_pairs(xor_pairs(before, after), changes.heat));
    if (risen.restless | down.restless | across.restless) != 0u {
        mark(place.tile, FIELDS_CHANGED);
    }
}
