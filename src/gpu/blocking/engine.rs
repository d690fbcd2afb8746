//! A [`GpuWorld`] whose calls return when they are done.

use std::sync::Arc;

use super::Gpu;
use super::batches::{self, Batches};
use crate::Result;
use crate::engine::Engine;
use crate::gpu::Context;
use crate::gpu::transfer::rows_per_piece;
use crate::gpu::world::GpuWorld;
use crate::world::{Edit, MAX_BALLS, Rect, Region, World};

pub struct GpuEngine {
    pub gpu: Arc<Gpu>,
    pub world: GpuWorld,
}

impl GpuEngine {
    pub fn new(gpu: &Arc<Gpu>, world: &World) -> Result<Self> {
        Self::in_context(gpu, gpu, world)
    }

    /// `context` is that of `gpu`, perhaps with another tuning.
    pub fn in_context(gpu: &Arc<Gpu>, context: &Context, world: &World) -> Result<Self> {
        Ok(Self { gpu: gpu.clone(), world: GpuWorld::load(context, world, || gpu.flush())? })
    }

    /// Submits the edits without waiting for them.
    pub fn edit_all(&mut self, edits: &[Edit]) -> Result<()> {
        self.gpu.record(|encoder| self.world.apply(encoder, edits)).map(drop)
    }

    /// Submits ticks, and leaves the last submission in flight.
    pub fn begin_ticks<'a>(&mut self, gpu: &'a Gpu, ticks: u64) -> Result<Batches<'a>> {
        let (world, mut batches) = (&mut self.world, Batches::new(gpu));
        let budget = world.context.tuning.cells_per_submission;
        let load = world.grid.size.cells() + world.balls_in_play().map_or(0, |_| 16 * MAX_BALLS);
        for count in batches::sizes(ticks, load as u64, budget) {
            if load as u64 <= budget {
                batches.submit(|encoder| world.record_ticks(encoder, count))?;
                continue;
            }
            // A tick that is over budget by itself goes call by call.
            gpu.record(|encoder| world.prepare_passes(encoder))?;
            for (_, call) in world.calls() {
                batches.submit(|encoder| world.clock.record(gpu, encoder, &[call], 1))?;
            }
            batches.submit(|encoder| world.advance(encoder, 1))?;
        }
        Ok(batches)
    }

    pub fn count_balls(&mut self) -> Result<usize> {
        let in_play = self.world.balls_in_play();
        let Some(balls) = in_play.filter(|balls| balls.at_most > 0) else { return Ok(0) };
        let count = self.gpu.ask(|encoder| balls.count(&self.gpu, encoder))?;
        self.world.balls.iter_mut().for_each(|balls| balls.learn(count));
        Ok(count)
    }

    pub fn read_rect(&self, area: Rect) -> Result<Region> {
        self.gpu.ask(|encoder| self.world.read_area(encoder, area, Ok))
    }
}

impl Engine for GpuEngine {
    fn step(&mut self, ticks: u64) -> Result<()> {
        self.begin_ticks(&self.gpu.clone(), ticks)?.finish()
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        self.edit_all(std::slice::from_ref(edit))
    }

    fn read(&mut self) -> Result<World> {
        let mut world = self.world.clock.parameters.empty_world(self.world.materials())?;
        let (width, rows) = (world.size.width, rows_per_piece(&self.world.context, world.size));
        let pieces = world.cells.chunks_mut(rows * width as usize);
        for (top, cells) in (0..).step_by(rows).zip(pieces) {
            let region = self.read_rect(Rect::sized((0, top), (width, rows as u32)))?;
            cells.copy_from_slice(&region.cells);
        }
        if self.count_balls()? > 0 {
            world.balls = self.gpu.ask(|encoder| self.world.read_balls(encoder))?;
        }
        Ok(world)
    }

    #[cfg(feature = "app")]
    fn follow_ball(&mut self, ticks: u64) -> Result<Vec<crate::world::Ball>> {
        self.trail(ticks)
    }
}
