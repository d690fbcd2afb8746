//! What a rule may ask of its own cell: whether it is at rest, what lies around it, and what it sees.

use std::ops::RangeInclusive;

use crate::Result;
use crate::materials::{Glossary, Id, Material, Node, Step};
use crate::systems::sweeps::keys::single_step;

/// The different conditions of one material's rules. Each takes a bit of every cell on the GPU.
const MAX_CONDITIONS: usize = 4;
/// The counts in one condition.
const MAX_COUNTS: usize = 2;
const AROUND: u32 = 8;
/// The furthest that a cell can see.
const MAX_SIGHT: u32 = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub at_rest: bool,
    /// All of these must be met.
    pub neighbors: Vec<Neighbors>,
    pub sees: Option<Sight>,
}

/// Something of a kind lies in a straight line, with only empty space, gases and flashes before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    /// Sorted.
    pub of: Vec<Id>,
    pub toward: Step,
    /// In steps.
    pub within: u32,
}

/// How many of the eight cells around are of a kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbors {
    /// Sorted.
    pub of: Vec<Id>,
    /// Whether what lies beyond the world's edge is of the kind.
    pub counts_edge: bool,
    pub count: RangeInclusive<u32>,
}

/// The condition of a reaction, a decay or an emitter, if it has one.
pub fn read(rule: &Node, glossary: &Glossary) -> Result<Option<Condition>> {
    let counts = rule.at_most(MAX_COUNTS, "neighbors")?;
    let neighbors: Vec<_> =
        counts.iter().map(|node| neighbors(node, glossary)).collect::<Result<_>>()?;
    let at_rest = rule.flag_or("at_rest", false)?;
    let sees = rule.optional("sees", |node| sight(node, glossary))?;
    let asks = at_rest || !neighbors.is_empty() || sees.is_some();
    Ok(asks.then_some(Condition { at_rest, neighbors, sees }))
}

fn sight(node: &Node, glossary: &Glossary) -> Result<Sight> {
    node.allow(&["material", "except", "only_conductors", "toward", "within"])?;
    let mut of = glossary.set(node.require("material")?.items(), node.list("except"))?;
    if node.flag_or("only_conductors", false)? {
        of.retain(|&id| glossary.conducts(id));
    }
    let toward = single_step(node.require("toward")?)?;
    let within = node.optional("within", |it| it.whole(1..=MAX_SIGHT))?.unwrap_or(MAX_SIGHT);
    Ok(Sight { of, toward, within })
}

fn neighbors(node: &Node, glossary: &Glossary) -> Result<Neighbors> {
    node.allow(&["material", "except", "min", "max"])?;
    let of = glossary.set(node.require("material")?.items(), node.list("except"))?;
    let most = node.optional("max", |it| it.whole(0..=AROUND))?;
    let least = node.optional("min", |it| it.whole(0..=most.unwrap_or(AROUND)))?;
    let count = least.unwrap_or(most.is_none().into())..=most.unwrap_or(AROUND);
    let counts_edge = glossary.built_in("wall").is_some_and(|wall| of.contains(&wall));
    Ok(Neighbors { of, counts_edge, count })
}

pub fn check_count(material: &Material, keys: &Node) -> Result<()> {
    match material.conditions().len() {
        0..=MAX_CONDITIONS => Ok(()),
        count => Err(keys.error(format!(
            "the rules of `{}` have {count} different conditions of `at_rest`, `neighbors` and \
             `sees`, and the most is {MAX_CONDITIONS}",
            material.name
        ))),
    }
}

impl Material {
    /// Those of its rules, each once.
    pub fn conditions(&self) -> Vec<&Condition> {
        let of_reactions = self.reactions.iter().map(|it| &it.condition);
        let mut known = Vec::new();
        for condition in of_reactions.chain(self.decay.iter().map(|it| &it.condition)).flatten() {
            if !known.contains(&condition) {
                known.push(condition);
            }
        }
        known
    }
}
