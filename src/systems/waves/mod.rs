//! Waves: shallow water, in any terrain. Each column of a liquid with weight that is open to the air
//! has a speed. That carries cells from the tops of falling columns to those of rising ones, and
//! over the ends of a surface. docs/liquids.md has the rule.

mod cpu;
mod field;
pub mod gpu;
mod numbers;
#[cfg(all(test, feature = "app"))]
mod tests;

pub use field::WAVES;
pub use numbers::CELL_A_TICK;

use super::{Phase, System, pressure};

pub static SYSTEM: System = System {
    fields: &[&WAVES],
    most_thrown: gpu::most_thrown,
    kernels: &[gpu::KERNELS],
    marks: &[&gpu::LEAKING, &gpu::ROLLING, &gpu::WAVY],
    records: &[gpu::RECORD],
    constants: numbers::CONSTANTS,
    ..System::BLANK
};

pub static ROLL: Phase =
    Phase { is_needed: pressure::is_needed, cpu: cpu::roll, gpu: gpu::roll, ..Phase::IDLE };
