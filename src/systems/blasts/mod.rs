//! Blasts. Each tile picks one of its blasting cells as its epicentre, from which a wave spreads.
//! That breaks solids, warms what is near, and throws what is loose. docs/breaking.md has the rule.

mod cpu;
mod gpu;
pub mod keys;
#[cfg(all(test, feature = "app"))]
mod tests;

use super::{Phase, System};
use crate::world::Slots;

pub static SYSTEM: System = System {
    keys: &["blast"],
    read_keys: keys::read,
    finish_table: keys::find_what_blasts_move,
    most_thrown: |grid| if is_needed(&grid.slots) { grid.size.cells() } else { 0 },
    kernels: &[gpu::KERNELS],
    marks: &[&gpu::SHAKEN, &gpu::THROWING],
    traits: &[&gpu::BLASTS, &gpu::MAY_BLAST, &gpu::THROWABLE, &gpu::SHIELDS, &gpu::SCORCHES],
    records: &[gpu::RECORD],
    constants: &[
        ("MAX_BLAST_SPEED", keys::MAX_BLAST_SPEED),
        ("BLAST_SPEED_STEPS", keys::SPEED_STEPS),
        ("BLAST_AIM_STEPS", keys::AIM_STEPS),
        ("BLAST_EXTENT", cpu::EXTENT as u32),
        ("LEAST_BLAST_REACH", cpu::LEAST_REACH),
        ("BLAST_PLAN_WORDS", gpu::PLAN_WORDS),
    ],
    ..System::BLANK
};

pub static STRIKE: Phase = Phase {
    is_needed,
    cpu: |world, _| cpu::spread_and_strike(world),
    gpu: gpu::strike,
    ..Phase::IDLE
};

fn is_needed(slots: &Slots) -> bool {
    slots.may_contain(|material| material.blast.is_some())
}
