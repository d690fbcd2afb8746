//! Solids that loose material can pass through: valves and pumps.

use crate::Result;
use crate::materials::{Draft, Id, Step};

/// In the order in which shaders number the edges.
pub const HEADINGS: [(&str, Step); 4] = [
    ("left", Step { x: -1, y: 0 }),
    ("up", Step { x: 0, y: -1 }),
    ("right", Step { x: 1, y: 0 }),
    ("down", Step { x: 0, y: 1 }),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// The loose ids that it takes in, sorted.
    pub admits: Vec<Id>,
    /// A pump drives them this way. Without it, they go where they would by themselves.
    pub toward: Option<Step>,
    pub admits_all_liquids: bool,
}

pub fn resolve(draft: &mut Draft) -> Result<()> {
    let Draft { ref mut table, owners, glossary, .. } = *draft;
    for (id, entry) in (1..).zip(owners) {
        let Some(node) = entry.keys.unless_cleared("passes") else { continue };
        match table[id].is_loose() {
            true if node.by_user => {
                return Err(node.error("`passes` needs a material with no moves"));
            }
            true => continue,
            false => node.allow(&["material", "except", "toward"])?,
        };
        let mut admits = glossary.set(node.require("material")?.items(), node.list("except"))?;
        admits.retain(|&other| table[usize::from(other)].is_loose());
        if admits.is_empty() && node.by_user {
            return Err(node.error("`passes` names no material that has moves"));
        }
        let toward = node.optional("toward", |node| node.choice("direction", &HEADINGS))?;
        let mut liquids = (0..).zip(&**table).filter(|(_, it)| it.is_liquid());
        let admits_all_liquids = liquids.all(|(liquid, _)| admits.binary_search(&liquid).is_ok());
        table[id].passage = Some(Passage { admits, toward, admits_all_liquids });
    }
    Ok(())
}
