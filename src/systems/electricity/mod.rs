//! Electricity: sources sense, power runs through the nets, and consumers switch. All that the GPU
//! keeps of circuits follows from the cells, so none of it is saved. docs/electricity.md has the
//! rule.

mod cpu;
#[cfg(feature = "wgpu-30")]
mod drawing;
pub mod gpu;
pub mod keys;
mod table;
#[cfg(all(test, feature = "app"))]
mod tests;

pub use cpu::Power;

use super::{Phase, System};

pub static SYSTEM: System = System {
    keys: keys::KEYS,
    resolve_keys: keys::resolve,
    kernels: &[gpu::KERNELS],
    marks: &[&gpu::REWIRED, &gpu::SWITCHED, &gpu::EVALUATED, &gpu::TRACED],
    traits: &[&table::ELECTRIC],
    records: &[table::RECORD],
    constants: gpu::CONSTANTS,
    ..System::BLANK
};

pub static SWITCH: Phase = Phase {
    is_needed: |slots| slots.has_nets,
    cpu: |world, notes| notes.leave(cpu::power_and_switch(world)),
    gpu: gpu::power_and_switch,
    ..Phase::IDLE
};
