//! The keys that name other materials. Emitting, absorbing and cloning all become reactions.

use std::collections::{BTreeMap, BTreeSet};

use super::document::Node;
use super::entry::Entry;
use super::{Decay, EMPTY, Id, Kind, MAX_IDS, Material, Reaction, Side, Sweep};
use crate::dice::CERTAIN;
use crate::{Result, names};

/// The most reactions, and the most decays, that one entry may list.
const MAX_RULES: usize = 32;

const SIDES: &[(&str, Side)] =
    &[("above", Side::Above), ("below", Side::Below), ("beside", Side::Beside)];

/// What the names in a file stand for.
struct Glossary {
    materials: BTreeMap<String, Id>,
    /// Groups, and each material as the group of its own ids.
    sets: BTreeMap<String, BTreeSet<Id>>,
    indestructible: BTreeSet<Id>,
}

/// Fills in reactions and decay, and appends an id for each thing that each cloner can hold.
pub fn resolve(entries: &[Entry], table: &mut Vec<Material>) -> Result<()> {
    let mut owners: Vec<&Entry> = entries.iter().collect();
    let cloneable: Vec<Id> = (1..)
        .zip(entries)
        .filter(|&(id, entry)| {
            table[usize::from(id)].is_loose() && entry.keys.get("clones").is_none()
        })
        .map(|(id, _)| id)
        .collect();
    for (index, entry) in entries.iter().enumerate() {
        let Some(node) = entry.keys.get("clones") else { continue };
        if table.len() + cloneable.len() > MAX_IDS {
            return Err(node.error("too many materials clone for a table of this size"));
        }
        for &held in &cloneable {
            table.push(Material { holds: Some(held), ..table[index + 1].clone() });
            owners.push(entry);
        }
    }

    let glossary = Glossary::new(&owners, table)?;
    for (id, entry) in (1..).zip(owners) {
        let mut reactions = glossary.reactions(&entry.keys)?;
        if let Some(node) = entry.keys.get("clones") {
            reactions.extend(cloning(id, table, node.allow(&["chance"])?.chance()?));
        }
        for reaction in &mut reactions {
            reaction.becomes = reaction.becomes.filter(|&product| product != id);
            reaction.with.retain(|&other| {
                glossary.has_effect(reaction.becomes, reaction.other_becomes, other)
            });
        }
        reactions.retain(|reaction| reaction.chance > 0 && !reaction.with.is_empty());
        let material = &mut table[usize::from(id)];
        material.reactions = reactions;
        material.decay = glossary.decay(&entry.keys)?;
        material.decay.retain(|decay| decay.chance > 0 && decay.into != id);
    }

    // An explosive that its own blast scattered would mostly land unburnt.
    let blasts: Vec<bool> = table.iter().map(|material| material.blast.is_some()).collect();
    for material in table {
        let mut products = material.reactions.iter().filter_map(|reaction| reaction.becomes);
        let explosive = material.blast.is_some() || products.any(|id| blasts[usize::from(id)]);
        material.throwable = material.is_loose() && material.kind != Kind::Gas && !explosive;
    }
    Ok(())
}

fn emission(material: Id, sides: u32, chance: u32) -> Reaction {
    Reaction { with: vec![EMPTY], sides, chance, becomes: None, other_becomes: Some(material) }
}

/// A loaded cloner emits. A blank one loads from a loose neighbour, or from a loaded one.
fn cloning(id: Id, table: &[Material], chance: u32) -> Vec<Reaction> {
    let cloner = &table[usize::from(id)];
    if let Some(held) = cloner.holds {
        let mut emission = emission(held, Reaction::ANY_SIDE, chance);
        // Under water there is no empty cell, and a source of bubbles would give none.
        if table[usize::from(held)].movement.sweep() == Some(Sweep::Rise) {
            let liquids = (0..).zip(table).filter(|(_, other)| other.is_liquid());
            emission.with.extend(liquids.map(|(id, _): (Id, _)| id));
        }
        return vec![emission];
    }
    let namesakes = (0..).zip(table).filter(|(_, other)| other.name == cloner.name);
    let loading = namesakes.filter_map(|(loaded, other)| {
        Some(Reaction {
            with: vec![other.holds?, loaded],
            sides: Reaction::ANY_SIDE,
            chance: CERTAIN,
            becomes: Some(loaded),
            other_becomes: None,
        })
    });
    loading.collect()
}

fn rules<'a>(keys: &'a Node, key: &str) -> Result<&'a [Node]> {
    match keys.list(key).get(MAX_RULES) {
        Some(extra) => Err(extra.error(format!("`{key}` may list at most {MAX_RULES} items"))),
        None => Ok(keys.list(key)),
    }
}

fn sides(rule: &Node) -> Result<u32> {
    let mut set = 0;
    for node in rule.list("side") {
        set |= node.choice("side", SIDES)? as u32;
    }
    Ok(if set == 0 { Reaction::ANY_SIDE } else { set })
}

