// Reactions and decay. A cell has three turns: with the cell above or below, with the one beside, and
// decay. One that has changed takes no further part, so whether a rule comes up on a turn depends only on
// how the block began. First the draws of all turns are made, a material at a time. Only the few blocks in
// which one comes up are then played in order.
//
// src/gpu/table/reactions.rs describes the rules. Without HOT, all is at room temperature and stays so.
// Without ASKING, no rule has a condition.

#import dice
#import gpu/activity
#import gpu/passes/checkerboard/masks
#import gpu/passes/checkerboard/pair
#import gpu/planes
#import gpu/sums
#import gpu/tick
#import gpu/traits

const ABOVE: u32 = 1u;
const BELOW: u32 = 2u;
const LEFT: u32 = 4u;
const RIGHT: u32 = 8u;
const DECAY_TURN: u32 = 2u;

// The cells of each turn.
alias Turns = array<vec2<u32>, 3>;

var<private> key: u32;
// The left column, and the row of bit 0.
var<private> origin: vec2<u32>;

#if HOT
// In steps.
var<private> heat: Pair;

// What to XOR into the temperature of a cell that becomes `slot` and gains `steps`.
fn heat_change_of(old: u32, slot: u32, steps: i32) -> u32 {
    let start = record(select(slot, 0u, slot == UNCHANGED), TRAITS_PART).w;
    // The same as `Thermal::made_from`.
    let fresh = start & 0xffffu;
    let is_outdone = (fresh > ROOM && old < fresh) || (fresh < ROOM && old > fresh);
    let before = select(old, fresh, (start & HAS_START) != 0u || is_outdone);
    return old ^ select(u32(clamp(i32(before) + steps, 0, 0xffff)), ROOM, slot == 0u);
}
#endif

#if ASKING
@resource var unmet: texture_2d<u32>;

// For each of the four conditions of their materials, the cells that fail it.
var<private> left_fails: vec4<u32>;
var<private> right_fails: vec4<u32>;

fn fetch_unmet(place: Place) {
    for (var n = 0u; n < word_count(place); n += 1u) {
        let stored = textureLoad(unmet, texel_at(select(0u, pair_word_index(place, n), has_pair_word(place, n))), 0);
        let rows = select(stored << vec4(tick.shift_y), stored >> vec4(31u), n >= 2u);
        left_fails |= select(vec4(0u), rows, n % 2u == 0u && has_pair_word(place, n));
        right_fails |= select(vec4(0u), rows, n % 2u != 0u && has_pair_word(place, n));
    }
}
#endif

// The cells that meet the condition of a rule, or all if it has none.
fn meeting_condition(rule: vec4<u32>) -> vec2<u32> {
#if ASKING
    let asked = planes_filled_with(rule.w, FIRST_CONDITION);
    return ~vec2(any_of(asked & left_fails), any_of(asked & right_fails));
#else
    return vec2(ALL);
#endif
}

// Where the rules for meeting `other` start, or 0 if there are none.
fn rules_for(own: vec4<u32>, other: u32) -> u32 {
    let is_listed = other - own.y < own.z;
    let index = select(0u, own.x + other - own.y, is_listed);
    let four = table_entry(index / 4u);
    let two = select(four.xy, four.zw, (index & 2u) != 0u);
    return select(0u, select(two.x, two.y, (index & 1u) != 0u), is_listed);
}

// The cells of `rows` for which a vertical neighbour, or else one beside, lies on one of `sides`.
fn on_sides(rows: vec2<u32>, sides: u32, is_vertical: bool) -> vec2<u32> {
    let vertical = select(0u, UPPER, (sides & BELOW) != 0u) | select(0u, ~UPPER, (sides & ABOVE) != 0u);
    return rows & select(select(vec2(0u), vec2(ALL), (vec2(sides) & vec2(RIGHT, LEFT)) != vec2(0u)), vec2(vertical), is_vertical);
}

