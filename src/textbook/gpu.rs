//! The textbook 2×2 rule on the GPU. Every material that falls acts as sand, and every one that
//! rises as a bubble.

use std::sync::Arc;

use pollster::FutureExt;

use crate::Result;
use crate::engine::Engine;
use crate::gpu::{Batches, Call, Clock, Gpu, Groups, Source, batch_sizes};
use crate::materials::{Materials, Sweep};
use crate::world::{Cell, Edit, Parameters, World};

/// The low bits of a cell's word say how it moves, and are 0 if it is empty.
const MOTION_BITS: u32 = 2;
const FIXED: u32 = 1;
const FALLING: u32 = 2;
const RISING: u32 = 3;

pub fn source() -> Result<String> {
    let motions = [("FIXED", FIXED), ("FALLING", FALLING), ("RISING", RISING)];
    Source::for_ticks().constant("MOTION_BITS", MOTION_BITS).constants(&motions).compose("textbook")
}

pub struct GpuTextbook {
    gpu: Arc<Gpu>,
    materials: Materials,
    clock: Clock,
    cells: wgpu::Buffer,
    call: Call,
}

impl GpuTextbook {
    pub async fn new(gpu: &Arc<Gpu>, world: &World) -> Result<Self> {
        let cells = gpu.storage("cells", world.cells.len() as u64 * 4)?;
        let word = |cell: &Cell| {
            let motion = match world.materials.get(cell.id()).movement.sweep() {
                None if cell.is_empty() => 0,
                None => FIXED,
                Some(Sweep::Fall) => FALLING,
                Some(Sweep::Rise) => RISING,
            };
            u32::from(cell.0) << MOTION_BITS | motion
        };
        const PIECE: usize = 1 << 20;
        for (offset, piece) in (0..).step_by(4 * PIECE).zip(world.cells.chunks(PIECE)) {
            gpu.write(&cells, offset, &piece.iter().map(word).collect::<Vec<_>>()).await?;
        }
        Self::with_cells(gpu, &world.materials, Parameters::of(world), cells)
    }

    /// A copy that is made on the GPU, and so is quick.
    pub fn duplicate(&self) -> Result<Self> {
        let (cells, mut encoder) =
            (self.gpu.storage("cells", self.cells.size())?, self.gpu.encoder());
        encoder.copy_buffer_to_buffer(&self.cells, 0, &cells, 0, None);
        self.gpu.run(encoder).block_on()?;
        Self::with_cells(&self.gpu, &self.materials, self.clock.parameters.clone(), cells)
    }

    pub async fn run(&mut self, ticks: u64) -> Result<()> {
        let load = self.clock.parameters.size.cells() as u64;
        let mut batches = Batches::new(&self.gpu);
        for count in batch_sizes(ticks, load, self.gpu.tuning.cells_per_submission) {
            batches
                .submit(|encoder| self.clock.record(&self.gpu, encoder, &[&self.call], count))
                .await?;
            self.clock.advance(count);
        }
        batches.finish().await
    }

    fn with_cells(
        gpu: &Arc<Gpu>,
        materials: &Materials,
        parameters: Parameters,
        cells: wgpu::Buffer,
    ) -> Result<Self> {
        let (size, clock) = (parameters.size, Clock::new(gpu, parameters)?);
        let groups =
            Groups::Fixed((size.width / 2 + 1).div_ceil(64), (size.height / 2 + 1).div_ceil(2));
        let call = gpu.call(
            &source()?,
            "textbook",
            &[("tick", &clock.uniform), ("cells", &cells)],
            groups,
        )?;
        Ok(Self { gpu: gpu.clone(), materials: materials.clone(), clock, cells, call })
    }
}

impl Engine for GpuTextbook {
    fn step(&mut self, ticks: u64) -> Result<()> {
        self.run(ticks).block_on()
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        let mut world = self.read()?;
        world.apply(edit);
        *self = Self::new(&self.gpu, &world).block_on()?;
        Ok(())
    }

    fn read(&mut self) -> Result<World> {
        let mut world = self.clock.parameters.empty_world(&self.materials)?;
        let words = self.gpu.read::<u32>(&self.cells, world.cells.len()).block_on()?;
        world.cells = words.into_iter().map(|word| Cell((word >> MOTION_BITS) as u16)).collect();
        Ok(world)
    }
}
