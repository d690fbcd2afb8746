//! A material's traits, as bits. A tile's inventory is their union, and outlasts the coming of other
//! materials, so no bit may depend on which those are.

use super::Entry;
use crate::gpu::slots::Slots;
use crate::materials::{Material, Sweep};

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

/// The bits, the place among `densities`, and the chance to flow.
pub fn traits(material: &Material, slots: &Slots, densities: &[u32]) -> Entry {
    let (sweep, blasts) = (material.movement.sweep(), material.blast.is_some());
    let makes_blast = material.products().any(|id| slots.materials.get(id).blast.is_some());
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
        (PRESSES, material.pressure.is_some()),
        (JETS, material.pressure.is_some_and(|it| it.jets)),
        (SPLASHES, material.pressure.is_some_and(|it| it.splashes)),
        (RUNNY, material.pressure.is_some_and(|it| it.is_runny)),
    ];
    let rank = densities.partition_point(|&other| other < material.density);
    [bits.map(|(bit, has)| bit * u32::from(has)).iter().sum(), rank as u32, material.flow, 0]
}
