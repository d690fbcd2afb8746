//! Collapse: while that setting is on, a solid that nothing supports falls, sinks or floats, and
//! what is brittle shatters. docs/breaking.md has the rule.

mod cpu;
mod falls;
mod gpu;
pub mod keys;
#[cfg(all(test, feature = "app"))]
mod tests;

pub use falls::FALLS;

use super::{Phase, System};
use crate::gpu::kit::TickValue;

pub static SYSTEM: System = System {
    keys: keys::KEYS,
    resolve_keys: keys::resolve,
    fields: &[&FALLS],
    kernels: &[gpu::KERNELS],
    marks: &[&gpu::SUPPORT_CHANGED, &gpu::LOOSENED, &gpu::HEAPED, &gpu::LANDED],
    traits: &[&gpu::ANCHORED, &gpu::FLAME],
    records: &[gpu::RECORD],
    // All ones or all zeros.
    tick_values: &[TickValue {
        name: "counts_falls",
        is_signed: false,
        value: |_, tick| if tick.is_multiple_of(keys::FALL_STEP.into()) { u32::MAX } else { 0 },
    }],
    constants: gpu::CONSTANTS,
    ..System::BLANK
};

pub static FALL: Phase = Phase {
    is_needed: |slots| slots.has_falls,
    cpu: |world, _| cpu::collapse(world),
    gpu: gpu::collapse,
    ..Phase::IDLE
};
