//! A world that lives on the GPU.

use std::sync::Arc;

use wgpu::CommandEncoder;

use super::Context;
use super::balls::{self, Balls, GpuBall};
use super::grid::Grid;
use super::kernel::Call;
use super::paint::Painter;
use super::passes::{self, Passes, Scratch};
use super::readback::{Download, Readback};
use super::slots::Slots;
use super::tick::{Clock, MAX_BATCH};
use crate::Result;
use crate::world::{Ball, Edit, Parameters, World};

/// A world that runs on your device.
///
/// Its methods record into your encoder, and never submit or wait. Submit every encoder that they
/// were given, in the order in which they were given it.
pub struct GpuWorld {
    pub(super) context: Context,
    pub(super) grid: Arc<Grid>,
    pub(super) clock: Clock,
    pub(super) balls: Option<Balls>,
    /// Both are made when first needed, so that a world can be drawn before it can run.
    pub(super) passes: Option<Passes>,
    pub(super) painter: Option<Painter>,
    /// It outlasts the passes, so that a new material costs no allocation.
    pub(super) scratch: Scratch,
}

impl GpuWorld {
    /// Copies a world to the device. Its cells go up with the queue's next submission.
    #[cfg(feature = "wgpu-30")]
    pub fn new(context: &Context, world: &World) -> Result<Self> {
        let loaded = Self::fitting(context, world)?;
        loaded.grid.initialize(context, world).for_each(drop);
        Ok(loaded)
    }

    /// Has all of `world` but its cells.
    pub(super) fn fitting(context: &Context, world: &World) -> Result<Self> {
        context.check_fits(world.size)?;
        Self::blank(context, Parameters::of(world), Slots::of_world(world), &world.balls)
    }

    /// A world whose cells are yet to be written.
    pub(super) fn blank(
        context: &Context,
        parameters: Parameters,
        slots: Slots,
        balls: &[Ball],
    ) -> Result<Self> {
        let grid = Arc::new(Grid::new(context, parameters.size, slots)?);
        let balls = GpuBall::list(balls, &grid.slots);
        let balls = (!balls.is_empty() || grid.most_thrown() > 0)
            .then(|| Balls::new(context, grid.size, &parameters.sky, &balls))
            .transpose()?;
        let clock = Clock::new(context, parameters)?;
        grid.start_awake(context, clock.now);
        Ok(Self {
            context: context.clone(),
            grid,
            clock,
            balls,
            passes: None,
            painter: None,
            scratch: Scratch::new(),
        })
    }

    /// The world's table of materials.
    #[cfg(feature = "wgpu-30")]
    pub fn materials(&self) -> &crate::Materials {
        &self.grid.slots.materials
    }

    /// Records a batch of edits. If one of them is not allowed, none is recorded.
    ///
    /// Until [`Self::prepare`] has been called, a new kind of material may make it compile shaders.
    #[cfg(feature = "wgpu-30")]
    pub fn edit(&mut self, encoder: &mut CommandEncoder, edits: &crate::Edits) -> Result<()> {
        self.apply(encoder, &edits.resolve(self.grid.size, self.materials())?)
    }

    /// Compiles every shader that any world of this context can need to run. Call it while loading.
    ///
    /// It also makes room for the materials, heat and balls of `samples`, which are not made and may be none.
    #[cfg(feature = "wgpu-30")]
    pub fn prepare(&mut self, encoder: &mut CommandEncoder, samples: &crate::Edits) -> Result<()> {
        self.admit(encoder, &samples.resolve(self.grid.size, self.materials())?)?;
        while !self.context.is_compiled() {
            self.context.compile_next(encoder)?;
        }
        self.prepare_passes(encoder)
    }

    /// Records `ticks` ticks, after compiling whatever shaders are missing.
    ///
    /// Drivers reset a GPU that one submission keeps busy for about two seconds.
    pub fn step(&mut self, encoder: &mut CommandEncoder, ticks: u32) -> Result<()> {
        self.prepare_passes(encoder)?;
        for done in (0..ticks).step_by(MAX_BATCH as usize) {
            let count = MAX_BATCH.min(ticks - done);
            let calls: Vec<_> = self.calls().map(|(_, call)| call).collect();
            self.clock.record(&self.context, encoder, &calls, count)?;
            self.advance(encoder, count)?;
        }
        Ok(())
    }

