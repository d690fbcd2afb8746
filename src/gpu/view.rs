//! What a renderer needs to draw a world.

use std::any::Any;
use std::sync::Arc;

use super::grid::Grid;
use super::scratch::Store;
use super::world::GpuWorld;
use crate::Materials;
use crate::world::Parameters;

/// A handle for drawing a [`GpuWorld`], which another thread may be running. Take a new one for
/// each frame: it shares the world's buffers, and tells the renderer what may have changed.
#[derive(Clone)]
pub struct WorldView {
    pub(crate) grid: Arc<Grid>,
    pub(crate) scratch: Arc<Store>,
    objects: Vec<Arc<dyn Any + Send + Sync>>,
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

    /// What a system gives for drawing its objects, while they are in play.
    pub(crate) fn objects<T: Any>(&self) -> Option<&T> {
        self.objects.iter().find_map(|objects| objects.downcast_ref())
    }
}

impl GpuWorld {
    /// The world as it is after all that has been recorded.
    pub fn view(&self) -> WorldView {
        WorldView {
            grid: self.grid.clone(),
            scratch: self.scratch.clone(),
            objects: self.objects.iter().filter_map(|it| it.for_drawing(&self.grid)).collect(),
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
