//! The rules of `rules.wgsl`, and the tests of `conditions.wgsl`.
//!
//! The rules for one meeting, or for one material's decay, stand together as a *list*. A material's
//! *row* says where the list is for each slot from its first partner to its last, four to an entry.

use crate::dice::purpose;
use crate::gpu::kit::{Entry, Packer, Record, Trait, UNCHANGED, record};
use crate::materials::{Condition, Decay, Handover, Id, Material, Reaction};
use crate::world::Slots;

/// It has reactions, or decays.
pub static REACTS: Trait =
    Trait::new("REACTS", |it, _| !it.reactions.is_empty() || !it.decay.is_empty());
/// It has a rule with a condition.
pub static CONDITIONAL: Trait = Trait::new("CONDITIONAL", |it, _| !it.conditions().is_empty());

pub const RECORDS: &[Record] = &[
    Record::of_each_material(&RulesRecord::LAYOUT, rules),
    Record::stored(&RuleRecord::LAYOUT),
    Record::stored(&RuleHeatRecord::LAYOUT),
    Record::of_each_material(&ConditionsRecord::LAYOUT, conditions),
    Record::stored(&TestRecord::LAYOUT),
];

/// A rule is a `RuleRecord`, and then a `RuleHeatRecord`.
pub const RULE_PARTS: usize = 2;

record! {
    struct RulesRecord as "rules" {
        /// Where its row starts, in words.
        row: 32,
        first_partner: 32,
        /// The length of the row.
        partners: 32,
        /// Where the list for its decay starts, or 0.
        decay: 32,
    }
}

record! {
    struct RuleRecord as "rule" {
        chance: 32,
        /// Slots, or `UNCHANGED`.
        becomes: 16,
        other_becomes: 16,
        /// That of its draws.
        purpose: 32,
        /// The sides on which it happens at room temperature.
        sides_in_room: 4,
        /// The list goes on.
        has_more: bool,
        /// The bit of its condition, if it has one.
        condition: 4,
    }
}

record! {
    struct RuleHeatRecord as "rule_heat" {
        /// The temperatures at which it happens, in steps.
        least: 16,
        most: 16,
        /// The steps that it adds, as the bits of an `i32`.
        gain: 32,
        sides: 4,
        /// As in `Handover`.
        takes_heat: bool,
        gives_heat: bool,
    }
}

record! {
    /// A material's conditions are numbered. A cell meets one if it passes all tests of that
    /// number.
    struct ConditionsRecord as "conditions" {
        /// Where its tests start.
        first: 32,
        count: 32,
    }
}

record! {
    struct TestRecord as "test" {
        /// The bit of its condition.
        condition: 4,
        is_for_rest: bool,
        /// The cells beyond the world's edge are among the members.
        counts_edge: bool,
        /// How many neighbours must be members.
        fewest: 4,
        most: 4,
        /// For a test of sight, how far it looks, and its step with 1 added to each part.
        within: 8,
        step_x: 2,
        step_y: 2,
        /// The set to count, or to look for.
        members: 32,
        /// For rest, the rows that the material goes down by if it can, as the bits of an `i32`.
        ahead: 32,
    }
}

/// `rules` come with their numbers among those of `material`.
fn store_list<'a>(
    rules: impl ExactSizeIterator<Item = (u32, &'a Reaction)>,
    conditions: &[&Condition],
    packer: &mut Packer,
) -> u32 {
    let (count, slots) = (rules.len(), packer.slots);
    let entries = (1..).zip(rules).flat_map(|(nth, (number, it))| -> [Entry; RULE_PARTS] {
        let condition = conditions.iter().position(|&known| it.condition.as_ref() == Some(known));
        let slot = |id: Option<Id>| id.map_or(UNCHANGED, |id| slots.of(id));
        let rule = RuleRecord {
            chance: it.chance,
            becomes: slot(it.becomes),
            other_becomes: slot(it.other_becomes),
            purpose: purpose::REACT + 4 * number,
            sides_in_room: if it.happens_in_room() { it.sides } else { 0 },
            has_more: nth < count,
            condition: condition.map_or(0, |number| 1 << number),
        };
        let [least, most] = [it.range.start(), it.range.end()].map(|end| end.steps() as u32);
        let [takes_heat, gives_heat] =
            [Handover::Takes, Handover::Gives].map(|way| it.handover == Some(way));
        let (gain, sides) = (it.heat as u32, it.sides);
        let heat = RuleHeatRecord { least, most, gain, sides, takes_heat, gives_heat };
        [rule.packed(), heat.packed()]
    });
    packer.store(entries.collect())
}