    /// Asks for the whole world, to save it for example. Until the answer is taken, it needs as much
    /// memory again as the cells do on the GPU, and up to 64 MiB if there may be balls.
    #[cfg(feature = "wgpu-30")]
    pub fn read(&self, encoder: &mut CommandEncoder) -> Result<Readback<World>> {
        use super::transfer::words_of;
        let (grid, parameters) = (self.grid.clone(), self.clock.parameters.clone());
        let all = 0..super::grid::word_count(grid.size);
        let mut downloads = grid.download(&self.context, encoder, &[all])?;
        downloads.extend(self.download_balls(encoder)?);
        Ok(self.context.readback(downloads, move |parts| {
            let (planes, rest) = parts.split_at(grid.all_layers().count());
            let mut world = grid.slots.empty_world(&parameters)?;
            let whole = (&mut *world.cells, &mut *world.temperatures, &mut *world.falls);
            grid.slots.unpack(&words_of(planes), grid.size.width as usize, whole);
            world.balls = balls::decode(rest, &grid.slots.ids);
            Ok(world)
        }))
    }

    pub(super) fn read_balls(&self, encoder: &mut CommandEncoder) -> Result<Readback<Vec<Ball>>> {
        let (grid, downloads) = (self.grid.clone(), self.download_balls(encoder)?);
        Ok(self.context.readback(downloads, move |parts| Ok(balls::decode(parts, &grid.slots.ids))))
    }

    fn download_balls(&self, encoder: &mut CommandEncoder) -> Result<Vec<Download>> {
        match self.balls_in_flight() {
            Some(balls) => Ok(balls.download(&self.context, encoder)?.into()),
            None => Ok(Vec::new()),
        }
    }

    /// None once it is known that there are none.
    pub(super) fn balls_in_flight(&self) -> Option<&Balls> {
        self.balls.as_ref().filter(|balls| balls.at_most > 0)
    }

    /// None once it is known that there are no balls and nothing to throw any.
    pub(super) fn balls_in_play(&self) -> Option<&Balls> {
        self.balls.as_ref().filter(|balls| balls.at_most > 0 || self.grid.most_thrown() > 0)
    }

    pub(super) fn apply(&mut self, encoder: &mut CommandEncoder, edits: &[Edit]) -> Result<()> {
        for edit in edits {
            let &Edit::Collapse(collapse) = edit else { continue };
            self.set_collapse(encoder, collapse)?;
        }
        self.admit(encoder, edits)?;
        // Cells, balls and the sky do not act on each other until the next tick.
        if edits.iter().any(|edit| edit.mask().is_some()) {
            self.prepare_painter()?;
        }
        let (context, slots) = (&self.context, &self.grid.slots);
        if let Some(painter) = &mut self.painter {
            painter.paint(context, encoder, (slots, &self.clock), edits)?;
        }
        let launched: Vec<Ball> = edits.iter().flat_map(Edit::balls).copied().collect();
        if let Some(balls) = self.balls.as_mut().filter(|_| !launched.is_empty()) {
            balls.launch(context, encoder, slots, &launched)?;
        }
        for edit in edits {
            let Edit::Sky(sky) = edit else { continue };
            self.clock.parameters.sky = sky.clone();
            if let Some(balls) = &self.balls {
                balls.buffers.set_sky(context, encoder, sky)?;
            }
        }
        Ok(())
    }

    fn prepare_painter(&mut self) -> Result<()> {
        if self.painter.is_none() {
            self.painter = Some(Painter::new(&self.context, &self.grid, &self.clock)?);
        }
        Ok(())
    }

    pub(super) fn prepare_passes(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        if self.passes.is_none() {
            let buffers = self.balls.as_ref().map(|balls| &balls.buffers);
            let shared = (&self.clock.uniform, buffers);
            let (passes, scratch) =
                passes::build(&self.context, &self.grid, shared, &self.scratch)?;
            if passes::flow::is_unsurveyed(&self.scratch, &scratch)
                || passes::needs::conditions(&self.grid.slots)
            {
                self.grid.resurvey(&self.context, encoder, self.clock.now)?;
            }
            self.scratch = scratch;
            self.passes = Some(passes);
        }
        Ok(())
    }

    /// The calls of a tick, once prepared, each with the name of its phase.
    pub(super) fn calls(&self) -> impl Iterator<Item = (&'static str, &Call)> {
        let flying = self.balls_in_play().is_some();
        let all = self.passes.iter().flatten();
        all.map(|(phase, call)| (*phase, call))
            .filter(move |(phase, _)| flying || *phase != passes::balls::PHASE)
    }

    /// Follows the recording of all calls for `ticks` ticks.
    pub(super) fn advance(&mut self, encoder: &mut CommandEncoder, ticks: u32) -> Result<()> {
        self.clock.advance(ticks);
        let Some(balls) = &mut self.balls else { return Ok(()) };
        balls.allow_for(self.grid.most_thrown().saturating_mul(ticks as usize));
        balls.recount(&self.context, encoder)
    }
}

impl std::fmt::Debug for GpuWorld {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "GpuWorld({} at tick {})", self.grid.size, self.clock.parameters.tick)
    }
}
