//! Liquids that mix. Each cell of the world has a fixed random *lot*, and the heavier liquids of a
//! mixture move to the cells with the highest lots. That looks like diffusion but, unlike a random
//! walk, comes to an end. The same kernels sift heavy grains through a raft of light ones.
//! docs/liquids.md has the rule.

mod cpu;
mod gpu;
pub mod keys;
#[cfg(all(test, feature = "app"))]
mod tests;

use super::{Phase, System};
use crate::gpu::kit::{LONGEST_PATIENCE, numbers};
use crate::materials::Material;
use crate::world::Slots;

numbers! {
    also [("MIXING_PATIENCE", LONGEST_PATIENCE)];
    /// Cells trade places within a *line* of so many, along a row or a column.
    MIXING_LINE: i32 = 32;
    /// A line makes its trade on one of its turns in so many.
    MIXING_ODDS: u32 = 4;
}

pub static SYSTEM: System = System {
    keys: &["mixes_with"],
    resolve_keys: keys::resolve,
    kernels: &[gpu::KERNELS],
    marks: &[&gpu::UNMIXED],
    traits: &[&gpu::STIRS_IN],
    records: &[gpu::RECORD],
    constants: CONSTANTS,
    ..System::BLANK
};

pub static MIX: Phase =
    Phase { is_needed, cpu: |world, _| cpu::mix(world), gpu: gpu::mix, ..Phase::IDLE };

fn is_needed(slots: &Slots) -> bool {
    let mut solvents = Vec::from_iter(slots.iter().filter_map(|it| it.solvent));
    solvents.sort_unstable();
    let has_rafts = slots.may_contain(Material::makes_rafts)
        && slots.may_contain(|it| it.pressure.is_some())
        && slots.iter().filter(|it| it.is_powder()).nth(1).is_some();
    has_rafts || solvents.windows(2).any(|two| two[0] == two[1])
}
