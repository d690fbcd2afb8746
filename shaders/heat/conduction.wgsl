// Convection and conduction, on 16 blocks at once. The same as src/cpu/heat.rs.
//
// The two words of a pair meet side by side. For the meetings of a column, the pair is *transposed*, so
// that one word has the upper cells and the other the lower ones:
//
//   a b      a c
//   c d      b d

#import dice
#import gpu/activity
#import gpu/sums
#import gpu/tick
#import gpu/traits
#import heat/phases
#import reactions/masks
#import reactions/pair
#import records/heat

fn transposed(rows: vec2<u32>) -> vec2<u32> {
    let differing = ((rows.x >> 1u) ^ rows.y) & UPPER;
    return rows ^ vec2(differing << 1u, differing);
}

fn transposed_pair(pair: Pair) -> Pair {
    let differing = masked(xor(shifted_up(pair.left, 1u), pair.right), UPPER);
    return Pair(xor(pair.left, shifted_down(differing, 1u)), xor(pair.right, differing));
}

fn either(rows: vec2<u32>) -> u32 {
    return rows.x | rows.y;
}

fn both(rows: vec2<u32>) -> u32 {
    return rows.x & rows.y;
}

// A random number for each meeting, as bit planes: first for those of columns, then for those of rows.
alias Coins = array<vec2<u32>, CONDUCTIVITY_BITS>;

fn coins_for(place: Place) -> Coins {
    return Coins(
#for bit in range(CONDUCTIVITY_BITS)
        vec2(draw(tick.key, place.x, place.band, CONDUCT_DOWN + {{ bit }}), draw(tick.key, place.x, place.band, CONDUCT_ACROSS + {{ bit }})),
#endfor
    );
}

// The meetings that cells of one conductivity take part in and turn down.
fn refused(coins: Coins, cells: vec2<u32>, conductivity: u32) -> vec2<u32> {
    var less = vec2(0u);
#for bit in range(CONDUCTIVITY_BITS)
    less = (~coins[{{ bit }}] & less) | ((~coins[{{ bit }}] | less) & vec2(filled_with_bit(conductivity, {{ bit }})));
#endfor
    return vec2(either(transposed(cells)), either(cells)) & ~(less | vec2(filled_with_bit(conductivity, CONDUCTIVITY_BITS)));
}

struct Kinds {
    empty: vec2<u32>,
    // Those outside the world are among them.
    insulates: vec2<u32>,
    keeps_temperature: vec2<u32>,
    convects: vec2<u32>,
    is_gas: vec2<u32>,
    changeable: vec2<u32>,
    // As `refused` gives them.
    refused: vec2<u32>,
    // The rows in which a cell is past a rising threshold that has no latent heat.
    goes_off: u32,
}

fn kinds_of(cells: Pair, heat: Pair, inside: vec2<u32>, coins: Coins) -> Kinds {
    var kinds: Kinds;
    var rest = vec2(occupied(cells.left), occupied(cells.right));
    kinds.empty = inside & ~rest;
    kinds.insulates = ~inside;
    kinds.refused = refused(coins, kinds.empty, AIR_CONDUCTIVITY);
    loop {
        let slot = slot_of(first_cell_in(cells, rest));
        let rows = rows_in(cells, slot) & rest;
        let record = heat_record(slot);
#for name in ["keeps_temperature", "convects", "is_gas"]
        kinds.{{ name }} |= select(vec2(0u), rows, record.{{ name }});
#endfor
        kinds.insulates |= select(vec2(0u), rows, record.conductivity == 0u);
        kinds.changeable |= select(vec2(0u), rows, record.has_changes);
        kinds.refused |= refused(coins, rows, record.conductivity);
        let threshold = filled_with(record.above);
        let is_past = vec2(greater(heat.left, threshold), greater(heat.right, threshold));
        kinds.goes_off |= select(0u, either(rows & is_past), record.latent_heat_above == 0u);
        rest &= ~rows;
        if is_none(rest) {
            break;
        }
    }
    return kinds;
}

// Whether anything could have changed, had a draw gone otherwise.
var<private> restless: u32;

fn with_columns_swapped(lower: Word, blocks: u32) -> Word {
    let differing = masked(xor(lower, shifted_up(lower, 1u)), blocks);
    return xor(lower, xor(differing, shifted_down(differing, 1u)));
}

struct Convected {
    heat: Pair,
    // Both rows of the blocks that are turning over.
    turning: u32,
}

