//! Which passes a world's materials need.

use crate::gpu::slots::Slots;
use crate::materials::{Material, Reaction};

/// Whether it is a *classic* world: one layer of sand, rock and bubbles, or their like, with no heat, nothing
/// to collapse and no machines.
pub fn only_classic_sweeps(slots: &Slots) -> bool {
    let is_plain = |it: &Material| {
        (!it.is_loose() || it.movement.is_classic()) && it.flow == 0 && it.blast.is_none()
    };
    slots.layers() == 1
        && !slots.has_heat
        && !slots.has_falls
        && !machines(slots)
        && slots.iter().all(is_plain)
        && !exchanges(slots)
        && !reactions(slots)
}

/// Liquids with weight need it only to flow into each other.
pub fn row_flow(slots: &Slots) -> bool {
    slots.may_hold(|it| it.flow > 0 && it.pressure.is_none())
        || slots.iter().filter(|it| it.is_liquid()).nth(1).is_some()
}

pub fn exchanges(slots: &Slots) -> bool {
    let loose = slots.iter().filter(|material| material.is_loose());
    let mut densities = loose.clone().map(|material| material.density);
    let first = densities.next();
    loose.clone().any(Material::is_fluid) && densities.any(|density| Some(density) != first)
}

pub fn reactions(slots: &Slots) -> bool {
    let meets = |it: &Reaction| {
        (slots.has_heat || it.happens_in_room()) && it.with.iter().any(|&other| slots.has(other))
    };
    slots.may_hold(|it| !it.decay.is_empty() || it.reactions.iter().any(meets))
}

pub fn conditions(slots: &Slots) -> bool {
    reactions(slots) && slots.may_hold(|material| !material.conditions().is_empty())
}

pub fn pressure(slots: &Slots) -> bool {
    slots.may_hold(|material| material.pressure.is_some())
}

pub fn passages(slots: &Slots) -> bool {
    slots.may_hold(|material| material.passage.is_some())
}

pub fn machines(slots: &Slots) -> bool {
    slots.has_nets || passages(slots)
}
