//! What a blasting material does, and the key that says so.

use crate::Result;
use crate::materials::{Draft, Kind, Material, Node, OwnKeys};
use crate::systems::heat::keys as thermal;
use crate::temperature::Temperature;

pub const MAX_BLAST_RADIUS: u32 = 32;
/// In cells a tick.
pub const MAX_BLAST_SPEED: u32 = 16;
/// A blast's speeds are in so many parts of a cell a tick.
pub const SPEED_STEPS: u32 = 256;
/// Debris is aimed in so many parts of a cell.
pub const AIM_STEPS: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    /// In cells, up to [`MAX_BLAST_RADIUS`].
    pub radius: u32,
    /// In 256ths of a cell a tick.
    pub speed: u32,
    /// Debris goes faster than `speed` where gravity needs that for a throw of so many cells.
    pub range: u32,
    /// How far below the epicentre debris is aimed from, in 32nds of the reach.
    pub lift: u32,
    /// That a cell in reach is thrown in one tick, out of [`crate::dice::CERTAIN`].
    pub chance: u32,
    /// The force of one cell. A blast of 0 breaks nothing, and always has its whole radius.
    pub power: u32,
    /// What it warms the inner half of its reach to.
    pub temperature: Option<Temperature>,
}

pub fn read(keys: &OwnKeys, material: &mut Material) -> Result<()> {
    keys.stated.optional("blast", blast).map(|blast| material.blast = blast)
}

fn blast(node: &Node) -> Result<Blast> {
    node.allow(&["radius", "speed", "range", "lift", "chance", "power", "temperature"])?;
    let up_to = |key, most: f64| node.optional(key, |it| it.number(0.0..=most));
    let speed = node.require("speed")?.number(0.0..=f64::from(MAX_BLAST_SPEED))?;
    Ok(Blast {
        radius: node.require("radius")?.number(1.0..=f64::from(MAX_BLAST_RADIUS))?.round() as u32,
        speed: (speed * f64::from(SPEED_STEPS)).round() as u32,
        range: up_to("range", 1000.0)?.unwrap_or(0.0).round() as u32,
        lift: (up_to("lift", 4.0)?.unwrap_or(1.375) * f64::from(AIM_STEPS)).round() as u32,
        chance: node.chance()?,
        power: up_to("power", 1000.0)?.unwrap_or(0.0).ceil() as u32,
        temperature: node.optional("temperature", thermal::celsius)?,
    })
}

/// Says of each material whether a blast can throw it, and whether one can warm it.
pub fn find_what_blasts_move(draft: &mut Draft) {
    // An explosive that its own blast scattered would mostly land unburnt.
    let blasts: Vec<bool> = draft.table.iter().map(|material| material.blast.is_some()).collect();
    for (material, &is_indestructible) in draft.table.iter_mut().zip(draft.indestructible).skip(1) {
        let reacted = material.reactions.iter().filter_map(|reaction| reaction.becomes);
        let changed = material.thermal.changes().map(|change| change.into);
        let makes_blast = reacted.chain(changed).any(|id| blasts[usize::from(id)]);
        let explosive = material.blast.is_some() || makes_blast;
        material.throwable = material.is_loose() && material.kind != Kind::Gas && !explosive;
        // A flash that boiled all the water around it would be no splash.
        let takes_heat = !is_indestructible
            && !material.thermal.keeps_temperature
            && material.thermal.conductivity > 0;
        material.scorches = takes_heat && (explosive || !material.is_fluid());
    }
}
