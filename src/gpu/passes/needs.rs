//! Which passes a world's materials need.

use crate::gpu::slots::Slots;
use crate::materials::{Material, Reaction, Sweep};

pub fn flow(slots: &Slots) -> bool {
    slots.may_hold(|material| material.flow > 0)
}

pub fn sweep(slots: &Slots, sweep: Sweep) -> bool {
    slots.may_hold(|material| material.movement.sweep() == Some(sweep))
}

pub fn checkerboard(slots: &Slots) -> bool {
    let meets = |reaction: &Reaction| slots.possible.iter().any(|&other| reaction.involves(other));
    let reacts = |it: &Material| !it.decay.is_empty() || it.reactions.iter().any(meets);
    slots.may_hold(|it| reacts(it) || slots.may_hold(|lower| it.sinks_through(lower)))
}

/// Only the exchange asks which particles have moved. This goes by all that is compiled, so that
/// one more material changes no kernel.
pub fn moved_bits(slots: &Slots) -> bool {
    slots.compiled().any(|(_, upper)| slots.compiled().any(|(_, lower)| upper.sinks_through(lower)))
}
