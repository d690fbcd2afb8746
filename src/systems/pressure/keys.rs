//! What a liquid with weight does, and the keys that say so.

use crate::Result;
use crate::dice::CERTAIN;
use crate::materials::{Kind, Material, OwnKeys, Sweep};
use crate::systems::flow::keys::{chance, check_is_liquid};

pub const KEYS: &[&str] = &["pressure", "jets", "splash"];

/// What a liquid with weight does beyond levelling its vessels and surging.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pressure {
    /// A thick liquid runs out by no more than a cell a tick.
    pub is_runny: bool,
    pub jets: bool,
    pub splashes: bool,
}

pub fn read(keys: &OwnKeys, material: &mut Material) -> Result<()> {
    let keys = &keys.with_defaults;
    check_is_liquid(keys, KEYS, material)?;
    let chance = chance(keys, material)?;
    let is_runny = chance > CERTAIN / 2;
    let pressure = Pressure {
        is_runny,
        jets: keys.flag_or("jets", is_runny)?,
        splashes: keys.flag_or("splash", is_runny)?,
    };
    let falls = material.movement.sweep() == Some(Sweep::Fall);
    let has_weight = material.kind == Kind::Liquid && falls && chance > 0;
    material.pressure = (keys.flag_or("pressure", false)? && has_weight).then_some(pressure);
    Ok(())
}
