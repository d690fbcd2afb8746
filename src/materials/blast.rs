//! What a blasting material does, and the key that says so.

use super::document::Node;
use super::thermal;
use crate::Result;
use crate::temperature::Temperature;

pub const MAX_BLAST_RADIUS: u32 = 32;
/// In cells a tick.
pub const MAX_BLAST_SPEED: u32 = 16;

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

pub fn read(node: &Node) -> Result<Blast> {
    node.allow(&["radius", "speed", "range", "lift", "chance", "power", "temperature"])?;
    let up_to = |key, most: f64| node.optional(key, |it| it.number(0.0..=most));
    let speed = node.require("speed")?.number(0.0..=f64::from(MAX_BLAST_SPEED))?;
    Ok(Blast {
        radius: node.require("radius")?.number(1.0..=f64::from(MAX_BLAST_RADIUS))?.round() as u32,
        speed: (speed * 256.0).round() as u32,
        range: up_to("range", 1000.0)?.unwrap_or(0.0).round() as u32,
        lift: (up_to("lift", 4.0)?.unwrap_or(1.375) * 32.0).round() as u32,
        chance: node.chance()?,
        power: up_to("power", 1000.0)?.unwrap_or(0.0).ceil() as u32,
        temperature: node.optional("temperature", thermal::celsius)?,
    })
}
