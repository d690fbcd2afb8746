//! Radiation: what glows warms what faces it across a gap. docs/heat.md has the rule.

mod cpu;
mod gpu;
mod numbers;
#[cfg(all(test, feature = "app"))]
mod tests;

use super::{Phase, System};
use crate::Result;
use crate::materials::{EMPTY, Id, Kind, Material, OwnKeys};

pub static SYSTEM: System = System {
    keys: &["radiates"],
    read_keys,
    kernels: &[gpu::KERNELS],
    marks: &[&gpu::RADIATING],
    traits: &[&gpu::RADIATES],
    records: &[gpu::RECORD],
    constants: numbers::CONSTANTS,
    ..System::BLANK
};

pub static RADIATE: Phase = Phase {
    is_needed: |slots| slots.has_heat && slots.may_contain(|it| it.radiates),
    cpu: |world, _| cpu::radiate(world),
    gpu: gpu::radiate,
    ..Phase::IDLE
};

fn read_keys(keys: &OwnKeys, material: &mut Material) -> Result<()> {
    material.radiates = keys.stated.flag_or("radiates", false)?;
    Ok(())
}

/// What radiates stops rays too, even a flame. So no two rays of a tick end in one cell.
fn stops_rays(id: Id, material: &Material) -> bool {
    id != EMPTY && (material.kind != Kind::Gas || material.radiates)
}

/// Whether a ray changes its temperature, at either end.
fn yields_to_rays(material: &Material) -> bool {
    let thermal = &material.thermal;
    !thermal.keeps_temperature && (thermal.conductivity > 0 || material.radiates)
}
