//! Heat: convection, conduction and changes of phase. Each particle carries a temperature.
//! docs/heat.md has the rule.

mod cpu;
mod gpu;
pub mod keys;
mod table;
mod temperatures;
#[cfg(all(test, feature = "app"))]
mod tests;

pub use table::MAY_HEAT;
pub use temperatures::{TEMPERATURE, TemperatureSummary, Warming};

use super::{Phase, System};
use crate::temperature::{MAX_STEPS, ROOM_STEPS, STEPS_PER_DEGREE};

pub static SYSTEM: System = System {
    keys: keys::KEYS,
    read_keys: keys::read,
    resolve_keys: keys::resolve,
    fields: &[&TEMPERATURE],
    kernels: &[gpu::KERNELS],
    traits: &[&MAY_HEAT, &table::INSULATES],
    records: table::RECORDS,
    constants: &[
        ("ROOM", ROOM_STEPS as u32),
        ("MAX_STEPS", MAX_STEPS as u32),
        ("STEPS_PER_DEGREE", STEPS_PER_DEGREE as u32),
        ("CONDUCTIVITY_BITS", keys::CONDUCTIVITY_BITS),
        ("AIR_CONDUCTIVITY", keys::AIR_CONDUCTIVITY),
        ("AIRING_SHARE", cpu::AIRING_SHARE as u32),
        ("CONVECTION_BITS", cpu::CONVECTION_BITS),
    ],
    ..System::BLANK
};

pub static CONDUCT: Phase = Phase {
    is_needed: |slots| slots.has_heat,
    cpu: |world, _| cpu::conduct_and_change(world),
    gpu: gpu::conduct,
    ..Phase::IDLE
};
