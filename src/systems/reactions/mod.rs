//! What is local happens in the 2×2 blocks of a shifting checkerboard: exchanges by density, and
//! then reactions and decay. docs/materials.md has the rules.

pub mod condition;
mod cpu;
mod gpu;
pub mod keys;
mod table;
#[cfg(all(test, feature = "app"))]
mod tests;

pub use gpu::PAIRS;

use super::{Phase, System};
use crate::materials::{Material, Reaction, Side};
use crate::world::Slots;

pub static SYSTEM: System = System {
    keys: keys::KEYS,
    resolve_keys: keys::resolve,
    kernels: &[gpu::KERNELS],
    marks: &[
        &gpu::EXCHANGE_RESTLESS,
        &gpu::EXCHANGING,
        &gpu::EXCHANGING_LADEN,
        &gpu::REACTION_RESTLESS,
    ],
    traits: &[&table::REACTS, &table::CONDITIONAL],
    records: table::RECORDS,
    constants: &[
        ("PAIRS_IN_TILE", gpu::PAIRS_IN_TILE),
        ("RULE_PARTS", table::RULE_PARTS as u32),
        ("VERTICAL_TURN", cpu::VERTICAL_TURN),
        ("BESIDE_TURN", cpu::BESIDE_TURN),
        ("DECAY_TURN", cpu::DECAY_TURN),
        ("SIDE_ABOVE", Side::Above as u32),
        ("SIDE_BELOW", Side::Below as u32),
        ("SIDE_LEFT", Side::Left as u32),
        ("SIDE_RIGHT", Side::Right as u32),
    ],
    ..System::BLANK
};

pub static EXCHANGE: Phase =
    Phase { is_needed: has_exchanges, cpu: cpu::exchange, gpu: gpu::exchange, ..Phase::IDLE };
pub static REACT: Phase =
    Phase { is_needed: has_reactions, cpu: cpu::react, gpu: gpu::react, ..Phase::IDLE };

fn has_exchanges(slots: &Slots) -> bool {
    let loose = slots.iter().filter(|material| material.is_loose());
    let mut densities = loose.clone().map(|material| material.settling_density);
    let first = densities.next();
    loose.clone().any(Material::is_fluid) && densities.any(|density| Some(density) != first)
}

fn has_reactions(slots: &Slots) -> bool {
    let meets = |it: &Reaction| {
        (slots.has_heat || it.happens_in_room()) && it.with.iter().any(|&other| slots.has(other))
    };
    slots.may_contain(|it| !it.decay.is_empty() || it.reactions.iter().any(meets))
}

fn has_conditions(slots: &Slots) -> bool {
    has_reactions(slots) && slots.may_contain(|material| !material.conditions().is_empty())
}

/// Whether the sweeps must note which particles they have moved.
pub fn asks_what_moved(slots: &Slots) -> bool {
    has_exchanges(slots) || has_conditions(slots)
}
