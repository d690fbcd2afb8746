//! What heat does to a material, packed for `conduction.wgsl` and `phases.wgsl`.

use super::{Entry, flags};
use crate::gpu::slots::Slots;
use crate::materials::{AIR_CONDUCTIVITY, CONDUCTIVITY_BITS, Material, PhaseChange, Thermal};
use crate::temperature::{ROOM_STEPS, STEPS_PER_DEGREE, Temperature};

/// Flags beside the conductivity.
const HOLDS_HEAT: u32 = 1 << 8;
const NEEDS_SUPPORT: u32 = 1 << 9;
const CONVECTS: u32 = 1 << 10;
const IS_GAS: u32 = 1 << 11;
/// Beside a starting temperature: the material states it.
const HAS_START: u32 = 1 << 16;

pub const CONSTANTS: &[(&str, u32)] = &[
    ("ROOM", ROOM_STEPS as u32),
    ("STEPS_PER_DEGREE", STEPS_PER_DEGREE as u32),
    ("CONDUCTIVITY_BITS", CONDUCTIVITY_BITS),
    ("AIR_CONDUCTIVITY", AIR_CONDUCTIVITY),
    ("HOLDS_HEAT", HOLDS_HEAT),
    ("NEEDS_SUPPORT", NEEDS_SUPPORT),
    ("CONVECTS", CONVECTS),
    ("IS_GAS", IS_GAS),
    ("HAS_START", HAS_START),
];

pub fn halves(low: Temperature, high: Temperature) -> u32 {
    low.steps() as u32 | (high.steps() as u32) << 16
}

pub fn start(thermal: &Thermal) -> u32 {
    thermal.fresh().steps() as u32 | flags(&[(HAS_START, thermal.start.is_some())])
}

/// Each word has two halves: the conductivity and flags, with the floor of the change above; the two
/// thresholds; and for the change below and the one above, its product and its latent heat.
pub fn entry(material: &Material, slots: &Slots) -> Entry {
    let Thermal { conductivity, holds, above, below, .. } = material.thermal;
    let bits = [
        (HOLDS_HEAT, holds),
        (NEEDS_SUPPORT, below.is_some_and(|it| it.needs_support)),
        (CONVECTS, material.is_fluid() && !holds),
        (IS_GAS, material.is_gas()),
    ];
    let floor = above.map_or(0, |it| it.floor.steps() as u32);
    let threshold = |change: Option<PhaseChange>, none| change.map_or(none, |it| it.threshold);
    let thresholds = halves(threshold(below, Temperature::MIN), threshold(above, Temperature::MAX));
    let outcome = |it: PhaseChange| slots.of(it.into) | (it.latent_heat as u32) << 16;
    [
        conductivity | flags(&bits) | floor << 16,
        thresholds,
        below.map_or(0, outcome),
        above.map_or(0, outcome),
    ]
}
