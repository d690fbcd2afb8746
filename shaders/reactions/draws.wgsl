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

// Takes each material of the pair, and for each of those every material that it touches.
fn draw_all(blocks: Blocks) -> Draws {
    var draws: Draws;
    let inside = cells_in_world(blocks.place);
    var rest = particles_in(blocks.cells);
    while !is_none(rest) {
        let slot = first_slot_in(blocks.cells, rest);
        let own = cells_of(blocks.cells, slot) & rest;
        let rules = rules_record(slot);
        draw_decay(&draws, blocks, rules.decay, own);
        if rules.partners != 0u {
            var around = (other_row(own) | other_column(own)) & inside;
            while !is_none(around) {
                let other_slot = first_slot_in(blocks.cells, around);
                let others = cells_of(blocks.cells, other_slot) & inside;
                draw_meetings(&draws, blocks, rules_for(rules, other_slot), own, others);
                around &= ~others;
            }
        }
        rest ^= own;
    }
    return draws;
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

// `list` has the rules by which the material of `own` meets that of `others`.
fn draw_meetings(
    draws: ptr<function, Draws>,
    blocks: Blocks,
    list: u32,
    own: PairMask,
    others: PairMask,
) {
    var index = list;
    while index != NO_RULES {
        let rule = rule_at(index);
        let cells = own & meeting_condition(blocks, rule) & in_range(blocks, rule);
        let vertical = cells & other_row(others) & on_sides(rule, VERTICAL_TURN);
        let beside = cells & other_column(others) & on_sides(rule, BESIDE_TURN);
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
