//! The keys for reactions and decay. Emitting, absorbing and cloning all become reactions.

use super::condition;
use crate::Result;
use crate::dice::CERTAIN;
use crate::materials::{
    Decay, Draft, EMPTY, Glossary, Handover, Id, Material, Node, Reaction, Side, Sweep,
};
use crate::systems::heat::keys as thermal;

pub const KEYS: &[&str] = &["reactions", "decay", "emits", "absorbs", "clones"];

/// The most reactions that one entry may list, and so for decays, emitters and absorbers.
const MAX_RULES: usize = 32;

const REACTION_KEYS: &[&str] = &[
    "with",
    "except",
    "side",
    "chance",
    "becomes",
    "other_becomes",
    "min_temperature",
    "max_temperature",
    "heat",
    "at_rest",
    "neighbors",
    "sees",
];

const SIDES: &[(&str, Side)] = &[
    ("above", Side::Above),
    ("below", Side::Below),
    ("beside", Side::Beside),
    ("left", Side::Left),
    ("right", Side::Right),
];

/// Fills in reactions and decay.
pub fn resolve(draft: &mut Draft) -> Result<()> {
    let Draft { ref mut table, owners, glossary, indestructible, group_rules, .. } = *draft;
    for (id, entry) in (1..).zip(owners) {
        let mut reactions = glossary.reactions(&entry.keys)?;
        if let Some(node) = entry.keys.get("clones") {
            let copies_heat =
                node.allow(&["chance", "copies_heat"])?.flag_or("copies_heat", false)?;
            reactions.extend(cloning(id, table, node.chance()?, copies_heat));
            // Its own temperature is its memory of its load's.
            let cloner = &mut table[usize::from(id)];
            cloner.thermal.keeps_temperature |= copies_heat && cloner.cloned.is_some();
        }
        for reaction in &mut reactions {
            reaction.becomes = reaction.becomes.filter(|&product| product != id);
            let changes_itself = reaction.becomes.is_some() || reaction.heat != 0;
            let product = reaction.other_becomes;
            reaction
                .with
                .retain(|&other| has_effect(changes_itself, product, other, indestructible));
        }
        reactions.retain(|reaction| reaction.chance > 0 && !reaction.with.is_empty());
        let material = &mut table[usize::from(id)];
        material.reactions = reactions;
        material.decay = glossary.decay(&entry.keys)?;
        material.decay.retain(|decay| decay.chance > 0 && (decay.into != id || decay.heat != 0));
        condition::check_count(material, &entry.keys)?;
    }

    for group in group_rules {
        let rules = glossary.reactions(group.allow(&["reactions"])?)?;
        for id in (1..table.len() as Id).filter(|&id| !indestructible[usize::from(id)]) {
            if table[usize::from(id)].is_in(&group.key) {
                rules.iter().for_each(|rule| add_where_unruled(rule.clone(), id, table));
            }
        }
    }

    Ok(())
}

/// Gives `id` a group's rule, for the partners with which nothing else changes it.
fn add_where_unruled(mut rule: Reaction, id: Id, table: &mut [Material]) {
    let rules_of = |id: Id| table[usize::from(id)].reactions.iter();
    rule.with.retain(|&other| {
        other != id
            && !rules_of(id).any(|own| own.involves(other) && own.becomes.is_some())
            && !rules_of(other).any(|its| its.involves(id) && its.other_becomes.is_some())
    });
    if !rule.with.is_empty() && rule.becomes != Some(id) {
        table[usize::from(id)].reactions.push(rule);
    }
}

fn emission(material: Id, sides: u32, chance: u32) -> Reaction {
    Reaction { other_becomes: Some(material), ..Reaction::meeting(vec![EMPTY], sides, chance) }
}