// `heat` is transposed.
fn convect(place: Place, heat: Pair, likeness: Likeness, convects: vec2<u32>) -> Convected {
    var coins = 0u;
#for bit in range(3)
    coins |= draw(tick.key, place.x, place.band, CONVECT + {{ bit }});
#endfor
    let of_one_kind = both(likeness.vertical) & likeness.beside & UPPER;
    let columns = transposed(likeness.vertical).x;
    let diagonal = select(0u, of_one_kind, tick.shift_x != tick.shift_y);
    let lower = with_columns_swapped(heat.right, diagonal);
    let unstable = greater(lower, heat.left) & columns & transposed(convects).x;
    restless |= unstable;
    let swapping = masked(xor(heat.left, lower), unstable & coins);
    let turning = (unstable | (unstable >> 1u)) & of_one_kind;
    return Convected(Pair(xor(heat.left, swapping), with_columns_swapped(xor(lower, swapping), diagonal)), turning | (turning << 1u));
}

fn halved(sum: Sum) -> Word {
    let layers = sum.word.layers;
    return Word(array(vec4(layers[0].yzw, layers[1].x), vec4(layers[1].yzw, layers[2].x), vec4(layers[2].yzw, layers[3].x), vec4(layers[3].yzw, sum.carry)));
}

struct Met {
    heat: Pair,
    // The cells that have met empty space.
    aired: vec2<u32>,
}

// Moving half the difference leaves both with the mean, and the warmer with the odd step.
fn meet(heat: Pair, empty: vec2<u32>, insulates: vec2<u32>, keeps_temperature: vec2<u32>, refused: u32) -> Met {
    let sum = added(heat.left, heat.right, 0u);
    let low = halved(sum);
    let high = added(low, Word(), sum.word.layers[0].x).word;
    let odd_step = masked(xor(low, high), greater(heat.left, heat.right));
    let changes = Pair(xor(heat.left, xor(low, odd_step)), xor(heat.right, xor(high, odd_step)));

    let yielding = ~(empty | keeps_temperature) & vec2(~either(insulates));
    let conducts = yielding & ~empty.yx & vec2(rows_with_any(changes.left));
    let airs = yielding & empty.yx & vec2(rows_with_any(xor(heat.left, heat.right)));
    restless |= either(conducts | airs);
    let taken = conducts & vec2(~refused);
    return Met(Pair(xor(heat.left, masked(changes.left, taken.x)), xor(heat.right, masked(changes.right, taken.y))), airs & vec2(~refused));
}

// Moves `rows` a sixteenth of the way to the room, rounded up. A sixteenth is the layers but the first.
fn aired_toward_room(steps: Word, rows: u32) -> Word {
    let sixteenth = Word(array(steps.layers[1], steps.layers[2], steps.layers[3], vec4(0u)));
    let rounds_up = greater(steps, filled_with(ROOM)) & any_of(steps.layers[0]);
    let result = added(added(steps, inverted(sixteenth), ~rounds_up).word, filled_with(ROOM / 16u), 0u).word;
    return with_rows_of(steps, result, rows);
}

const_assert ROOM % 16u == 0u;

@compute @workgroup_size(WORKGROUP)
fn conduct(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let place = place_of(workgroup, index);
    let cells = fetch(place);
    let inside = rows_in_world(place);
    let before = in_steps(fetch_heat(place));
    let kinds = kinds_of(cells, before, inside, coins_for(place));
    let likeness = likeness_of(cells);
    let waiting = kinds.goes_off | other_row(vec2(kinds.goes_off)).x;

    let risen = convect(place, transposed_pair(before), likeness, kinds.convects & vec2(~waiting));
    let idle = waiting | risen.turning;
    let down = meet(risen.heat, transposed(kinds.empty), transposed(kinds.insulates), transposed(kinds.keeps_temperature), kinds.refused.x | idle);
    let across = meet(transposed_pair(down.heat), kinds.empty, kinds.insulates, kinds.keeps_temperature, kinds.refused.y | idle);
    let aired = transposed(down.aired) | across.aired;
    let after = Pair(aired_toward_room(across.heat.left, aired.x), aired_toward_room(across.heat.right, aired.y));

    let past = past_thresholds(cells, after, kinds.changeable, supported(likeness, ~(kinds.empty | kinds.is_gas)));
    let changes = phase_changes(place, cells, after, past);
    apply(place, changes.cells);
    apply_heat(place, Pair(xor(xor(before.left, after.left), changes.heat.left), xor(xor(before.right, after.right), changes.heat.right)));
    if restless != 0u {
        mark(place.tile, FIELDS_CHANGED);
    }
}
