//! What changes from tick to tick, and running calls for many ticks in short submissions.

use wgpu::Buffer;

use super::Gpu;
use super::kernel::{Call, TICK_STRIDE};
use crate::Result;
use crate::dice::Dice;
use crate::materials::Materials;
use crate::world::{BLOCK_WIDTH, Legend, Size, Sky, TILE_HEIGHT, World, checkerboard_shift};

const MAX_BATCH: u64 = 64;

/// A world without its materials, cells and balls.
#[derive(Clone)]
pub struct Parameters {
    pub size: Size,
    pub tick: u64,
    pub seed: u64,
    pub speed: u32,
    pub sky: Sky,
    pub legend: Legend,
}

impl Parameters {
    pub fn of(world: &World) -> Self {
        let World { size, tick, seed, speed, .. } = *world;
        Self { size, tick, seed, speed, sky: world.sky.clone(), legend: world.legend.clone() }
    }

    pub fn empty_world(&self, materials: &Materials) -> Result<World> {
        let Self { size, tick, seed, speed, sky, legend } = self.clone();
        Ok(World { tick, seed, speed, sky, legend, ..World::empty(size, materials)? })
    }
}

/// Tiles across and down. They reach one cell past the world, for the shifted checkerboard.
pub fn tile_grid(size: Size) -> (u32, u32) {
    (size.width / BLOCK_WIDTH + 1, size.height / TILE_HEIGHT + 1)
}

pub fn tile_count(size: Size) -> u32 {
    tile_grid(size).0 * tile_grid(size).1
}

/// `Tick` in `tick.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Tick {
    pub width: u32,
    pub height: u32,
    pub bands: u32,
    pub strips: u32,
    pub key: u32,
    pub now: u32,
    pub seam_offset: u32,
    pub leans_left: u32,
    pub shift_x: u32,
    pub shift_y: u32,
    pub flows_right: u32,
    pub tiles: u32,
}

pub struct Clock {
    pub parameters: Parameters,
    /// What the coming tick stamps tiles with. It starts well after the stamps' zero.
    pub now: u32,
    pub uniform: Buffer,
}

impl Clock {
    pub fn new(gpu: &Gpu, parameters: Parameters) -> Self {
        let uniform = gpu.uniform("ticks", &[0u8; MAX_BATCH as usize * TICK_STRIDE as usize]);
        Self { parameters, now: 64, uniform }
    }

    /// Describes the next `count` ticks to the GPU.
    fn announce(&self, gpu: &Gpu, count: u32) {
        let Parameters { size, seed, tick, .. } = self.parameters;
        let mut bytes = Vec::new();
        for ahead in 0..count {
            let tick = tick + u64::from(ahead);
            let dice = Dice::new(seed, tick);
            let (shift_x, shift_y) = checkerboard_shift(tick);
            bytes.resize((ahead * TICK_STRIDE) as usize, 0);
            bytes.extend(bytemuck::bytes_of(&Tick {
                width: size.width,
                height: size.height,
                bands: size.bands(),
                strips: tile_grid(size).0,
                key: dice.key,
                now: self.now.wrapping_add(ahead),
                seam_offset: size.seam_offset(tick),
                leans_left: if dice.leans_left() { u32::MAX } else { 0 },
                shift_x,
                shift_y,
                flows_right: tick.is_multiple_of(2).into(),
                tiles: tile_count(size),
            }));
        }
        gpu.queue.write_buffer(&self.uniform, 0, &bytes);
    }

    /// Records `calls` for each of the next `count` ticks, without letting time pass.
    pub fn record(&self, gpu: &Gpu, calls: &[&Call], count: u32) -> wgpu::CommandEncoder {
        self.announce(gpu, count);
        let mut encoder = gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for ahead in 0..count {
            for call in calls {
                call.record(&mut pass, ahead, self.now.wrapping_add(ahead));
            }
        }
        drop(pass);
        encoder
    }

    pub fn pass(&mut self, ticks: u32) {
        self.parameters.tick += u64::from(ticks);
        self.now = self.now.wrapping_add(ticks);
    }

    /// Submits `ticks` ticks and gives the last submission. They stay far below a driver's watchdog, and at
    /// most two are in flight. `load` is the cells, or their like in other work, of one tick.
    pub fn begin(
        &mut self,
        gpu: &Gpu,
        calls: &[&Call],
        mut ticks: u64,
        load: u64,
    ) -> Result<Option<wgpu::SubmissionIndex>> {
        let budget: u64 = if gpu.is_software() { 1 << 25 } else { 1 << 28 };
        let mut in_flight = None;
        while ticks > 0 {
            let count = (budget / load).clamp(1, MAX_BATCH).min(ticks) as u32;
            // A tick that is over budget by itself goes call by call.
            for calls in calls.chunks(if load > budget { 1 } else { usize::MAX }) {
                let submitted = gpu.submit(self.record(gpu, calls, count));
                if let Some(earlier) = in_flight.replace(submitted) {
                    gpu.wait(earlier)?;
                }
            }
            self.pass(count);
            ticks -= u64::from(count);
        }
        Ok(in_flight)
    }
}