/// A loaded cloner emits. A blank one loads from a loose neighbour, or from a loaded one.
fn cloning(id: Id, table: &[Material], chance: u32, copies_heat: bool) -> Vec<Reaction> {
    let cloner = &table[usize::from(id)];
    if let Some(cloned) = cloner.cloned {
        let mut emission = emission(cloned, Reaction::ANY_SIDE, chance);
        emission.handover = copies_heat.then_some(Handover::Gives);
        // Under water there is no empty cell, and a source of bubbles would give none.
        if table[usize::from(cloned)].movement.sweep() == Some(Sweep::Rise) {
            let liquids = (0..).zip(table).filter(|(_, other)| other.is_liquid());
            emission.with.extend(liquids.map(|(id, _): (Id, _)| id));
        }
        return vec![emission];
    }
    let namesakes = (0..).zip(table).filter(|(_, other)| other.name == cloner.name);
    let loading = namesakes.filter_map(|(loaded, other)| {
        let meeting = Reaction::meeting(vec![other.cloned?, loaded], Reaction::ANY_SIDE, CERTAIN);
        let handover = copies_heat.then_some(Handover::Takes);
        Some(Reaction { becomes: Some(loaded), handover, ..meeting })
    });
    loading.collect()
}

fn sides(rule: &Node) -> Result<u32> {
    let mut set = 0;
    for node in rule.list("side") {
        set |= node.choice("side", SIDES)? as u32;
    }
    Ok(if set == 0 { Reaction::ANY_SIDE } else { set })
}

/// A reaction that changes nothing must not exist, or it would keep its region awake.
fn has_effect(
    changes_itself: bool,
    product: Option<Id>,
    other: Id,
    indestructible: &[bool],
) -> bool {
    match product.filter(|&product| product != other) {
        Some(_) => !indestructible[usize::from(other)],
        None => changes_itself,
    }
}

impl Glossary {
    /// A reaction with the partners, sides, chance and condition of `rule`, and no products yet.
    fn meeting(&self, rule: &Node, partners: &str) -> Result<Reaction> {
        let with = self.set(rule.require(partners)?.items(), rule.list("except"))?;
        let condition = condition::read(rule, self)?;
        Ok(Reaction { condition, ..Reaction::meeting(with, sides(rule)?, rule.chance()?) })
    }

    fn reactions(&self, keys: &Node) -> Result<Vec<Reaction>> {
        let mut reactions = Vec::new();
        for rule in keys.at_most(MAX_RULES, "reactions")? {
            rule.allow(REACTION_KEYS)?;
            let becomes = rule.optional("becomes", |node| self.material(node))?;
            let other_becomes = rule.optional("other_becomes", |node| self.material(node))?;
            let meeting = self.meeting(rule, "with")?;
            if becomes.or(other_becomes).is_none() && rule.get("heat").is_none() {
                return Err(rule.error("a reaction needs `becomes`, `other_becomes` or `heat`"));
            }
            let (range, heat) = (thermal::range(rule)?, thermal::heat(rule)?);
            reactions.push(Reaction { becomes, other_becomes, range, heat, ..meeting });
        }
        for rule in keys.at_most(MAX_RULES, "emits")? {
            rule.allow(&[
                "material",
                "replaces",
                "side",
                "chance",
                "at_rest",
                "neighbors",
                "sees",
            ])?;
            let material = self.material(rule.require("material")?)?;
            let condition = condition::read(rule, self)?;
            let mut emission = emission(material, sides(rule)?, rule.chance()?);
            let replaced = self.set(rule.list("replaces"), &[])?;
            emission.with.extend(replaced.into_iter().filter(|&id| id != EMPTY));
            reactions.push(Reaction { condition, ..emission });
        }
        for rule in keys.at_most(MAX_RULES, "absorbs")? {
            rule.allow(&["material", "except", "side", "chance", "at_rest", "neighbors", "sees"])?;
            reactions
                .push(Reaction { other_becomes: Some(EMPTY), ..self.meeting(rule, "material")? });
        }
        Ok(reactions)
    }

    fn decay(&self, keys: &Node) -> Result<Vec<Decay>> {
        let read = |rule: &Node| {
            rule.allow(&["into", "chance", "heat", "at_rest", "neighbors", "sees"])?;
            let (into, condition) =
                (self.material(rule.require("into")?)?, condition::read(rule, self)?);
            Ok(Decay { into, chance: rule.chance()?, heat: thermal::heat(rule)?, condition })
        };
        keys.at_most(MAX_RULES, "decay")?.iter().map(read).collect()
    }
}
