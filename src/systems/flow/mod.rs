//! Row flow. Where a horizontal run of one material has an open end, one of its cells moves to that
//! end. The survey finds those ends, and the runs that pressure asks about. docs/rule.md has the rule.

pub mod cpu;
pub mod gpu;
pub mod keys;
#[cfg(all(test, feature = "app"))]
mod tests;

use super::{Phase, System};
use crate::world::Slots;

/// How far a row of a powder with an angle of repose flows out past the one below it.
const OVERHANG: i32 = 3;

pub static SYSTEM: System = System {
    keys: keys::KEYS,
    read_keys: keys::read,
    kernels: &[gpu::KERNELS],
    traits: &[&gpu::FLOWS, &gpu::REPOSES],
    records: &[gpu::RECORD],
    constants: gpu::CONSTANTS,
    ..System::BLANK
};

pub static SURVEY: Phase = Phase {
    is_needed: |slots| slots.may_contain(|it| it.flow > 0),
    cpu: cpu::survey,
    gpu: gpu::survey,
    ..Phase::IDLE
};

pub static FLOW: Phase =
    Phase { is_needed: has_row_flow, cpu: cpu::flow, gpu: gpu::flow, ..Phase::IDLE };

/// Liquids with weight need it only to flow into each other.
fn has_row_flow(slots: &Slots) -> bool {
    let has_two_liquids = slots.iter().filter(|it| it.is_liquid()).nth(1).is_some();
    slots.may_contain(|it| it.flow > 0 && (it.pressure.is_none() || has_two_liquids))
}
