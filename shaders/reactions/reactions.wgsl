// Reactions and decay. A cell has three turns: with the cell above or below, with the one beside, and
// decay. One that has changed takes no further part, so whether a rule comes up on a turn depends only on
// how the block began. First the draws of all turns are made, a material at a time. Only the few blocks in
// which one comes up are then played in order.
//
// src/systems/reactions/table.rs describes the rules. Without HOT, all is at room temperature and stays so.
// Without ASKING, no rule has a condition.

#import dice
#import gpu/activity
#import gpu/planes
#import gpu/sums
#import gpu/tick
#import gpu/traits
#import reactions/masks
#import reactions/pair
#import records/rule
#import records/rule_heat
#import records/rules
#import records/start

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
    let start = start_record(select(slot, 0u, slot == UNCHANGED));
    // The same as `Thermal::made_from`.
    let fresh = start.steps;
    let is_outdone = (fresh > ROOM && old < fresh) || (fresh < ROOM && old > fresh);
    let before = select(old, fresh, start.is_stated || is_outdone);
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
fn meeting_condition(rule: RuleRecord) -> vec2<u32> {
#if ASKING
    let asked = planes_filled_with(rule.condition, 0u);
    return ~vec2(any_of(asked & left_fails), any_of(asked & right_fails));
#else
    return vec2(ALL);
#endif
}

// Where the rules for meeting `other` start, or 0 if there are none.
fn rules_for(own: RulesRecord, other: u32) -> u32 {
    let is_listed = other - own.first_partner < own.partners;
    let index = select(0u, own.row + other - own.first_partner, is_listed);
    let four = table_entry(index / 4u);
    let two = select(four.xy, four.zw, (index & 2u) != 0u);
    return select(0u, select(two.x, two.y, (index & 1u) != 0u), is_listed);
}

// The cells of `rows` for which a vertical neighbour, or else one beside, lies on one of `sides`.
fn on_sides(rows: vec2<u32>, sides: u32, is_vertical: bool) -> vec2<u32> {
    let vertical = select(0u, UPPER, (sides & SIDE_BELOW) != 0u) | select(0u, ~UPPER, (sides & SIDE_ABOVE) != 0u);
    return rows & select(select(vec2(0u), vec2(ALL), (vec2(sides) & vec2(SIDE_RIGHT, SIDE_LEFT)) != vec2(0u)), vec2(vertical), is_vertical);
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
        let rule = rule_record(index);
#if HOT
        let warm = rule_heat_record(index + 1u);
        let sides = select(warm.sides, 0u, list == 0u);
        let unfit = vec4(outside(heat.left, warm.least, warm.most), outside(heat.right, warm.least, warm.most));
        let fit = cells & ~(unfit.xzxz | unfit.ywyw);
#else
        let sides = select(rule.sides_in_room, 0u, list == 0u);
        let fit = cells;
#endif
        let applying = vec4(on_sides(fit.xy, sides, true), on_sides(fit.zw, sides, false)) & meeting_condition(rule).xyxy;
        let found = succeeding(applying, rule.purpose + select(vec2(0u, 1u), vec2(DECAY_TURN), decays), rule.chance);
        draws.restless |= applying.xy | applying.zw;
        draws.fired[0] |= select(found.xy, vec2(0u), decays);
        draws.fired[1] |= select(found.zw, vec2(0u), decays);
        draws.fired[DECAY_TURN] |= select(vec2(0u), found.xy | found.zw, decays);
        index += RULE_PARTS;
        if list == 0u || !rule.has_more {
            break;
        }
    }
}

// One round of the loop takes a material's decay, or its meetings with one other material.
fn draw_all(pair: Pair, inside: vec2<u32>) -> Draws {
    var draws: Draws;
    var rest = vec2(occupied(pair.left), occupied(pair.right));
    var own = vec2(0u);
    var own_slot = 0u;
    var around = vec2(0u);
    loop {
        let is_new = is_none(around);
        let slot = slot_of(first_cell_in(pair, select(around, rest, is_new)));
        let rows = rows_in(pair, slot) & inside;
        own = select(own, rows & rest, is_new);
        rest &= ~own;
        own_slot = select(own_slot, slot, is_new);
        let rules = rules_record(own_slot);
        let touching = select((other_row(own) | own.yx) & inside, vec2(0u), rules.partners == 0u);
        around = select(around & ~rows, touching, is_new);

        let halves = own.xyxy & vec4(UPPER, UPPER, ~UPPER, ~UPPER);
        let meeting = own.xyxy & vec4(other_row(rows), rows.yx);
        draw_rules(&draws, select(rules_for(rules, slot), rules.decay, is_new), select(meeting, halves, is_new), is_new);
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

fn rule_draw(rule: RuleRecord, own: vec2<u32>, turn: u32) -> u32 {
    let cell = origin + vec2(u32(own.x == 0u), firstTrailingBit(own.x | own.y));
    return draw(key, cell.x, cell.y, rule.purpose + turn);
}

// Whether the rule at `index` happens to the one cell `own`, which is at `steps`.
fn comes_up(index: u32, own: vec2<u32>, turn: u32, steps: u32) -> bool {
    let rule = rule_record(index);
#if HOT
    let warm = rule_heat_record(index + 1u);
    let sides = select(0u, warm.sides, steps >= warm.least && steps <= warm.most);
#else
    let sides = rule.sides_in_room;
#endif
    let applies = !is_none(on_sides(own & meeting_condition(rule), sides, turn == 0u));
    return applies & succeeds(rule_draw(rule, own, turn), rule.chance);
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
        let rules = rules_record(slot_of(cells.x));
        var index = select(rules_for(rules, slot_of(cells.y)), rules.decay, turn == DECAY_TURN);
#if HOT
        let steps = vec2(first_cell_in(heat, own), first_cell_in(heat, other));
#else
        let steps = vec2(ROOM);
#endif
        while !is_none(own) && !comes_up(index, own, turn, steps.x) {
            index += RULE_PARTS;
        }
        let rule = rule_record(index);
        let drawn = rule_draw(rule, own, turn);
        let made = vec2(rule.becomes, rule.other_becomes);
        changes.cells = with_change(changes.cells, change_of(cells.x, made.x, drawn), own);
        changes.cells = with_change(changes.cells, change_of(cells.y, made.y, drawn >> 2u), other);
#if HOT
        let gain = rule_heat_record(index + 1u).gain;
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