/// Each partner's slot with the number of a reaction with it, sorted.
fn meetings(material: &Material, slots: &Slots) -> Vec<(u32, u32)> {
    let mut meetings = Vec::new();
    for (number, reaction) in (0..).zip(&material.reactions) {
        let partners = reaction.with.iter().filter_map(|&id| slots.find(id));
        meetings.extend(partners.map(|slot| (slot, number)));
    }
    meetings.sort();
    meetings
}

fn rules(_: Id, material: &Material, packer: &mut Packer) -> Entry {
    let (conditions, meetings) = (material.conditions(), meetings(material, packer.slots));
    let first_partner = meetings.first().map_or(0, |&(partner, _)| partner);
    let partners = meetings.last().map_or(0, |&(partner, _)| partner + 1 - first_partner);

    let mut row = vec![[0; 4]; partners.div_ceil(4) as usize];
    let mut last: (&[(u32, u32)], u32) = (&[], 0);
    for meeting in meetings.chunk_by(|a, b| a.0 == b.0) {
        // A rule for a group gives thousands of partners in a row the same list.
        if !meeting.iter().map(|it| it.1).eq(last.0.iter().map(|it| it.1)) {
            let rules = meeting.iter().map(|&(_, n)| (n, &material.reactions[n as usize]));
            last = (meeting, store_list(rules, &conditions, packer));
        }
        row.as_flattened_mut()[(meeting[0].0 - first_partner) as usize] = last.1;
    }
    let as_reaction = |it: &Decay| {
        let alone = Reaction::meeting(Vec::new(), Reaction::ANY_SIDE, it.chance);
        let (becomes, condition) = (Some(it.into), it.condition.clone());
        Reaction { becomes, heat: it.heat, condition, ..alone }
    };
    let decay: Vec<_> = material.decay.iter().map(as_reaction).collect();
    let numbered = decay.iter().enumerate().map(|(number, it)| (number as u32, it));
    let decay = store_list(numbered, &conditions, packer);
    RulesRecord { row: 4 * packer.store(row), first_partner, partners, decay }.packed()
}

fn conditions(_: Id, material: &Material, packer: &mut Packer) -> Entry {
    let ahead = material.movement.straight().map_or(0, |step| step.y) as u32;
    let mut tests = Vec::new();
    for (number, condition) in material.conditions().into_iter().enumerate() {
        let blank = TestRecord { condition: 1 << number, ..TestRecord::default() };
        tests.extend(condition.at_rest.then_some(TestRecord { is_for_rest: true, ahead, ..blank }));
        for wanted in &condition.neighbors {
            let (members, counts_edge) = (packer.store_set(&wanted.of), wanted.counts_edge);
            let (fewest, most) = wanted.count.clone().into_inner();
            tests.push(TestRecord { members, counts_edge, fewest, most, ..blank });
        }
        if let Some(sight) = &condition.sees {
            let (members, within) = (packer.store_set(&sight.of), sight.within);
            let [step_x, step_y] = [sight.toward.x, sight.toward.y].map(|it| (it + 1) as u32);
            tests.push(TestRecord { members, within, step_x, step_y, ..blank });
        }
    }
    let count = tests.len() as u32;
    let first = packer.store(tests.into_iter().map(TestRecord::packed).collect());
    ConditionsRecord { first, count }.packed()
}
