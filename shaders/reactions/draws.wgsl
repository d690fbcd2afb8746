// Finds the turns on which a rule comes up, as if each cell had all three.

#import dice
#import gpu/tick
#import heat/thresholds
#import reactions/masks
#import reactions/pair
#import reactions/rules
#import reactions/turns

struct Draws {
    fired: Turns,
    // The cells that any rule applies to, whatever they drew.
    restless: PairMask,
}

// The cells that have a rule for their neighbour in the block.
struct Contacts {
    vertical: PairMask,
    beside: PairMask,
}

// Most materials that touch have no rule for each other. So one loop finds those that have, and
// only they go through the costly second.
fn draw_all(blocks: Blocks) -> Draws {
    var draws: Draws;
    var contacts: Contacts;
    var rest = particles_in(blocks.cells);
    while !is_none(rest) {
        let slot = first_slot_in(blocks.cells, rest);
        let own = cells_of(blocks.cells, slot) & rest;
        let rules = rules_record(slot);
        draw_decay(&draws, blocks, rules.decay, own);
        let partners = partners_of(blocks, rules, own);
        contacts.vertical |= own & other_row(partners);
        contacts.beside |= own & other_column(partners);
        rest ^= own;
    }
    while !is_none(contacts.vertical | contacts.beside) {
        let first = first_of(contacts.vertical | contacts.beside);
        let is_beside = is_none(first & contacts.vertical);
        let other = select(other_row(first), other_column(first), is_beside);
        let slot = first_slot_in(blocks.cells, first);
        let other_slot = first_slot_in(blocks.cells, other);
        let own = cells_of(blocks.cells, slot);
        let others = cells_of(blocks.cells, other_slot);
        let met = Contacts(
            contacts.vertical & own & other_row(others),
            contacts.beside & own & other_column(others),
        );
        draw_meetings(&draws, blocks, rules_for(rules_record(slot), other_slot), met);
        contacts = Contacts(contacts.vertical ^ met.vertical, contacts.beside ^ met.beside);
    }
    return draws;
}

// The cells next to `own` that its material has a rule for.
fn partners_of(blocks: Blocks, rules: RulesRecord, own: PairMask) -> PairMask {
    let around = (other_row(own) | other_column(own)) & cells_in_world(blocks.place);
    var partners = NO_CELLS;
    var rest = select(around, NO_CELLS, rules.partners == 0u);
    while !is_none(rest) {
        let slot = first_slot_in(blocks.cells, rest);
        let others = cells_of(blocks.cells, slot) & rest;
        partners |= select(others, NO_CELLS, rules_for(rules, slot) == NO_RULES);
        rest ^= others;
    }
    return partners;
}

fn draw_decay(draws: ptr<function, Draws>, blocks: Blocks, list: u32, own: PairMask) {
    var index = list;
    while index != NO_RULES {
        let rule = rule_at(index);
        let cells = own & meeting_condition(blocks, rule);
        for (var rest = cells; !is_none(rest); rest ^= tops_of(rest)) {
            draws.fired.decay |= succeeding(blocks.place, rule, tops_of(rest), DECAY_TURN);
        }
        draws.restless |= cells;
        index = rule.next;
    }
}

// `contacts` are all between the same two materials, and `list` has their rules.
fn draw_meetings(draws: ptr<function, Draws>, blocks: Blocks, list: u32, contacts: Contacts) {
    var index = list;
    while index != NO_RULES {
        let rule = rule_at(index);
        let cells = meeting_condition(blocks, rule) & in_range(blocks, rule);
        let vertical = cells & contacts.vertical & on_sides(rule, VERTICAL_TURN);
        let beside = cells & contacts.beside & on_sides(rule, BESIDE_TURN);
        for (var rest = vertical | beside; !is_none(rest); rest ^= tops_of(rest)) {
            let tops = tops_of(rest);
            draws.fired.vertical |= vertical & succeeding(blocks.place, rule, tops, VERTICAL_TURN);
            draws.fired.beside |= beside & succeeding(blocks.place, rule, tops, BESIDE_TURN);
        }
        draws.restless |= vertical | beside;
        index = rule.next;
    }
}

// The cells that are at a temperature at which a reaction happens. Decay happens at any.
fn in_range(blocks: Blocks, rule: Rule) -> PairMask {
#if HOT
    let too_cold = colder_than(blocks.steps, rule.heat.least);
    return ~(too_cold | warmer_than(blocks.steps, rule.heat.most));
#else
    return PairMask(ALL);
#endif
}

// Those of `cells` whose draw for a rule succeeds. There is one in each column at most.
fn succeeding(place: Place, rule: Rule, cells: PairMask, turn: u32) -> PairMask {
    let purpose = rule.record.purpose + turn;
    let left = draw(tick.key, place.x - 1u, top_row(place) + firstTrailingBit(cells.x), purpose);
    let right = draw(tick.key, place.x, top_row(place) + firstTrailingBit(cells.y), purpose);
    let chance = rule.record.chance;
    return select(NO_CELLS, cells, vec2(succeeds(left, chance), succeeds(right, chance)));
}
