//! Valves and pumps. A loose cell at one end of a straight run of them comes out at the other.
//! docs/electricity.md has the rule.

mod cpu;
mod gpu;
pub mod keys;
#[cfg(all(test, feature = "app"))]
mod tests;

use super::{Phase, System};

pub static SYSTEM: System = System {
    keys: &["passes"],
    resolve_keys: keys::resolve,
    kernels: &[gpu::KERNELS],
    marks: &[&gpu::PUSHED],
    traits: &[&gpu::PASSES],
    records: &[gpu::RECORD],
    constants: gpu::CONSTANTS,
    ..System::BLANK
};

pub static PASS: Phase = Phase {
    is_needed: |slots| slots.may_contain(|material| material.passage.is_some()),
    cpu: |world, _| cpu::pass_through(world),
    gpu: gpu::pass_through,
    ..Phase::IDLE
};
