//! What heat does to a material, as kernels read it. Temperatures and latent heats are in steps.

use crate::gpu::kit::{Entry, Packer, Record, Trait, record};
use crate::materials::{Id, Material, Materials, PhaseChange, Thermal};
use crate::temperature::Temperature;

/// Heat can come of it in a tile that has none.
pub static MAY_HEAT: Trait = Trait::new("MAY_HEAT", may_heat);
pub static INSULATES: Trait = Trait::new("INSULATES", |it, _| it.thermal.conductivity == 0);

pub const RECORDS: &[Record] = &[
    Record::of_each_material(&HeatRecord::LAYOUT, heat),
    Record::of_each_material(&StartRecord::LAYOUT, |_, Material { thermal, .. }, _| {
        let steps = thermal.fresh().steps() as u32;
        StartRecord { steps, is_stated: thermal.start.is_some() }.packed()
    }),
];

record! {
    struct HeatRecord as "heat" {
        conductivity: 8,
        keeps_temperature: bool,
        convects: bool,
        is_gas: bool,
        has_changes: bool,
        /// For the change below.
        needs_support: bool,
        /// For the change above.
        floor: 16,
        /// The thresholds. Where there is no change, none can be passed.
        below: 16,
        above: 16,
        product_below: 16,
        latent_heat_below: 16,
        product_above: 16,
        latent_heat_above: 16,
    }
}

record! {
    /// The temperature that a material is painted at.
    struct StartRecord as "start" {
        steps: 16,
        is_stated: bool,
    }
}

/// A rule is left out if all its partners have the trait themselves, so that cold wood and water
/// lack it.
fn may_heat(material: &Material, materials: &Materials) -> bool {
    let brings_heat = |id: Id| materials.get(id).thermal.brings_heat();
    let mut reactions = material.reactions.iter().filter(|it| it.happens_in_room());
    material.thermal.brings_heat()
        || material.decay.iter().any(|it| it.heat != 0 || brings_heat(it.into))
        || reactions.any(|it| {
            (it.heat != 0 || it.products().any(brings_heat))
                && !it.with.iter().copied().all(brings_heat)
        })
}

fn heat(_: Id, material: &Material, packer: &mut Packer) -> Entry {
    let Thermal { conductivity, keeps_temperature, above, below, .. } = material.thermal;
    let steps = |temperature: Temperature| temperature.steps() as u32;
    let product = |change: PhaseChange| packer.slots.of(change.into);
    let latent_heat = |change: PhaseChange| change.latent_heat as u32;
    let record = HeatRecord {
        conductivity,
        keeps_temperature,
        convects: material.is_fluid() && !keeps_temperature,
        is_gas: material.is_gas(),
        has_changes: above.or(below).is_some(),
        needs_support: below.is_some_and(|it| it.needs_support),
        floor: above.map_or(0, |it| steps(it.floor)),
        below: steps(below.map_or(Temperature::MIN, |it| it.threshold)),
        above: steps(above.map_or(Temperature::MAX, |it| it.threshold)),
        product_below: below.map_or(0, product),
        latent_heat_below: below.map_or(0, latent_heat),
        product_above: above.map_or(0, product),
        latent_heat_above: above.map_or(0, latent_heat),
    };
    record.packed()
}
