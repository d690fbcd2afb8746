//! What a material does to break others, and how it breaks, packed for `blasts/` and `collapse/`.

use super::Entry;
use crate::gpu::slots::Slots;
use crate::materials::Material;

/// The radius and the lift in a byte each, below the range; the speed; the chance; and the power, below
/// the temperature's steps.
pub fn blast(material: &Material) -> Entry {
    material.blast.map_or([0; 4], |it| {
        let steps = it.temperature.map_or(0, |it| it.steps() as u32);
        [it.radius | it.lift << 8 | it.range << 16, it.speed, it.chance, it.power | steps << 16]
    })
}

/// The strength; the slot of the debris, or 0; the fall that shatters it, or 0; and its whole density.
pub fn solid(material: &Material, slots: &Slots) -> Entry {
    let solidity = &material.solidity;
    let debris = solidity.debris.and_then(|id| slots.find(id)).unwrap_or(0);
    let shatters_after = solidity.shatters_after.filter(|_| debris != 0).unwrap_or(0).into();
    [solidity.strength, debris, shatters_after, material.whole_density()]
}
