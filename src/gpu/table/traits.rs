//! A material's traits, as bits. A tile's inventory is their union, and outlasts the coming of other
//! materials, so no bit may depend on which those are.

use super::{Entry, flags, heat};
use crate::gpu::slots::Slots;
use crate::materials::{Id, Material, Materials, Role, Sweep};

macro_rules! traits {
    ($($(#[$doc:meta])* $name:ident = $bit:expr,)*) => {
        $($(#[$doc])* pub const $name: u32 = 1 << $bit;)*
        pub const ALL: &[(&str, u32)] = &[$((stringify!($name), $name),)*];
    };
}

traits! {
    /// All but empty space.
    OCCUPIES = 0,
    LOOSE = 1,
    FLUID = 2,
    LIQUID = 3,
    FLOWS = 4,
    RISES = 5,
    FALLS = 6,
    /// Takes more than one move a tick.
    FAST = 7,
    /// Has reactions, or decays.
    REACTS = 8,
    BLASTS = 9,
    /// Blasts, or has a product that does.
    MAY_BLAST = 10,
    THROWABLE = 11,
    /// A liquid with weight.
    PRESSES = 12,
    JETS = 13,
    SPLASHES = 14,
    RUNNY = 15,
    /// Heat can come of it in a tile that has none.
    MAY_HEAT = 16,
    /// No material's, but a tile's: something in it is not at room temperature.
    WARM = 17,
    SHIELDS = 18,
    SCORCHES = 19,
    GLANCES = 20,
    FLEETING = 21,
    ANCHORED = 22,
    FLAME = 23,
    /// Has a role in circuits.
    ELECTRIC = 24,
    PASSES = 25,
    /// Has a rule with a condition.
    CONDITIONAL = 26,
    FLASH = 27,
    /// Conducts no heat.
    INSULATES = 28,
}

/// The place in the order of densities takes so many times four bits.
pub const RANK_LAYERS: u32 = 3;

/// Those of the loose materials, sorted.
pub fn densities(slots: &Slots) -> Vec<u32> {
    let mut densities: Vec<_> =
        slots.iter().filter(|it| it.is_loose()).map(|it| it.density).collect();
    densities.sort_unstable();
    densities.dedup();
    densities
}

/// A rule is left out if all its partners have the trait themselves, so that cold wood and water lack it.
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

/// The bits, the place among `densities`, the chance to flow, and the starting temperature.
pub fn traits(material: &Material, slots: &Slots, densities: &[u32]) -> Entry {
    let (sweep, blasts) = (material.movement.sweep(), material.blast.is_some());
    // A reaction's product may change its phase in the same tick.
    let with_phases = |id| slots.materials.get(id).thermal.changes().map(|it| it.into).chain([id]);
    let makes_blast =
        material.products().flat_map(with_phases).any(|id| slots.materials.get(id).blast.is_some());
    let bits = [
        (OCCUPIES, !std::ptr::eq(material, &slots.materials.all()[0])),
        (LOOSE, material.is_loose()),
        (FLUID, material.is_fluid()),
        (LIQUID, material.is_liquid()),
        (FLOWS, material.flow > 0),
        (RISES, sweep == Some(Sweep::Rise)),
        (FALLS, sweep == Some(Sweep::Fall)),
        (FAST, material.movement.speed > 1),
        (REACTS, !material.reactions.is_empty() || !material.decay.is_empty()),
        (BLASTS, blasts),
        (MAY_BLAST, blasts || makes_blast),
        (THROWABLE, material.throwable),
        (SHIELDS, material.shields()),
        (SCORCHES, material.scorches),
        (GLANCES, material.glances),
        (FLEETING, material.is_fleeting()),
        (FLAME, material.is_flame()),
        (FLASH, material.is_flash()),
        (INSULATES, material.thermal.conductivity == 0),
        (ANCHORED, material.solidity.is_anchored),
        (ELECTRIC, material.electric.role != Role::None),
        (PASSES, material.passage.is_some()),
        (CONDITIONAL, !material.conditions().is_empty()),
        (PRESSES, material.pressure.is_some()),
        (JETS, material.pressure.is_some_and(|it| it.jets)),
        (SPLASHES, material.pressure.is_some_and(|it| it.splashes)),
        (RUNNY, material.pressure.is_some_and(|it| it.is_runny)),
        (MAY_HEAT, may_heat(material, &slots.materials)),
    ];
    let rank = densities.partition_point(|&other| other < material.density);
    [flags(&bits), rank as u32, material.flow, heat::start(&material.thermal)]
}
