//! How a solid stands up to blasts, loads and falls, and the keys that say so.

use super::fixed::ONE;
use super::numbers::WEIGHT_UNIT;
use super::parts::{self, Part, PartKind};
use crate::Result;
use crate::materials::{Draft, EMPTY, Id, Node, was_anchored};

pub const KEYS: &[&str] = &[
    "strength", "debris", "anchored", "brittle", "span", "bounce", "pivots", "drives", "pushes",
    "conveys", "flexible",
];
const MAX_STRENGTH: f64 = 60_000.0;

const LONGEST_FALL: f64 = 120.0;
const LONGEST_SPAN: f64 = 500.0;

/// All is blank for a material that has moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solidity {
    /// A blast passes a material of strength 0, which never breaks.
    pub strength: u32,
    /// What it breaks into, if it can break.
    pub debris: Option<Id>,
    pub is_anchored: bool,
    /// A landing shatters it if that is as fast as after a fall of so many cells.
    pub shatters_after: Option<u8>,
    /// The stress that snaps it, in 16ths of a weight of the lattice for each cell. With 0, no load
    /// or blow breaks it.
    pub bending: u32,
    /// The share of their speed with which things rebound from it, in [`ONE`]s.
    pub bounce: i32,
    pub part: Part,
}

impl Solidity {
    /// Whether a landing, a load or a blow can break it.
    pub fn can_break(&self) -> bool {
        self.shatters_after.is_some() || self.bending > 0
    }
}

pub fn resolve(draft: &mut Draft) -> Result<()> {
    let Draft { ref mut table, owners, glossary, kinds, .. } = *draft;
    for ((id, entry), material) in (1..).zip(owners).zip(&mut table[1..]) {
        if material.is_loose() {
            let mut own_keys = KEYS.iter().filter_map(|key| entry.keys.get(key));
            if let Some(node) = own_keys.find(|node| node.by_user) {
                return Err(node.error(format!("`{}` needs a material with no moves", node.key)));
            }
            continue;
        }
        let keys = entry.keys_with_defaults(material.kind, kinds);
        let is_indestructible = keys.flag_or("indestructible", false)?;
        let strength = keys.optional("strength", |node| node.number(0.0..=MAX_STRENGTH))?;
        let debris = keys.optional("debris", |node| match glossary.material(node)? {
            EMPTY => Err(node.expected("a material, and not `empty`")),
            debris => Ok(debris),
        })?;
        let strength = match strength {
            _ if material.blast.is_some() => 0,
            _ if is_indestructible => u32::MAX,
            stated => stated.unwrap_or(0.0).ceil() as u32,
        };
        let debris = debris.filter(|&debris| (1..u32::MAX).contains(&strength) && debris != id);
        let part = parts::read(&keys)?;
        let is_anchored = match part.kind {
            PartKind::None => keys.flag_or("anchored", was_anchored(&entry.name))?,
            kind => kind == PartKind::Belt,
        };
        let span = keys.unless_off("span").map(|it| it.number(4.0..=LONGEST_SPAN)).transpose()?;
        // That at the root of such a beam.
        let stress = |span: f64| 0.75 * f64::from(material.whole_density()) * span * span;
        let bending = span.filter(|_| debris.is_some() && !is_anchored).map_or(0.0, stress);
        let bounce = keys.optional("bounce", |node| node.number(0.0..=0.9))?.unwrap_or(0.0);
        material.solidity = Solidity {
            strength,
            debris,
            is_anchored,
            bending: (bending / f64::from(16 * WEIGHT_UNIT)).ceil() as u32,
            bounce: (bounce * f64::from(ONE)) as i32,
            part,
            shatters_after: keys
                .optional("brittle", brittleness)?
                .flatten()
                .filter(|_| debris.is_some()),
        };
    }
    Ok(())
}

fn brittleness(node: &Node) -> Result<Option<u8>> {
    const USUAL: f64 = 32.0;
    let most = LONGEST_FALL;
    let cells =
        match node.flag() {
            Ok(is_brittle) => is_brittle.then_some(USUAL),
            Err(_) => Some(node.number(1.0..=most).map_err(|_| {
                node.expected(&format!("true, false, or a fall of 1 to {most} cells"))
            })?),
        };
    Ok(cells.map(|cells| cells.ceil() as u8))
}
