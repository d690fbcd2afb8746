//! The two engines behind one face, whose calls return when they are done.

use pollster::FutureExt;

use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::gpu::{Gpu, GpuEngine};
use crate::world::{Edit, Ray, Rect, Size, Vicinity, single_cell};
use crate::{
    BodyInfo, Edits, Error, Hit, Log, Materials, Obstacles, Probe, Region, Result, Row, World,
};

/// Single cells that are placed or erased go to the engine when there are this many.
const MOST_PENDING: usize = 1 << 14;

/// Where a simulation runs. Every backend gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The best graphics adapter, which may be a software driver.
    Gpu,
    /// The plain reference, on the calling thread.
    Cpu,
}

enum Running {
    Gpu(Box<GpuEngine>),
    Cpu(Box<CpuEngine>),
}

/// A world that is being run. On the GPU it has a device of its own, and its calls wait for that.
pub struct Simulation {
    running: Running,
    size: Size,
    materials: Materials,
    tick: u64,
    pending: Vec<Edit>,
}

impl Simulation {
    /// Starts from `world`. The GPU backend fails if there is no adapter or the world is too large.
    pub fn new(world: World, backend: Backend) -> Result<Self> {
        let (size, materials, tick) = (world.size, world.materials.clone(), world.tick);
        let running = match backend {
            Backend::Gpu => Running::Gpu(Box::new(GpuEngine::new(&Gpu::shared(None)?, &world)?)),
            Backend::Cpu => Running::Cpu(Box::new(CpuEngine::new(world))),
        };
        Ok(Self { running, size, materials, tick, pending: Vec::new() })
    }

    /// The engine, with every edit made.
    fn up_to_date(&mut self) -> Result<&mut Running> {
        let edits = std::mem::take(&mut self.pending);
        match &mut self.running {
            _ if edits.is_empty() => {}
            Running::Gpu(engine) => engine.edit_all(&edits)?,
            Running::Cpu(engine) => edits.iter().try_for_each(|edit| engine.edit(edit))?,
        }
        Ok(&mut self.running)
    }

    fn engine(&mut self) -> Result<&mut dyn Engine> {
        Ok(match self.up_to_date()? {
            Running::Gpu(engine) => engine.as_mut(),
            Running::Cpu(engine) => engine.as_mut(),
        })
    }

    fn defer(&mut self, edit: Edit) -> Result<()> {
        self.pending.push(edit);
        if self.pending.len() < MOST_PENDING { Ok(()) } else { self.up_to_date().map(drop) }
    }

    /// The world's table of materials.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// Runs `ticks` ticks, and returns when they are done.
    pub fn step(&mut self, ticks: u64) -> Result<()> {
        self.engine()?.step(ticks).map(|()| self.tick += ticks)
    }

    /// What each probe [reads](Probe::read) now. Fails as [`Probe::check`] does.
    pub fn read_probes(&mut self, probes: &[Probe]) -> Result<Vec<Option<f64>>> {
        probes.iter().try_for_each(|probe| probe.measure.check(self.size, &self.materials))?;
        self.engine()?.read_probes(probes)
    }

    /// Runs `ticks` ticks, and reads the probes at the start, `every` so many ticks, and at the end.
    ///
    /// ```
    /// use sandsweep::{Backend, Simulation, World};
    ///
    /// let mut world = World::new(1, 4)?;
    /// world.place(0, 0, "sand")?;
    /// let log = Simulation::new(world, Backend::Cpu)?.log(&["y:sand".parse()?], 4, 2)?;
    ///
    /// let mut csv = Vec::new();
    /// log.write_csv(&mut csv)?;
    /// assert_eq!(csv, b"tick,y:sand\n0,0\n2,2\n4,3\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn log(&mut self, probes: &[Probe], ticks: u64, every: u64) -> Result<Log> {
        if every == 0 {
            return Err(Error::Invalid("readings are at least 1 tick apart".into()));
        }
        let (end, mut rows) = (self.tick.saturating_add(ticks), Vec::new());
        loop {
            rows.push(Row { tick: self.tick, readings: self.read_probes(probes)? });
            if self.tick == end {
                return Ok(Log { probes: probes.to_vec(), rows });
            }
            self.step(every.min(end - self.tick))?;
        }
    }

    /// As [`World::place`].
    pub fn place(&mut self, x: u32, y: u32, material: &str) -> Result<()> {
        self.defer(Edit::place(single_cell(x, y, self.size), self.materials.id(material)?))
    }

    /// As [`World::erase`].
    pub fn erase(&mut self, x: u32, y: u32) -> Result<()> {
        self.defer(Edit::erase(single_cell(x, y, self.size)))
    }

    /// As [`World::edit`].
    pub fn edit(&mut self, edits: &Edits) -> Result<()> {
        self.pending.extend(edits.resolve(self.size, &self.materials)?);
        self.up_to_date().map(drop)
    }

    /// A copy of the world as it is now.
    pub fn read(&mut self) -> Result<World> {
        self.engine()?.read()
    }

    /// The cells of a rectangle, as far as it lies in the world.
    pub fn read_region(&mut self, top_left: (i32, i32), size: (u32, u32)) -> Result<Region> {
        match self.up_to_date()? {
            Running::Gpu(it) => {
                it.gpu.ask(|encoder| it.world.read_region(encoder, top_left, size)).block_on()
            }
            Running::Cpu(it) => it.world().region(Rect::sized(top_left, size)),
        }
    }

    /// As [`World::body_at`].
    pub fn body_at(&mut self, cell: (i32, i32)) -> Result<Option<BodyInfo>> {
        match self.up_to_date()? {
            Running::Gpu(it) => it.gpu.ask(|encoder| it.world.body_at(encoder, cell)).block_on(),
            Running::Cpu(it) => Ok(it.world().body_at(cell)),
        }
    }

    /// The solid cells within `radius` of a cell, nearest first. The radius is at most 256.
    pub fn solids_near(&mut self, centre: (i32, i32), radius: u32) -> Result<Vec<Hit>> {
        match self.up_to_date()? {
            Running::Gpu(it) => {
                it.gpu.ask(|encoder| it.world.solids_near(encoder, centre, radius)).block_on()
            }
            Running::Cpu(it) => {
                let vicinity = Vicinity::new(centre, radius)?;
                Ok(vicinity.solids_in(&it.world().region(vicinity.area())?))
            }
        }
    }

    /// The first obstacle on the straight way from one cell to another, both included. The ray
    /// cannot slip between two cells that touch at a corner, and the world's edge is no obstacle.
    pub fn cast_ray(
        &mut self,
        from: (i32, i32),
        to: (i32, i32),
        obstacles: Obstacles,
    ) -> Result<Option<Hit>> {
        match self.up_to_date()? {
            Running::Gpu(it) => {
                it.gpu.ask(|encoder| it.world.cast_ray(encoder, from, to, obstacles)).block_on()
            }
            Running::Cpu(it) => {
                let (ray, world) = (Ray::new(from, to, obstacles)?, it.world());
                Ok(ray.first_hit(world.size, &world.materials, |at| world.cell(at)))
            }
        }
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Simulation({})", self.size)
    }
}
