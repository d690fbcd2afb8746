//! A [`GpuWorld`] whose calls return when they are done.

use std::sync::Arc;

use pollster::FutureExt;

use super::Gpu;
use super::batches::{Batches, batch_sizes};
use crate::Result;
use crate::engine::Engine;
use crate::gpu::Context;
use crate::gpu::grid::{Word, word_count};
use crate::gpu::transfer::{rows_per_piece, words_of};
use crate::gpu::world::GpuWorld;
use crate::world::{Edit, TILE_HEIGHT, World};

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
        if self.world.schedule.is_none() {
            self.gpu.record(|encoder| self.world.prepare_schedule(encoder))?;
        }
        Ok(())
    }

    /// Runs ticks to completion. The first ones each follow one of `edits`, in the same submission.
    pub async fn step_editing(&mut self, ticks: u64, edits: &[Edit]) -> Result<()> {
        let (gpu, world) = (&self.gpu, &mut self.world);
        let (mut batches, mut edits) = (Batches::new(gpu), edits.chunks(1));
        let budget = world.context.tuning.cells_per_submission;
        let of_objects: usize = world.objects_in_play().map(|it| it.most_work()).sum();
        let load = world.grid.size.cells() + of_objects;
        for count in batch_sizes(ticks, load as u64, budget) {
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
                    world.prepare_schedule(encoder)
                })
                .await?;
            for call in world.calls().map(|scheduled| &scheduled.call) {
                batches.submit(|encoder| world.clock.record(gpu, encoder, &[call], 1)).await?;
            }
            batches.submit(|encoder| world.advance(encoder, 1)).await?;
        }
        batches.finish().await
    }

    /// Counts the objects of every system, so that no more are read than there are.
    pub async fn count_objects(&mut self) -> Result<usize> {
        let mut total = 0;
        for objects in self.world.objects.iter_mut().filter(|objects| objects.may_have_any()) {
            let count = self.gpu.ask(|encoder| objects.count(&self.gpu, encoder)).await?;
            objects.learn(count);
            total += count;
        }
        Ok(total)
    }

    async fn download(&mut self) -> Result<World> {
        let has_objects = self.count_objects().await? > 0;
        let mut world = self.world.grid.slots.empty_world(&self.world.clock.parameters)?;
        let (grid, width) = (&self.world.grid, world.size.width as usize);
        let words = rows_per_piece(&self.world.context, grid.size) / TILE_HEIGHT as usize * width;
        for first in (0..word_count(grid.size)).step_by(words) {
            let stretch = first..word_count(grid.size).min(first + words as u64);
            let buffers: Vec<Vec<Word>> = self
                .gpu
                .ask(|encoder| {
                    let downloads = grid.download(&self.gpu, encoder, &[stretch])?;
                    let copy =
                        |parts: &[&[u8]]| Ok(words_of(parts).into_iter().map(Vec::from).collect());
                    Ok(self.gpu.readback(downloads, copy))
                })
                .await?;
            let start = (width, first as usize * TILE_HEIGHT as usize);
            grid.slots.unpack(&buffers, start, &mut world.cells, &mut world.fields);
        }
        if grid.coarse_buffers().next().is_some() {
            let read = |encoder: &mut _| grid.read_coarse(&self.gpu, encoder, grid.size.rect());
            world.fields.0.extend(self.gpu.ask(read).await?.0);
        }
        if has_objects {
            let objects = self.gpu.ask(|encoder| self.world.read_objects(encoder)).await?;
            objects.iter().for_each(|objects| objects.put_into(&mut world));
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
}
