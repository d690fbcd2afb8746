//! Liquids with weight. An empty cell that such a liquid presses on bids for the top cell of one of
//! its columns. The bids are made from the same picture as row flow, and the winners move after it.
//! docs/rule.md has the rule.

pub mod cpu;
pub mod gpu;
pub mod keys;
pub mod numbers;
#[cfg(all(test, feature = "app"))]
mod tests;

use super::{Phase, System};
use crate::gpu::kit::TickValue;
use crate::world::Slots;

pub static SYSTEM: System = System {
    keys: keys::KEYS,
    read_keys: keys::read,
    most_thrown: gpu::most_thrown,
    kernels: &[gpu::KERNELS],
    marks: &[&gpu::WETTED, &gpu::FACED, &gpu::BIDDEN],
    traits: &[&gpu::PRESSES, &gpu::HOLDS_VACUUM],
    records: &[gpu::RECORD],
    tick_values: &[TickValue {
        name: "tops_on_offer",
        is_signed: false,
        value: |world, _| numbers::tops_on_offer(world.size),
    }],
    constants: numbers::ALL,
    ..System::BLANK
};

pub static BID: Phase = Phase { is_needed, cpu: cpu::bid, gpu: gpu::bid, ..Phase::IDLE };
pub static TRANSFER: Phase =
    Phase { is_needed, cpu: cpu::transfer, gpu: gpu::transfer, ..Phase::IDLE };

pub fn is_needed(slots: &Slots) -> bool {
    slots.may_contain(|material| material.pressure.is_some())
}