// Those of `cells` whose draw succeeds. There are two masks for each of two purposes.
fn succeeding(cells: vec4<u32>, purposes: vec2<u32>, chance: u32) -> vec4<u32> {
    let columns = vec2(stream(key, purposes.x), stream(key, purposes.y)).xxyy;
    var found = vec4(0u);
    var rest = cells;
    loop {
        let one = rest & (vec4(0u) - rest);
        let spots = columns ^ ((origin.x + vec4(0u, 1u, 0u, 1u)) | ((origin.y + firstTrailingBit(rest)) << vec4(16u)));
        let drawn = vec4(scramble(spots.x), scramble(spots.y), scramble(spots.z), scramble(spots.w));
        found |= select(vec4(0u), one, (drawn >> vec4(8u)) < vec4(chance));
        rest ^= one;
        if any_of(rest) == 0u {
            break;
        }
    }
    return found;
}

struct Draws {
    fired: Turns,
    // The cells that any rule applies to.
    restless: vec2<u32>,
}

// Draws for a list of rules. `cells` are those of the first two turns. Decay needs one mask, so its upper
// and lower rows take a half each.
fn draw_rules(draws: ptr<function, Draws>, list: u32, cells: vec4<u32>, decays: bool) {
    var index = list;
    loop {
        let rule = table_entry(index);
#if HOT
        let more = table_entry(index + 1u);
        let sides = select(rule.w | more.z, 0u, list == 0u);
        let unfit = vec4(outside(heat.left, more.x), outside(heat.right, more.x));
        let fit = cells & ~(unfit.xzxz | unfit.ywyw);
#else
        let sides = select(rule.w, 0u, list == 0u);
        let fit = cells;
#endif
        let applying = vec4(on_sides(fit.xy, sides, true), on_sides(fit.zw, sides, false)) & meeting_condition(rule).xyxy;
        let found = succeeding(applying, rule.z + select(vec2(0u, 1u), vec2(DECAY_TURN), decays), rule.x);
        draws.restless |= applying.xy | applying.zw;
        draws.fired[0] |= select(found.xy, vec2(0u), decays);
        draws.fired[1] |= select(found.zw, vec2(0u), decays);
        draws.fired[DECAY_TURN] |= select(vec2(0u), found.xy | found.zw, decays);
        index += RULE_PARTS;
        if (sides & MORE_RULES) == 0u {
            break;
        }
    }
}

// One round of the loop takes a material's decay, or its meetings with one other material.
fn draw_all(pair: Pair, inside: vec2<u32>) -> Draws {
    var draws: Draws;
    var rest = vec2(occupied(pair.left), occupied(pair.right));
    var own = vec2(0u);
    var rules = vec4(0u);
    var around = vec2(0u);
    loop {
        let is_new = is_none(around);
        let slot = slot_of(first_cell_in(pair, select(around, rest, is_new)));
        let rows = rows_in(pair, slot) & inside;
        own = select(own, rows & rest, is_new);
        rest &= ~own;
        rules = select(rules, record(slot, RULES_PART), is_new);
        let touching = select((other_row(own) | own.yx) & inside, vec2(0u), rules.z == 0u);
        around = select(around & ~rows, touching, is_new);

        let halves = own.xyxy & vec4(UPPER, UPPER, ~UPPER, ~UPPER);
        let meeting = own.xyxy & vec4(other_row(rows), rows.yx);
        draw_rules(&draws, select(rules_for(rules, slot), rules.w, is_new), select(meeting, halves, is_new), is_new);
        if is_none(rest | around) {
            break;
        }
    }
    return draws;
}

// The turns that are taken, of those that fired. The corners of a block go in a random order.
fn in_order(fired: Turns) -> Turns {
    var taken: Turns;
    let any_turn = fired[0] | fired[1] | fired[2];
    var blocks = (any_turn.x | any_turn.y | ((any_turn.x | any_turn.y) >> 1u)) & UPPER;
    loop {
        let upper = blocks & (0u - blocks);
        let order = draw(key, origin.x + 1u, origin.y + firstTrailingBit(blocks) + 1u, CORNER_ORDER);
        var own = select(vec2(1u, 0u), vec2(0u, 1u), (order & 1u) != 0u) * (upper << ((order >> 1u) & 1u));
        var spent = vec2(0u);
#for n in range(4)
        take_turns(&taken, &spent, fired, own);
        own = {{ "other_row(own)" if n % 2 else "own" }}.yx;
#endfor
        blocks ^= upper;
        if blocks == 0u {
            break;
        }
    }
    return taken;
}

