//! A [`GpuWorld`] whose calls return when they are done.

use std::sync::Arc;

use pollster::FutureExt;

use super::batches::{Batches, batch_sizes};
use super::device::{Gpu, Submission};
use crate::engine::Engine;
use crate::gpu::Context;
use crate::gpu::grid::{Word, word_count};
use crate::gpu::transfer::{rows_per_piece, words_of};
use crate::gpu::world::GpuWorld;
use crate::world::{Edit, TILE_HEIGHT, World};
use crate::{Probe, Result};

/// The submissions of a tick that is over budget by itself. Frames can be drawn between them, and
/// each stays clear of a driver's watchdog.
const PARTS: usize = 6;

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
    pub fn prepare(&mut self) -> Result<()> {
        if self.world.schedule.is_none() {
            self.gpu.record(|encoder| self.world.prepare_schedule(encoder))?;
        }
        Ok(())
    }

    /// Compiles those kernels together, instead of one by one as they are recorded.
    pub async fn compile(&mut self) -> Result<()> {
        self.prepare()?;
        self.gpu.finish_compiling().await
    }

    /// The work of one tick, counted in cells, and the most that a submission should have.
    fn load_and_budget(&self) -> (u64, u64) {
        let of_objects: usize = self.world.objects_in_play().map(|it| it.most_work()).sum();
        let load = self.world.grid.size.cells() + of_objects;
        (load as u64, self.world.context.tuning.cells_per_submission)
    }

    /// Runs ticks to completion. The first ones each follow one of `edits`, in the same submission.
    pub async fn step_editing(&mut self, ticks: u64, mut edits: &[Edit]) -> Result<()> {
        let (gpu, (load, budget)) = (self.gpu.clone(), self.load_and_budget());
        let mut batches = Batches::new(&gpu);
        for count in batch_sizes(ticks, load, budget) {
            batches.follow(self.submit_batch(count, &mut edits).await?).await?;
        }
        batches.finish().await
    }

    /// As [`Self::step_editing`], but it gives the last submission instead of waiting for it.
    #[cfg(feature = "app")]
    pub async fn start(&mut self, ticks: u64, mut edits: &[Edit]) -> Result<Submission> {
        let ((load, budget), mut last) = (self.load_and_budget(), None);
        for count in batch_sizes(ticks, load, budget) {
            last = Some(self.submit_batch(count, &mut edits).await?);
        }
        Ok(last.unwrap_or_else(|| self.gpu.mark()))
    }

    /// Takes an edit for each tick from the front of `edits`, while there are any.
    async fn submit_batch(&mut self, ticks: u32, edits: &mut &[Edit]) -> Result<Submission> {
        let own;
        (own, *edits) = edits.split_at(edits.len().min(ticks as usize));
        // A brush that begins to pour a new material may bring new kernels.
        if let Some(slots) = own.get(..1).and_then(|first| self.world.grid.slots.admitting(first)) {
            self.gpu.record(|encoder| self.world.take_slots(encoder, slots))?;
        }
        self.compile().await?;
        let (load, budget) = self.load_and_budget();
        if load > budget && ticks == 1 && !(own.is_empty() && self.world.is_resting()?) {
            return self.submit_in_parts(own).await;
        }
        let world = &mut self.world;
        let ((), submission) = self.gpu.record(|encoder| {
            for edit in own.chunks(1) {
                world.apply(encoder, edit).and_then(|()| world.step(encoder, 1))?;
            }
            world.step(encoder, ticks - own.len() as u32)
        })?;
        Ok(submission)
    }

    /// One tick, after `edits`.
    async fn submit_in_parts(&mut self, edits: &[Edit]) -> Result<Submission> {
        let (gpu, world) = (&self.gpu, &mut self.world);
        let mut batches = Batches::new(gpu);
        for part in 0..PARTS {
            let record = |encoder: &mut _| {
                if part == 0 {
                    world.apply(encoder, edits)?;
                    world.prepare_schedule(encoder)?;
                }
                let calls: Vec<_> = world.calls().map(|scheduled| &scheduled.call).collect();
                let [first, end] = [part, part + 1].map(|part| part * calls.len() / PARTS);
                world.clock.record(gpu, encoder, &calls[first..end], 1)?;
                if part + 1 == PARTS { world.advance(encoder, 1) } else { Ok(()) }
            };
            batches.submit(record).await?;
        }
        Ok(batches.into_last())
    }

    /// Asks how many objects there are, of all systems.
    #[cfg(feature = "app")]
    pub fn ask_for_object_count(
        &self,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<crate::gpu::Readback<usize>> {
        let counts = self.world.objects.iter().map(|objects| objects.count(&self.gpu, encoder));
        Ok(self.gpu.all_of(counts.collect::<Result<_>>()?).map(|counts| counts.iter().sum()))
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

    pub async fn download(&mut self) -> Result<World> {
        self.count_objects().await?;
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
        let objects = self.gpu.ask(|encoder| self.world.read_objects(encoder, usize::MAX)).await?;
        objects.iter().for_each(|objects| objects.put_into(&mut world));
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

    fn read_probes(&mut self, probes: &[Probe]) -> Result<Vec<Option<f64>>> {
        self.gpu.ask(|encoder| self.world.read_probes(encoder, probes)).block_on()
    }
}
