//! A brush that fills only empty cells still lights what its material would light.

use super::Editor;
use crate::Result;
use crate::materials::Id;
use crate::world::{Edit, Mask, Over};

/// Each fuel takes a copy of the mask. The copies of one batch cover at most so many cells.
const CELLS_PER_BATCH: usize = 1 << 26;

impl Editor {
    /// Each material of the world that `flame` lights, and what that becomes.
    pub(super) fn fuels(&self, flame: Id) -> Vec<(Id, Id)> {
        let present = &self.engine.world.view().grid.slots.ids;
        self.materials().lit_by(flame, present.iter().skip(1).copied())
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
