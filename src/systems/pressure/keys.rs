//! What a liquid with weight does, and the keys that say so.

use crate::Result;
use crate::dice::CERTAIN;
use crate::materials::{Kind, Material, OwnKeys, Sweep};
use crate::systems::flow::keys::{chance, check_is_liquid};

pub const KEYS: &[&str] = &["pressure", "jets", "splash", "siphons"];

/// What a liquid with weight does beyond levelling its vessels and making waves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pressure {
    pub jets: bool,
    pub splashes: bool,
    /// It hangs under a roof while no air can get in.
    pub siphons: bool,
}

pub fn read(keys: &OwnKeys, material: &mut Material) -> Result<()> {
    let keys = &keys.with_defaults;
    check_is_liquid(keys, KEYS, material)?;
    let chance = chance(keys, material)?;
    let is_runny = chance > CERTAIN / 2;
    let pressure = Pressure {
        jets: keys.flag_or("jets", is_runny)?,
        splashes: keys.flag_or("splash", is_runny)?,
        siphons: keys.flag_or("siphons", false)?,
    };
    let falls = material.movement.sweep() == Some(Sweep::Fall);
    let has_weight = material.kind == Kind::Liquid && falls && chance > 0;
    material.pressure = (keys.flag_or("pressure", false)? && has_weight).then_some(pressure);
    if material.pressure.is_some()
        && ["moves", "first_try"].iter().all(|key| keys.get(key).is_none())
    {
        // Waves take it sideways. Slides would only fray its streams, and shed mist from its crests.
        material.movement.tries.retain(|[step, _]| step.x == 0);
    }
    Ok(())
}
