//! A [`GpuWorld`] whose calls return when they are done.

use std::sync::Arc;

use pollster::FutureExt;

use super::Gpu;
use super::batches::{self, Batches};
use crate::Result;
use crate::engine::Engine;
use crate::gpu::Context;
use crate::gpu::grid::Word;
use crate::gpu::transfer::{pieces, rows_per_piece, words_of};
use crate::gpu::world::GpuWorld;
use crate::world::{Edit, MAX_BALLS, TILE_HEIGHT, World};

pub struct GpuEngine {
    pub gpu: Arc<Gpu>,
    pub world: GpuWorld,
}

impl GpuEngine {
    pub fn new(gpu: &Arc<Gpu>, world: &World) -> Result<Self> {
        Self::load(gpu, world).block_on()
    }

    pub async fn load(gpu: &Arc<Gpu>, world: &World) -> Result<Self> {
        Self::in_context(gpu, gpu, world).await
    }

    /// `context` is that of `gpu`, perhaps with another tuning.
    pub async fn in_context(gpu: &Arc<Gpu>, context: &Context, world: &World) -> Result<Self> {
        let loaded = gpu.allocate(|| GpuWorld::fitting(context, world)).await?;
        // The queue holds a copy of all that is written until it is flushed.
        for () in loaded.grid.initialize(context, world) {
            gpu.flush().await?;
        }
        Ok(Self { gpu: gpu.clone(), world: loaded })
    }

    /// Submits the edits without waiting for them.
    pub fn edit_all(&mut self, edits: &[Edit]) -> Result<()> {
        self.gpu.record(|encoder| self.world.apply(encoder, edits)).map(drop)
    }

    /// Asks for the kernels of the next tick.
    #[cfg(feature = "app")]
    pub fn prepare(&mut self) -> Result<()> {
        if self.world.passes.is_none() {
            self.gpu.record(|encoder| self.world.prepare_passes(encoder))?;
        }
        Ok(())
    }

    /// Brings the nets up to date for drawing. A world with no source gets them only if they are `wanted`.
    #[cfg(feature = "app")]
    pub fn trace_nets(&mut self, wanted: bool) -> Result<()> {
        if wanted || self.world.grid.slots.has_nets {
            self.gpu.record(|encoder| self.world.trace_nets(encoder))?;
        }
        Ok(())
    }

    /// Runs ticks to completion. The first ones each follow one of `edits`, in the same submission.
    pub async fn step_editing(&mut self, ticks: u64, edits: &[Edit]) -> Result<()> {
        let (gpu, world) = (&self.gpu, &mut self.world);
        let (mut batches, mut edits) = (Batches::new(gpu), edits.chunks(1));
        let budget = world.context.tuning.cells_per_submission;
        let load = world.grid.size.cells() + world.balls_in_play().map_or(0, |_| 16 * MAX_BALLS);
        for count in batches::sizes(ticks, load as u64, budget) {
            if load as u64 <= budget {
                batches
                    .submit(|encoder| {
                        let mut left = count;
                        for edit in edits.by_ref().take(count as usize) {
                            world.apply(encoder, edit).and_then(|()| world.step(encoder, 1))?;
                            left -= 1;
                        }
                        world.step(encoder, left)
                    })
                    .await?;
                continue;
            }
            // A tick that is over budget by itself goes call by call.
            batches
                .submit(|encoder| {
                    world.apply(encoder, edits.next().unwrap_or_default())?;
                    world.prepare_passes(encoder)
                })
                .await?;
            for (_, call) in world.calls() {
                batches.submit(|encoder| world.clock.record(gpu, encoder, &[call], 1)).await?;
            }
            batches.submit(|encoder| world.advance(encoder, 1)).await?;
        }
        batches.finish().await
    }

    pub async fn count_balls(&mut self) -> Result<usize> {
        let Some(balls) = self.world.balls_in_flight() else { return Ok(0) };
        let count = self.gpu.ask(|encoder| balls.count(&self.gpu, encoder)).await?;
        self.world.balls.iter_mut().for_each(|balls| balls.learn(count));
        Ok(count)
    }

    async fn download(&mut self) -> Result<World> {
        let mut world = self.world.grid.slots.empty_world(&self.world.clock.parameters)?;
        let (grid, width) = (&self.world.grid, world.size.width as usize);
        let mut first_word = 0;
        for piece in pieces(&mut world, rows_per_piece(&self.world.context, grid.size)) {
            let bands = piece.0.len().div_ceil(width * TILE_HEIGHT as usize);
            let stretch = first_word..first_word + (bands * width) as u64;
            first_word = stretch.end;
            let buffers: Vec<Vec<Word>> = self
                .gpu
                .ask(|encoder| {
                    let downloads = grid.download(&self.gpu, encoder, &[stretch])?;
                    let copy =
                        |parts: &[&[u8]]| Ok(words_of(parts).into_iter().map(Vec::from).collect());
                    Ok(self.gpu.readback(downloads, copy))
                })
                .await?;
            grid.slots.unpack(&buffers, width, piece);
        }
        if self.count_balls().await? > 0 {
            world.balls = self.gpu.ask(|encoder| self.world.read_balls(encoder)).await?;
        }
        Ok(world)
    }
}

impl Engine for GpuEngine {
    fn step(&mut self, ticks: u64) -> Result<()> {
        self.step_editing(ticks, &[]).block_on()
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        self.edit_all(std::slice::from_ref(edit))
    }

    fn read(&mut self) -> Result<World> {
        self.download().block_on()
    }

    #[cfg(all(feature = "app", not(target_family = "wasm")))]
    fn follow_ball(&mut self, ticks: u64) -> Result<Vec<crate::world::Ball>> {
        self.trail(ticks)
    }
}
