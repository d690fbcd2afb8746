// Finds the rules of a material, and the cells that a rule applies to.
// src/systems/reactions/table.rs describes how they are stored.

#import gpu/planes
#import gpu/tick
#import reactions/masks
#import reactions/pair
#import records/rule
#import records/rule_heat
#import records/rules
#import table

// All that the rules ask about the 16 blocks of a pair, as they are before any reacts.
struct Blocks {
    place: Place,
    cells: Pair,
#if HOT
    steps: Pair,
#endif
#if ASKING
    unmet: Unmet,
#endif
}

fn fetch_blocks(place: Place) -> Blocks {
    var blocks: Blocks;
    blocks.place = place;
    blocks.cells = fetch(place);
#if HOT
    blocks.steps = fetch_steps(place);
#endif
#if ASKING
    blocks.unmet = fetch_unmet(place);
#endif
    return blocks;
}

#if ASKING
// As conditions.wgsl leaves it.
@resource var unmet: texture_2d<u32>;

// For each of the four conditions of their materials, the rows that fail it.
struct Unmet {
    left: vec4<u32>,
    right: vec4<u32>,
}

fn fetch_unmet(place: Place) -> Unmet {
    var found: Unmet;
    for (var n = 0u; n < word_count(place); n += 1u) {
        let word = pair_word(place, n);
        if word.is_inside {
            let by = alignment_of(word);
            let stored = textureLoad(unmet, texel_at(word.index), 0);
            let rows = (stored << vec4(by.down)) >> vec4(by.up);
            found.left |= select(rows, vec4(0u), word.is_right);
            found.right |= select(vec4(0u), rows, word.is_right);
        }
    }
    return found;
}
#endif

// In place of where a list of rules starts.
const NO_RULES: u32 = 0u;

// Where the list starts for meeting the slot `other`.
fn rules_for(own: RulesRecord, other: u32) -> u32 {
    let nth = other - own.first_partner;
    if nth >= own.partners {
        return NO_RULES;
    }
    let word = own.row + nth;
    return table_entry(word / 4u)[word % 4u];
}

struct Rule {
    record: RuleRecord,
    // Without HOT it has none if it does not happen at room temperature.
    sides: u32,
#if HOT
    heat: RuleHeatRecord,
#endif
    // Where the next of its list is, or NO_RULES.
    next: u32,
}

fn rule_at(index: u32) -> Rule {
    let record = rule_record(index);
    let next = select(NO_RULES, index + RULE_PARTS, record.has_more);
#if HOT
    let heat = rule_heat_record(index + 1u);
    return Rule(record, heat.sides, heat, next);
#else
    return Rule(record, record.sides_in_room, next);
#endif
}

// The cells that have the neighbour of a turn on one of a rule's sides. Decay has every side.
fn on_sides(rule: Rule, turn: u32) -> PairMask {
    let upper = select(0u, UPPER, (rule.sides & SIDE_BELOW) != 0u);
    let lower = select(0u, ~UPPER, (rule.sides & SIDE_ABOVE) != 0u);
    let left = select(0u, ALL, (rule.sides & SIDE_RIGHT) != 0u);
    let right = select(0u, ALL, (rule.sides & SIDE_LEFT) != 0u);
    return select(PairMask(left, right), PairMask(upper | lower), turn == VERTICAL_TURN);
}

// The cells that meet the condition of a rule, or all if it has none.
fn meeting_condition(blocks: Blocks, rule: Rule) -> PairMask {
#if ASKING
    let asked = planes_filled_with(rule.record.condition, 0u);
    return ~PairMask(any_of(asked & blocks.unmet.left), any_of(asked & blocks.unmet.right));
#else
    return PairMask(ALL);
#endif
}
