//! The table of reactions, and the masks that find where they may apply.

use std::collections::{BTreeMap, BTreeSet};

use super::circuit::{Circuit, NO};
use crate::dice::purpose;
use crate::gpu::shader::Source;
use crate::gpu::slots::Slots;
use crate::materials::{Id, Reaction};

/// A product that leaves its cell as it is.
const UNCHANGED: u32 = 0xfff;
/// Beyond this many, sets of partners are merged. The masks then find more blocks than they must.
const MAX_MASKS: usize = 32;

impl Source {
    pub fn with_reactions(self, slots: &Slots) -> Self {
        let (function, finds_any) = may_react(slots);
        self.constant("SLOTS", slots.compiled().count() as u32)
            .constant("HAS_REACTIONS", finds_any)
            .variable("may_react", function)
    }
}

/// The function that finds cells which decay or touch a partner, and whether any can.
fn may_react(slots: &Slots) -> (String, bool) {
    let mut by_partners: BTreeMap<BTreeSet<Id>, Vec<Id>> = BTreeMap::new();
    for (id, material) in slots.compiled() {
        let partners = material.reactions.iter().flat_map(|reaction| reaction.with.iter().copied());
        let partners: BTreeSet<Id> = partners.filter(|&other| slots.is_compiled(other)).collect();
        if !partners.is_empty() && material.decay.is_empty() {
            by_partners.entry(partners).or_default().push(id);
        }
    }
    let mut masks = vec![(BTreeSet::new(), BTreeSet::new()); by_partners.len().min(MAX_MASKS)];
    for (n, (partners, owners)) in by_partners.into_iter().enumerate() {
        masks[n % MAX_MASKS].0.extend(owners);
        masks[n % MAX_MASKS].1.extend(partners);
    }

    let mut circuit = Circuit::new("0u");
    let columns = ["left", "right"].map(|word| slots.word_wires(&mut circuit, word));
    let among = |ids: &BTreeSet<Id>| {
        slots.compiled().map(|(id, _)| Some(ids.contains(&id))).collect::<Vec<_>>()
    };
    let mut found = NO;
    for (own, other) in [(&columns[0], &columns[1]), (&columns[1], &columns[0])] {
        let decays = circuit.lookup(own, &slots.answers(|material| !material.decay.is_empty()));
        found = circuit.or(found, decays);
        for (owners, partners) in &masks {
            let partners = [own, other].map(|column| circuit.lookup(column, &among(partners)));
            let touched = circuit.apply("next_to({0}, {1})", &partners);
            let owners = circuit.lookup(own, &among(owners));
            let meets = circuit.and(owners, touched);
            found = circuit.or(found, meets);
        }
    }
    let header = "may_react(left: Word, right: Word)";
    (circuit.function(header, "u32", &[(String::new(), found)]), found != NO)
}

/// The `rules` of `reactions.wgsl`.
pub fn rules(slots: &Slots) -> Vec<u32> {
    let count = slots.compiled().count();
    let mut words = vec![0; count * (count + 1)];
    let mut known: BTreeMap<Vec<[u32; 3]>, u32> = BTreeMap::new();
    let product = |id: Option<Id>| id.map_or(UNCHANGED, |id| slots.of(id));
    let rule = |number: u32, chance, [own, other]: [Option<Id>; 2], sides: u32| {
        [chance, product(own) | product(other) << 12 | sides << 24, purpose::REACT + 4 * number]
    };
    for (slot, (_, material)) in slots.compiled().enumerate() {
        let with = |(other, _)| {
            let applying = (0..).zip(&material.reactions).filter(|(_, it)| it.involves(other));
            applying
                .map(|(n, it)| rule(n, it.chance, [it.becomes, it.other_becomes], it.sides))
                .collect()
        };
        let decay = (0..)
            .zip(&material.decay)
            .map(|(n, it)| rule(n, it.chance, [Some(it.into), None], Reaction::ANY_SIDE));
        for (column, list) in slots.compiled().map(with).chain([decay.collect()]).enumerate() {
            let entry = *known.entry(list).or_insert_with_key(|list| {
                let start = words.len() as u32;
                words.extend(list.as_flattened());
                start << 8 | list.len() as u32
            });
            words[slot * (count + 1) + column] = entry;
        }
    }
    words
}
