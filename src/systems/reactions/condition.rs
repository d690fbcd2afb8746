//! What a rule may ask of its own cell: whether it is at rest, and what lies around it.

use std::ops::RangeInclusive;

use crate::Result;
use crate::materials::{Glossary, Id, Material, Node};

/// The different conditions of one material's rules. Each takes a bit of every cell on the GPU.
const MAX_CONDITIONS: usize = 4;
/// The counts in one condition.
const MAX_COUNTS: usize = 2;
const AROUND: u32 = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub at_rest: bool,
    /// All of these must be met.
    pub neighbors: Vec<Neighbors>,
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
    Ok((at_rest || !neighbors.is_empty()).then_some(Condition { at_rest, neighbors }))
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
            "the rules of `{}` have {count} different conditions of `at_rest` and `neighbors`, and \
             the most is {MAX_CONDITIONS}",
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
