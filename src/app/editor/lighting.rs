//! A brush that fills only empty cells still lights what its material would light.

use super::Editor;
use crate::materials::{Id, Material};
use crate::world::{Edit, Mask, Over};
use crate::{Materials, Result};

/// Each fuel takes a copy of the mask. The copies of one batch cover at most so many cells.
const CELLS_PER_BATCH: usize = 1 << 26;

/// Molten metal is hot too, but it neither makes its own heat nor burns away.
fn is_burning(material: &Material) -> bool {
    let is_alight = material.thermal.keeps_temperature || !material.decay.is_empty();
    material.blast.is_some() || material.is_in("hot") && is_alight
}

/// What `fuel` turns into when `flame` lights it, by a rule of either or by the flame's heat.
fn lit(materials: &Materials, flame: Id, fuel: Id) -> Option<Id> {
    let rules = |own: Id, other: Id| {
        let own = materials.get(own);
        // A brush cannot know whether a rule's condition holds, so the others come first.
        let with_condition =
            move |has| own.reactions.iter().filter(move |it| it.condition.is_some() == has);
        with_condition(false).chain(with_condition(true)).filter(move |rule| {
            rule.chance > 0 && rule.involves(other) && rule.range.contains(&own.thermal.fresh())
        })
    };
    let (heat, material) = (materials.get(flame).thermal.fresh(), materials.get(fuel));
    let by_rule = rules(fuel, flame).filter_map(|rule| rule.becomes);
    let by_rule = by_rule.chain(rules(flame, fuel).filter_map(|rule| rule.other_becomes));
    let by_heat = material.thermal.above.filter(|change| heat > change.threshold);
    let mut products = by_rule.clone().chain(by_heat.map(|change| change.into));
    // Something flammable may also burn straight to smoke or ash.
    let burnt = || by_rule.clone().next().filter(|_| material.is_in("flammable"));
    products.find(|&id| is_burning(materials.get(id))).or_else(burnt)
}

impl Editor {
    /// Each material of the world that `flame` lights, and what that becomes.
    pub(super) fn fuels(&self, flame: Id) -> Vec<(Id, Id)> {
        let (view, materials) = (self.engine.world.view(), self.materials());
        if !materials.get(flame).is_in("hot") && !materials.get(flame).is_flame() {
            return Vec::new();
        }
        let others = view.grid.slots.ids.iter().skip(1).filter(|&&id| id != flame);
        let unlit = others.filter(|&&id| !is_burning(materials.get(id)));
        unlit.filter_map(|&fuel| Some((fuel, lit(&materials, flame, fuel)?))).collect()
    }

    pub(super) fn light(&mut self, mask: &Mask, fuels: &[(Id, Id)]) -> Result<()> {
        let edit = |&(fuel, material): &_| Edit::Paint {
            mask: mask.clone(),
            material,
            over: Over::Only(fuel),
        };
        let batch = CELLS_PER_BATCH / mask.bounds().size().cells().max(1);
        fuels
            .chunks(batch.max(1))
            .try_for_each(|fuels| self.edit_all(fuels.iter().map(edit).collect()))
    }
}
