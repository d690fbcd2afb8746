//! Air: a coarse field of pressure and wind, which no wall lets through. Materials stir it, and it
//! blows loose particles along and bursts walls. docs/air.md has the rule.

mod cpu;
mod field;
mod gpu;
pub mod keys;
pub mod numbers;
mod reading;
mod stirring;
#[cfg(all(test, feature = "app"))]
mod tests;

pub use field::{AIR, Node, cell_of, node_of};
pub use numbers::NODE_SIDE;
pub use reading::{Air, AirSummary};
pub use stirring::Stirring;

use super::{Phase, System};
use crate::gpu::kit::TickValue;
use numbers::{dither, hop_shift};

pub static SYSTEM: System = System {
    keys: keys::KEYS,
    resolve_keys: keys::resolve,
    finish_table: keys::add_defaults,
    fields: &[&AIR],
    kernels: &[gpu::KERNELS, stirring::KERNELS],
    marks: &[&gpu::GUSTY, &gpu::AIRED, &gpu::STEPPED, &gpu::PRESSED],
    traits: &[&gpu::NEEDS_AIR],
    records: gpu::RECORDS,
    tick_values: &[
        TickValue { name: "dither_x", is_signed: true, value: |_, tick| dither(tick, 0) as u32 },
        TickValue { name: "dither_y", is_signed: true, value: |_, tick| dither(tick, 1) as u32 },
        TickValue { name: "hop_shift", is_signed: false, value: |_, tick| hop_shift(tick) },
    ],
    constants: numbers::CONSTANTS,
    ..System::BLANK
};

pub static BLOW: Phase = Phase {
    is_needed: |slots| slots.has_air,
    cpu: |world, _| cpu::blow(world),
    gpu: gpu::blow,
    ..Phase::IDLE
};
