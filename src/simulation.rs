//! The public face of the two engines.

use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::gpu::{Gpu, GpuEngine};
use crate::world::{Edit, Size, single_cell};
use crate::{Materials, Result, World};

/// Where a simulation runs. Every backend gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The best graphics adapter, which may be a software driver.
    Gpu,
    /// The plain reference, on the calling thread.
    Cpu,
}

/// A world that is being run.
pub struct Simulation {
    engine: Box<dyn Engine>,
    size: Size,
    materials: Materials,
}

impl Simulation {
    /// Starts from `world`. The GPU backend fails if there is no adapter or the world is too large.
    pub fn new(world: World, backend: Backend) -> Result<Self> {
        let (size, materials) = (world.size, world.materials.clone());
        let engine: Box<dyn Engine> = match backend {
            Backend::Gpu => Box::new(GpuEngine::new(&Gpu::shared(None)?, &world)?),
            Backend::Cpu => Box::new(CpuEngine::new(world)),
        };
        Ok(Self { engine, size, materials })
    }

    /// Runs `ticks` ticks, and returns when they are done.
    pub fn step(&mut self, ticks: u64) -> Result<()> {
        self.engine.step(ticks)
    }

    /// As [`World::place`].
    pub fn place(&mut self, x: u32, y: u32, material: &str) -> Result<()> {
        self.engine.edit(&Edit::place(single_cell(x, y, self.size), self.materials.id(material)?))
    }

    /// As [`World::erase`].
    pub fn erase(&mut self, x: u32, y: u32) -> Result<()> {
        self.engine.edit(&Edit::erase(single_cell(x, y, self.size)))
    }

    /// A copy of the world as it is now.
    pub fn read(&mut self) -> Result<World> {
        self.engine.read()
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Simulation({})", self.size)
    }
}
