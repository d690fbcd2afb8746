//! What a renderer needs to draw a world.

use std::sync::Arc;

use super::balls::BallBuffers;
use super::grid::Grid;
use super::world::GpuWorld;
use crate::Materials;
use crate::world::Parameters;

/// A handle for drawing a [`GpuWorld`], which another thread may be running. Take a new one for each
/// frame: it shares the world's buffers, and tells the renderer what may have changed.
#[derive(Clone)]
pub struct WorldView {
    pub(crate) grid: Arc<Grid>,
    pub(crate) balls: Option<BallBuffers>,
    /// Every change that is not yet recorded will be marked with this or later.
    pub(crate) now: u32,
    pub(crate) parameters: Parameters,
}

impl WorldView {
    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.parameters.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.parameters.size.height
    }

    /// How many ticks had been recorded.
    pub fn tick(&self) -> u64 {
        self.parameters.tick
    }

    /// The world's table of materials.
    pub fn materials(&self) -> &Materials {
        &self.grid.slots.materials
    }
}

impl GpuWorld {
    /// The world as it is after all that has been recorded.
    pub fn view(&self) -> WorldView {
        WorldView {
            grid: self.grid.clone(),
            balls: self.balls_in_play().map(|balls| balls.buffers.clone()),
            now: self.clock.now,
            parameters: self.clock.parameters.clone(),
        }
    }
}

impl std::fmt::Debug for WorldView {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "WorldView({} at tick {})", self.parameters.size, self.parameters.tick)
    }
}
