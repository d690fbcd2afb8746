//! What can come of the materials that a world starts with.

use super::{EMPTY, Id, Materials, Reaction};
use crate::world::Settings;

/// What a world has beside its materials.
#[derive(Clone, Copy)]
pub struct Start {
    pub has_heat: bool,
    /// Its air has been stirred.
    pub has_air: bool,
    pub settings: Settings,
}

pub struct Reachable {
    /// Sorted, so empty comes first.
    pub ids: Vec<Id>,
    /// Whether anything can leave room temperature.
    pub has_heat: bool,
    /// Whether collapse is on, and has anything that it could move.
    pub has_falls: bool,
    /// Whether power, or the lack of it, can change anything.
    pub has_nets: bool,
    /// Whether air is on, and is stirred or can be.
    pub has_air: bool,
}

impl Materials {
    /// Changes of phase count only with heat, which the world may have already or come to make.
    /// Debris counts only where something can break it off, and powered forms where there is a
    /// source.
    pub(crate) fn reachable(&self, present: Vec<Id>, start: Start) -> Reachable {
        let Start { has_heat, settings: Settings { collapse, air, .. }, .. } = start;
        let mut has_air = air && start.has_air;
        let mut found = vec![false; self.all().len()];
        let mut fresh = [present.as_slice(), &[EMPTY]].concat();
        // The reactions of those that are found, until a partner is found too.
        let mut waiting: Vec<&Reaction> = Vec::new();
        let [mut makes_heat, mut has_power, mut has_falls] = [false; 3];
        let [mut has_source, mut has_nets] = [false; 2];
        let (mut debris, mut powered, mut pressed) = (Vec::new(), Vec::new(), Vec::new());
        while !fresh.is_empty() {
            while let Some(id) = fresh.pop() {
                if std::mem::replace(&mut found[usize::from(id)], true) {
                    continue;
                }
                let material = self.get(id);
                makes_heat |= material.thermal.brings_heat();
                makes_heat |= material.decay.iter().any(|decay| decay.heat != 0);
                makes_heat |= material.blast.is_some_and(|it| it.temperature.is_some());
                has_power |= material.blast.is_some_and(|it| it.power > 0);
                debris.extend(material.solidity.debris);
                let can_fall = collapse
                    && id != EMPTY
                    && !material.is_loose()
                    && !material.is_flash()
                    && !material.solidity.is_anchored;
                let breaks = collapse && material.solidity.can_break();
                fresh.extend(material.solidity.debris.filter(|_| breaks));
                has_falls |= can_fall || collapse && material.solidity.part.is_belt();
                has_air |= air && material.aero.needs_air();
                pressed.extend(material.pressure_products());
                has_source |= material.electric.supply().is_some();
                has_nets |= material.electric.needs_nets();
                powered.extend(material.electric.powered);
                fresh.extend(material.electric.unpowered);
                fresh.extend(material.decay.iter().map(|decay| decay.into));
                fresh.extend(material.thermal.changes().filter(|_| has_heat).map(|it| it.into));
                waiting.extend(
                    material.reactions.iter().filter(|it| has_heat || it.happens_in_room()),
                );
            }
            let meets = |it: &mut &Reaction| it.with.iter().any(|&id| found[usize::from(id)]);
            for reaction in waiting.extract_if(.., meets) {
                makes_heat |= reaction.heat != 0;
                fresh.extend(reaction.products());
            }
            if has_power {
                fresh.append(&mut debris);
            }
            if has_air {
                fresh.append(&mut pressed);
            }
            if has_source {
                fresh.append(&mut powered);
            }
        }
        if makes_heat && !has_heat {
            return self.reachable(present, Start { has_heat: true, ..start });
        }
        let ids = (0..).zip(found).filter_map(|(id, found)| found.then_some(id)).collect();
        Reachable { ids, has_heat, has_falls, has_nets, has_air }
    }
}
