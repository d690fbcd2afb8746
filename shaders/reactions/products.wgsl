// What the turns that are taken make of their cells. There are few, so they go one by one, and each
// finds its rule again. No cell is in two of them, so none reads what another has changed.

#import dice
#import reactions/changes
#import reactions/masks
#import reactions/pair
#import reactions/rules
#import reactions/turns
#import records/start

fn make_products(blocks: ptr<function, Blocks>, taken: Turns) -> Changed {
    var changed: Changed;
    var rest = with_any_turn(taken);
    while !is_none(rest) {
        let own = first_of(rest);
        let turn = turn_of(own, taken);
        let other = select(other_column(own), other_row(own), turn == VERTICAL_TURN);
        let own_cell = first_value_in(blocks.cells, own);
        let other_cell = first_value_in(blocks.cells, other);

        let rules = rules_record(slot_of(own_cell));
        let list = select(rules_for(rules, slot_of(other_cell)), rules.decay, turn == DECAY_TURN);
        let rule = first_to_come_up(*blocks, list, own, turn);
        let drawn = draw_for_cell(blocks.place, own, rule.record.purpose + turn);
        let becomes = rule.record.becomes;
        let other_becomes = rule.record.other_becomes;

        var cells = blocks.cells;
        let own_product = turned_into(own_cell, becomes, drawn);
        let other_product = turned_into(other_cell, other_becomes, drawn >> SHADE_BITS);
        changed.cells |= change(&cells, own, own_cell, own_product);
        changed.cells |= change(&cells, other, other_cell, other_product);
        blocks.cells = cells;
#if HOT
        var steps = blocks.steps;
        let gain = i32(rule.heat.gain);
        let own_steps = first_value_in(steps, own);
        let other_steps = first_value_in(steps, other);
        let is_given = rule.heat.gives_heat & (own_steps != ROOM);
        let own_made = select(warmed(own_steps, becomes, gain), other_steps, rule.heat.takes_heat);
        let other_made = select(warmed(other_steps, other_becomes, gain), own_steps, is_given);
        let other_changing = select(other, NO_CELLS, other_becomes == UNCHANGED);
        changed.steps |= change(&steps, own, own_steps, own_made);
        changed.steps |= change(&steps, other_changing, other_steps, other_made);
        blocks.steps = steps;
#endif
        rest ^= own;
    }
    return changed;
}

fn turn_of(own: PairMask, taken: Turns) -> u32 {
    let meeting = select(VERTICAL_TURN, BESIDE_TURN, is_none(own & taken.vertical));
    return select(DECAY_TURN, meeting, is_none(own & taken.decay));
}

// The rule of a list that happens to the one cell `own`. The draws have shown that there is one.
fn first_to_come_up(blocks: Blocks, list: u32, own: PairMask, turn: u32) -> Rule {
    var index = list;
    while !comes_up(blocks, rule_at(index), own, turn) {
        index += RULE_PARTS;
    }
    return rule_at(index);
}

fn comes_up(blocks: Blocks, rule: Rule, own: PairMask, turn: u32) -> bool {
#if HOT
    let steps = first_value_in(blocks.steps, own);
    if steps < rule.heat.least || steps > rule.heat.most {
        return false;
    }
#endif
    let applies = !is_none(own & meeting_condition(blocks, rule) & on_sides(rule, turn));
    let drawn = draw_for_cell(blocks.place, own, rule.record.purpose + turn);
    return applies && succeeds(drawn, rule.record.chance);
}

#if HOT
// The temperature of a cell that becomes `slot`, which may be UNCHANGED, and gains so many steps.
fn warmed(before: u32, slot: u32, gain: i32) -> u32 {
    let after = u32(clamp(i32(made_from(before, slot)) + gain, 0, i32(MAX_STEPS)));
    return select(after, ROOM, slot == 0u);
}

// The temperature that `slot` starts at in the place of a cell. The same as `Thermal::made_from`.
fn made_from(replaced: u32, slot: u32) -> u32 {
    // Empty space has no temperature of its own to start at, so it stands in for UNCHANGED.
    let fresh = start_record(select(slot, 0u, slot == UNCHANGED));
    let is_too_cold = fresh.steps > ROOM && replaced < fresh.steps;
    let is_too_warm = fresh.steps < ROOM && replaced > fresh.steps;
    return select(replaced, fresh.steps, fresh.is_stated || is_too_cold || is_too_warm);
}
#endif