fn take_turns(taken: ptr<function, Turns>, spent: ptr<function, vec2<u32>>, fired: Turns, own: vec2<u32>) {
    let vertical = own & fired[0] & ~(*spent | other_row(*spent));
    *spent |= vertical | other_row(vertical);
    let beside = own & fired[1] & ~(*spent | spent.yx);
    *spent |= beside | beside.yx;
    let decay = own & fired[DECAY_TURN] & ~*spent;
    *spent |= decay;
    *taken = Turns(taken[0] | vertical, taken[1] | beside, taken[2] | decay);
}

// Each taken turn finds its rule again.
fn changes_of(pair: Pair, taken: Turns) -> Changes {
    var changes: Changes;
    var rest = taken[0] | taken[1] | taken[2];
    loop {
        let own = first_of(rest);
        let turn = u32(is_none(own & taken[0])) + u32(!is_none(own & taken[DECAY_TURN]));
        let other = select(own.yx, other_row(own), turn == 0u);
        let cells = vec2(first_cell_in(pair, own), first_cell_in(pair, other));
        let rules = record(slot_of(cells.x), RULES_PART);
        var index = select(rules_for(rules, slot_of(cells.y)), rules.w, turn == DECAY_TURN);
        var products = 0u;
        var drawn = 0u;
#if HOT
        let steps = vec2(first_cell_in(heat, own), first_cell_in(heat, other));
        var gain = 0u;
#endif
        loop {
            let rule = table_entry(index);
            let tried = draw(key, origin.x + u32(own.x == 0u), origin.y + firstTrailingBit(own.x | own.y), rule.z + turn);
#if HOT
            let more = table_entry(index + 1u);
            let sides = select(0u, more.z, steps.x >= (more.x & 0xffffu) && steps.x <= more.x >> 16u);
#else
            let sides = rule.w;
#endif
            let wins = succeeds(tried, rule.x) && !is_none(on_sides(own & meeting_condition(rule), sides, turn == 0u));
#if HOT
            gain |= select(0u, more.y, wins);
#endif
            products |= select(0u, rule.y, wins);
            drawn |= select(0u, tried, wins);
            index += RULE_PARTS;
            if wins || is_none(own) {
                break;
            }
        }
        let made = vec2(products & 0xffffu, products >> 16u);
        changes.cells = with_change(changes.cells, change_of(cells.x, made.x, drawn), own);
        changes.cells = with_change(changes.cells, change_of(cells.y, made.y, drawn >> 2u), other);
#if HOT
        changes.heat = with_change(changes.heat, heat_change_of(steps.x, made.x, i32(gain)), own);
        changes.heat = with_change(changes.heat, heat_change_of(steps.y, made.y, select(i32(gain), 0, made.y == UNCHANGED)), other);
#endif
        rest ^= own;
        if is_none(rest) {
            break;
        }
    }
    return changes;
}

@compute @workgroup_size(WORKGROUP)
fn react(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let place = place_of(workgroup, index);
    key = tick.key;
    origin = vec2(place.x - 1u, place.band * 32u - tick.shift_y);
    let pair = fetch(place);
#if HOT
    heat = in_steps(fetch_heat(place));
#endif
#if ASKING
    fetch_unmet(place);
#endif
    let draws = draw_all(pair, rows_in_world(place));
    let changes = changes_of(pair, in_order(draws.fired));
    apply(place, changes.cells);
#if HOT
    apply_heat(place, changes.heat);
#endif
    if !is_none(draws.restless) {
        mark(place.tile, REACTION_RESTLESS);
    }
}
