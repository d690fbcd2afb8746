//! Gravity. One sweep takes what rises from the top row down, and one what falls from the bottom
//! row up, so a particle sees the gap that the one ahead has just left. A fast material takes part
//! in several *laps* of both. docs/rule.md has the rule.

mod cpu;
mod gpu;
pub mod keys;
mod table;
#[cfg(all(test, feature = "app"))]
mod tests;
mod wind;

use super::{Phase, System};
use crate::dice::wind_height;
use crate::gpu::kit::TickValue;
use crate::world::Slots;

pub static SYSTEM: System = System {
    keys: keys::KEYS,
    kernels: &[gpu::KERNELS],
    traits: &[&table::RISES, &table::FALLS, &table::FAST],
    records: table::RECORDS,
    tick_values: &[TickValue {
        name: "wind_height",
        is_signed: false,
        value: |world, tick| wind_height(world.seed, tick),
    }],
    constants: &[
        ("GUST_WIDTH", wind::GUST[0]),
        ("GUST_HEIGHT", wind::GUST[1]),
        ("IDLE_LEFT_BIT", table::IDLE_LEFT_BIT),
        ("IDLE_RIGHT_BIT", table::IDLE_RIGHT_BIT),
        ("IDLE_STRAIGHT_BIT", table::IDLE_STRAIGHT_BIT),
        ("JOURNAL_HEAD_WORDS", gpu::JOURNAL_HEAD_WORDS),
        ("PAGE_WORDS", gpu::PAGE_WORDS),
        ("ROUNDS", table::ROUNDS as u32),
        ("STRETCH_BANDS", gpu::STRETCH_BANDS),
        ("SWEEP_PATIENCE", gpu::PATIENCE),
        ("WALKED_BANDS", gpu::WALKED_BANDS),
        // A switch of journal.wgsl, which only the walk turns on.
        ("WALKING", 0),
    ],
    ..System::BLANK
};

pub static SWEEP: Phase =
    Phase { suits_classic: has_classic_moves, cpu: cpu::sweep, gpu: gpu::sweep, ..Phase::IDLE };

/// Whether all that moves does so as sand or a bubble does.
fn has_classic_moves(slots: &Slots) -> bool {
    !slots.may_contain(|it| it.is_loose() && !it.movement.is_classic())
}
