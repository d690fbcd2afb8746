//! The rules of `reactions.wgsl`.
//!
//! A rule is its chance, its two products, its purpose, and its sides at room temperature with the
//! bit of its condition. A second entry has its range of temperatures, its heat and its sides within
//! that range. The rules for one meeting, or for one material's decay, stand together as a list. A
//! material's *row* has a list for each slot from its first partner to its last, four to an entry.
//! Equal lists and equal rows are stored once.

use std::collections::HashMap;

use super::{Entry, heat};
use crate::dice::purpose;
use crate::gpu::slots::Slots;
use crate::materials::{Condition, Id, Material, Reaction};

/// A product that leaves its cell as it is.
pub const UNCHANGED: u32 = 0xffff;
/// Beside the sides: the list goes on.
pub const MORE_RULES: u32 = 16;
/// The place of the first of the bits for conditions, after that.
pub const FIRST_CONDITION: u32 = 5;

pub const RULE_PARTS: usize = 2;

type Rule = [Entry; RULE_PARTS];

pub struct Rules {
    pub entries: Vec<Entry>,
    /// Where `entries` will stand in the table.
    first: usize,
    known: HashMap<Vec<Entry>, u32>,
}

fn rule(number: u32, it: &Reaction, conditions: &[&Condition], slots: &Slots) -> Rule {
    let condition = conditions.iter().position(|&known| it.condition.as_ref() == Some(known));
    let marks = MORE_RULES | condition.map_or(0, |number| 1 << FIRST_CONDITION << number);
    let [own, other] =
        [it.becomes, it.other_becomes].map(|id| id.map_or(UNCHANGED, |id| slots.of(id)));
    let in_room = if it.happens_in_room() { it.sides } else { 0 };
    [
        [it.chance, own | other << 16, purpose::REACT + 4 * number, in_room | marks],
        [heat::halves(*it.range.start(), *it.range.end()), it.heat as u32, it.sides, 0],
    ]
}

impl Rules {
    pub fn starting_at(first: usize) -> Self {
        Self { entries: Vec::new(), first, known: HashMap::from([(Vec::new(), 0)]) }
    }

    /// Where `entries` start in the table, or 0 if there are none.
    pub fn store(&mut self, entries: Vec<Entry>) -> u32 {
        *self.known.entry(entries).or_insert_with_key(|entries| {
            self.entries.extend(entries);
            (self.first + self.entries.len() - entries.len()) as u32
        })
    }

    /// As [`Self::store`], for a bit for each slot.
    pub fn store_set(&mut self, ids: &[Id], slots: &Slots) -> u32 {
        let mut entries = vec![[0; 4]; slots.ids.len().div_ceil(128)];
        for slot in ids.iter().filter_map(|&id| slots.find(id)) {
            entries.as_flattened_mut()[slot as usize / 32] |= 1 << (slot % 32);
        }
        self.store(entries)
    }

    fn store_list(&mut self, mut rules: Vec<Rule>) -> u32 {
        rules.last_mut().into_iter().for_each(|last| last[0][3] &= !MORE_RULES);
        self.store(rules.into_flattened())
    }

    /// Gives where the material's row starts, in words; its first partner; its length; and its decay.
    pub fn add(&mut self, material: &Material, slots: &Slots) -> Entry {
        let (conditions, mut meetings) = (material.conditions(), Vec::new());
        for (number, reaction) in (0..).zip(&material.reactions) {
            let partners = reaction.with.iter().filter_map(|&id| slots.find(id));
            meetings.extend(partners.map(|slot| (slot, number)));
        }
        meetings.sort();
        let first = meetings.first().map_or(0, |&(partner, _)| partner);
        let length = meetings.last().map_or(0, |&(partner, _)| partner + 1 - first);

        let mut row = vec![[0; 4]; length.div_ceil(4) as usize];
        let mut last: (&[(u32, u32)], u32) = (&[], 0);
        for meeting in meetings.chunk_by(|a, b| a.0 == b.0) {
            let rules = meeting.iter().map(|&(_, number)| {
                rule(number, &material.reactions[number as usize], &conditions, slots)
            });
            // A rule for a group gives thousands of partners in a row the same list.
            if !meeting.iter().map(|it| it.1).eq(last.0.iter().map(|it| it.1)) {
                last = (meeting, self.store_list(rules.collect()));
            }
            row.as_flattened_mut()[(meeting[0].0 - first) as usize] = last.1;
        }
        let decay = (0..).zip(&material.decay).map(|(number, it)| {
            let alone = Reaction::meeting(Vec::new(), Reaction::ANY_SIDE, it.chance);
            let (becomes, condition) = (Some(it.into), it.condition.clone());
            rule(
                number,
                &Reaction { becomes, heat: it.heat, condition, ..alone },
                &conditions,
                slots,
            )
        });
        [4 * self.store(row), first, length, self.store_list(decay.collect())]
    }
}
