//! Letting new materials, heat, balls, collapse or another table into a running world. No cell is copied, and no
//! shader changes.

use std::sync::Arc;

use wgpu::CommandEncoder;

use super::balls::Balls;
use super::grid::Grid;
use super::passes;
use super::world::GpuWorld;
use crate::Result;
use crate::world::Edit;

impl GpuWorld {
    /// Makes room for the materials, heat and balls that `edits` bring in.
    pub(super) fn admit(&mut self, encoder: &mut CommandEncoder, edits: &[Edit]) -> Result<()> {
        if let Some(slots) = self.grid.slots.admitting(edits) {
            self.take_grid(encoder, self.grid.with_slots(&self.context, slots)?)?;
        }
        if edits.iter().any(|edit| !edit.balls().is_empty()) { self.admit_balls() } else { Ok(()) }
    }

    pub(super) fn set_collapse(
        &mut self,
        encoder: &mut CommandEncoder,
        collapse: bool,
    ) -> Result<()> {
        if collapse != self.grid.slots.collapse {
            let slots = self.grid.slots.with_collapse(collapse);
            self.take_grid(encoder, self.grid.with_slots(&self.context, slots)?)?;
            self.clock.parameters.collapse = collapse;
        }
        Ok(())
    }

    #[cfg(feature = "wgpu-30")]
    pub(super) fn admit_nets(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        if !self.grid.slots.has_nets {
            let slots = super::slots::Slots { has_nets: true, ..self.grid.slots.clone() };
            self.take_grid(encoder, self.grid.with_slots(&self.context, slots)?)?;
        }
        Ok(())
    }

    fn admit_balls(&mut self) -> Result<()> {
        if self.balls.is_none() {
            let sky = &self.clock.parameters.sky;
            self.balls = Some(Balls::new(&self.context, self.grid.size, sky, &[])?);
            self.passes = None;
        }
        Ok(())
    }

    /// `grid` has the same cells in the same slots.
    fn take_grid(&mut self, encoder: &mut CommandEncoder, grid: Grid) -> Result<()> {
        if grid.most_thrown() > 0 {
            self.admit_balls()?;
        }
        if grid.activity != self.grid.activity {
            // The shorter has the first words of the longer.
            let shared = grid.activity.size().min(self.grid.activity.size());
            encoder.copy_buffer_to_buffer(&self.grid.activity, 0, &grid.activity, 0, shared);
        }
        // A netlist holds only for the table that it was written under.
        if grid.activity != self.grid.activity || grid.wiring.is_some() {
            grid.resurvey(&self.context, encoder, self.clock.now)?;
        }
        if !grid.slots.has_falls {
            passes::collapse::forget(&mut self.scratch);
        }
        (self.grid, self.passes, self.painter) = (Arc::new(grid), None, None);
        Ok(())
    }

    /// Puts the world under another table without touching a cell. That needs a material for each that
    /// the world could hold; if there is none, nothing changes and the answer is false.
    #[cfg(feature = "app")]
    pub(crate) fn change_table(
        &mut self,
        encoder: &mut CommandEncoder,
        materials: &crate::Materials,
    ) -> Result<bool> {
        let Some(slots) = self.grid.slots.under(materials) else { return Ok(false) };
        let grid = Grid { picture: Arc::default(), ..self.grid.with_slots(&self.context, slots)? };
        self.take_grid(encoder, grid)?;
        self.grid.wake(&self.context, encoder, self.clock.now).map(|()| true)
    }
}
