//! Letting new materials, fields, objects, settings or another table into a running world. No cell
//! is renumbered, and no shader changes.

use std::sync::Arc;

use wgpu::CommandEncoder;

use super::grid::Grid;
use super::world::GpuWorld;
use crate::Result;
use crate::world::{Edit, Slots};

impl GpuWorld {
    /// Makes room for what `edits` bring in.
    pub(super) fn admit(&mut self, encoder: &mut CommandEncoder, edits: &[Edit]) -> Result<()> {
        if let Some(slots) = self.grid.slots.admitting(edits) {
            self.take_slots(encoder, slots)?;
        }
        self.admit_objects(&self.grid.clone(), edits)
    }

    fn admit_objects(&mut self, grid: &Grid, edits: &[Edit]) -> Result<()> {
        for objects in &mut self.objects {
            if objects.admit(&self.context, grid, &self.clock.parameters, edits)? {
                self.schedule = None;
            }
        }
        Ok(())
    }

    /// Every material of the world keeps its slot in `slots`.
    pub(crate) fn take_slots(&mut self, encoder: &mut CommandEncoder, slots: Slots) -> Result<()> {
        let grid = self.grid.with_slots(&self.context, encoder, slots)?;
        self.take_grid(encoder, grid)
    }

    fn take_grid(&mut self, encoder: &mut CommandEncoder, grid: Grid) -> Result<()> {
        self.admit_objects(&grid, &[])?;
        if grid.activity != self.grid.activity {
            // The shorter has the first words of the longer.
            let shared = grid.activity.size().min(self.grid.activity.size());
            encoder.copy_buffer_to_buffer(&self.grid.activity, 0, &grid.activity, 0, shared);
            grid.revisit(&self.context, encoder, self.clock.now)?;
        }
        (self.grid, self.schedule, self.painter) = (Arc::new(grid), None, None);
        Ok(())
    }

    /// Puts the world under another table without touching a cell. That needs a material for each
    /// that the world could contain; if there is none, nothing changes and the answer is false.
    #[cfg(feature = "app")]
    pub(crate) fn change_table(
        &mut self,
        encoder: &mut CommandEncoder,
        materials: &crate::Materials,
    ) -> Result<bool> {
        let Some(slots) = self.grid.slots.under(materials) else { return Ok(false) };
        let mut grid = self.grid.with_slots(&self.context, encoder, slots)?;
        grid.picture = Arc::default();
        self.take_grid(encoder, grid)?;
        self.grid.wake(&self.context, encoder, self.grid.size.rect(), self.clock.now).map(|()| true)
    }
}