impl Glossary {
    fn new(owners: &[&Entry], table: &[Material]) -> Result<Self> {
        let automatic = ["anything", "loose", "solids", "powders", "liquids", "gases"];
        let mut sets: BTreeMap<_, _> = automatic.map(|name| (name.into(), BTreeSet::new())).into();
        let mut materials = BTreeMap::from([("empty".to_owned(), EMPTY)]);
        let mut indestructible = BTreeSet::new();
        sets.insert("empty".to_owned(), BTreeSet::from([EMPTY]));
        for (id, entry) in (1..).zip(owners) {
            let name = names::folded(&entry.name);
            if name == "empty" || automatic.contains(&name.as_str()) {
                return Err(entry.keys.error(format!("the name `{name}` is reserved")));
            }
            materials.entry(name).or_insert(id);
        }
        for (id, entry) in (1..).zip(owners) {
            let material = &table[usize::from(id)];
            let kind = match material.kind {
                Kind::Solid => "solids",
                Kind::Powder => "powders",
                Kind::Liquid => "liquids",
                Kind::Gas => "gases",
            };
            let mut groups = vec![names::folded(&entry.name), "anything".into(), kind.into()];
            groups.extend(material.is_loose().then(|| "loose".into()));
            for node in entry.keys.list("groups") {
                let group = names::folded(node.text()?);
                if materials.contains_key(&group) {
                    return Err(
                        node.error(format!("`{group}` is a material, so it cannot be a group"))
                    );
                }
                groups.push(group);
            }
            for group in groups {
                sets.entry(group).or_default().insert(id);
            }
            if entry.keys.optional("indestructible", Node::flag)? == Some(true) {
                indestructible.insert(id);
            }
        }
        Ok(Self { materials, sets, indestructible })
    }

    /// A reaction that changes nothing must not exist, or it would keep its region awake.
    fn has_effect(&self, becomes: Option<Id>, other_becomes: Option<Id>, other: Id) -> bool {
        match other_becomes.filter(|&product| product != other) {
            Some(_) => !self.indestructible.contains(&other),
            None => becomes.is_some(),
        }
    }

    fn material(&self, node: &Node) -> Result<Id> {
        look_up(node, "material", &self.materials).copied()
    }

    fn set(&self, nodes: &[Node]) -> Result<BTreeSet<Id>> {
        let mut union = BTreeSet::new();
        for node in nodes {
            union.extend(look_up(node, "material or group", &self.sets)?);
        }
        Ok(union)
    }

    /// A reaction with the partners, sides and chance of `rule`, and no products yet.
    fn meeting(&self, rule: &Node, partners: &str) -> Result<Reaction> {
        let with = &self.set(rule.require(partners)?.items())? - &self.set(rule.list("except"))?;
        let (with, sides, chance) = (with.into_iter().collect(), sides(rule)?, rule.chance()?);
        Ok(Reaction { with, sides, chance, becomes: None, other_becomes: None })
    }

    fn reactions(&self, keys: &Node) -> Result<Vec<Reaction>> {
        let mut reactions = Vec::new();
        for rule in rules(keys, "reactions")? {
            rule.allow(&["with", "except", "side", "chance", "becomes", "other_becomes"])?;
            let becomes = rule.optional("becomes", |node| self.material(node))?;
            let other_becomes = rule.optional("other_becomes", |node| self.material(node))?;
            let meeting = self.meeting(rule, "with")?;
            if becomes.or(other_becomes).is_none() {
                return Err(rule.error("a reaction needs `becomes`, `other_becomes` or both"));
            }
            reactions.push(Reaction { becomes, other_becomes, ..meeting });
        }
        if let Some(rule) = keys.get("emits") {
            rule.allow(&["material", "side", "chance"])?;
            let material = self.material(rule.require("material")?)?;
            reactions.push(emission(material, sides(rule)?, rule.chance()?));
        }
        if let Some(rule) = keys.get("absorbs") {
            rule.allow(&["material", "except", "side", "chance"])?;
            reactions
                .push(Reaction { other_becomes: Some(EMPTY), ..self.meeting(rule, "material")? });
        }
        Ok(reactions)
    }

    fn decay(&self, keys: &Node) -> Result<Vec<Decay>> {
        let read = |rule: &Node| {
            let into = self.material(rule.allow(&["into", "chance"])?.require("into")?)?;
            Ok(Decay { into, chance: rule.chance()? })
        };
        rules(keys, "decay")?.iter().map(read).collect()
    }
}

fn look_up<'a, T>(node: &Node, what: &str, known: &'a BTreeMap<String, T>) -> Result<&'a T> {
    let word = node.text()?;
    let missing = || node.error(names::unknown(what, word, known.keys().map(String::as_str)));
    known.get(&names::folded(word)).ok_or_else(missing)
}
