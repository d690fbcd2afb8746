//! A world that lives on the GPU.

use std::sync::Arc;

use super::Gpu;
use super::balls::{self, BALL_BYTES, BallBuffers, GpuBall};
use super::cast::Cast;
use super::grid::Grid;
use super::paint::Painter;
use super::passes::{Passes, Tuning};
use super::tick::{Clock, Parameters};
use crate::Result;
use crate::engine::Engine;
use crate::world::{Ball, Edit, MAX_BALLS, World};

pub struct GpuEngine {
    pub(super) gpu: Arc<Gpu>,
    pub(super) grid: Arc<Grid>,
    pub(super) clock: Clock,
    pub(super) balls: Option<BallBuffers>,
    /// False once it is known that there are no balls and nothing to throw any.
    pub(super) balls_may_fly: bool,
    tuning: Tuning,
    /// Both are compiled when first needed, so that a world can be drawn before it can run.
    passes: Option<Passes>,
    painter: Option<Painter>,
}

impl GpuEngine {
    pub fn new(gpu: &Arc<Gpu>, world: &World) -> Result<Self> {
        Self::tuned(gpu, world, Tuning::of(gpu))
    }

    pub(super) fn tuned(gpu: &Arc<Gpu>, world: &World, tuning: Tuning) -> Result<Self> {
        gpu.check_fits(world.size)?;
        let cast = Cast::new(&world.materials, world.present());
        let engine =
            Self { tuning, ..Self::blank(gpu, Parameters::of(world), cast, &world.balls)? };
        engine.grid.upload(gpu, &world.cells)?;
        Ok(engine)
    }

    /// An engine whose cells are yet to be written.
    pub(super) fn blank(
        gpu: &Arc<Gpu>,
        parameters: Parameters,
        cast: Cast,
        balls: &[Ball],
    ) -> Result<Self> {
        let mut engine = Self {
            gpu: gpu.clone(),
            grid: Arc::new(Grid::new(gpu, parameters.size, cast)?),
            clock: Clock::new(gpu, parameters),
            balls: None,
            balls_may_fly: false,
            tuning: Tuning::of(gpu),
            passes: None,
            painter: None,
        };
        engine.grid.wake(gpu, engine.clock.now)?;
        engine.launch(balls)?;
        Ok(engine)
    }

    pub(super) fn has_blasts(&self) -> bool {
        self.grid.cast.may_hold(|material| material.blast.is_some())
    }

    /// Adds balls, and makes ready for them if there are some or blasts may make some.
    fn launch(&mut self, balls: &[Ball]) -> Result<()> {
        if balls.is_empty() && !self.has_blasts() {
            return Ok(());
        }
        self.balls_may_fly = true;
        let buffers = match &mut self.balls {
            Some(buffers) => buffers,
            none => {
                self.passes = None;
                none.insert(BallBuffers::new(
                    &self.gpu,
                    self.grid.size,
                    &self.clock.parameters.sky,
                )?)
            }
        };
        buffers.append(&self.gpu, &self.grid.cast, balls)
    }

    pub(super) fn read_balls(&self) -> Result<Vec<Ball>> {
        self.balls.as_ref().map_or(Ok(Vec::new()), |balls| balls.read(&self.gpu, &self.grid.cast))
    }

    /// The passes, and the clock to run them by.
    pub(super) fn prepared(&mut self) -> Result<(&Passes, &mut Clock)> {
        let passes = match self.passes.take() {
            Some(passes) => passes,
            None => {
                Passes::new(&self.gpu, &self.grid, &self.clock, self.balls.as_ref(), self.tuning)?
            }
        };
        Ok((self.passes.insert(passes), &mut self.clock))
    }
}

impl GpuEngine {
    /// Whether the next tick can do without the shader compiler.
    pub fn is_prepared(&self) -> bool {
        self.passes.is_some()
    }

    /// Submits ticks, and gives the last submission without waiting for it.
    pub fn begin_ticks(&mut self, ticks: u64) -> Result<Option<wgpu::SubmissionIndex>> {
        let (gpu, flying) = (self.gpu.clone(), self.balls_may_fly);
        let load = self.grid.size.cells() + usize::from(flying) * 16 * MAX_BALLS;
        let (passes, clock) = self.prepared()?;
        let needed = passes.calls.iter().filter(|(phase, _)| flying || *phase != balls::PHASE);
        clock.begin(&gpu, &needed.map(|(_, call)| call).collect::<Vec<_>>(), ticks, load as u64)
    }
}

impl Engine for GpuEngine {
    fn step(&mut self, ticks: u64) -> Result<()> {
        self.begin_ticks(ticks)?.map_or(Ok(()), |last| self.gpu.wait(last))
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        if let Some(cast) = self.grid.cast.admitting(edit.materials()) {
            self.grid = Arc::new(self.grid.recast(&self.gpu, cast)?);
            (self.passes, self.painter) = (None, None);
            self.launch(&[])?;
        }
        match edit {
            Edit::Paint { mask, material, over } => {
                let painter = match &mut self.painter {
                    Some(painter) => painter,
                    none => none.insert(Painter::new(&self.gpu, &self.grid, &self.clock)?),
                };
                painter.paint(&self.gpu, &self.grid.cast, &self.clock, (mask, *material, *over))
            }
            Edit::Launch(balls) => self.launch(balls),
            Edit::Sky(sky) => {
                self.clock.parameters.sky = sky.clone();
                self.balls.as_ref().map_or(Ok(()), |balls| balls.set_sky(&self.gpu, sky))
            }
        }
    }

    fn read(&mut self) -> Result<World> {
        let mut world = self.clock.parameters.empty_world(&self.grid.cast.materials)?;
        self.grid.download(&self.gpu, 0, &mut world.cells)?;
        world.balls = self.read_balls()?;
        Ok(world)
    }

    fn follow_ball(&mut self, ticks: u64) -> Result<Vec<Ball>> {
        let gpu = self.gpu.clone();
        let Some(balls) = self.balls.clone() else { return self.step(ticks).map(|()| Vec::new()) };
        let (_, start) = balls.extent(&gpu)?;
        let trail = gpu.storage("trail", ticks * BALL_BYTES)?;
        let (passes, clock) = self.prepared()?;
        for tick in 0..ticks {
            let mut encoder = clock.record(&gpu, &passes.all(), 1);
            encoder.copy_buffer_to_buffer(
                &balls.balls,
                start,
                &trail,
                tick * BALL_BYTES,
                BALL_BYTES,
            );
            let submitted = gpu.submit(encoder);
            clock.pass(1);
            if tick % 64 == 63 {
                gpu.wait(submitted)?;
            }
        }
        let trail = gpu.read::<GpuBall>(&trail, 0, ticks as usize)?;
        Ok(trail.iter().map(|ball| ball.ball(&self.grid.cast.ids)).collect())
    }
}

/// What a renderer needs to draw a world that another thread may be running.
#[derive(Clone)]
pub struct WorldView {
    pub grid: Arc<Grid>,
    pub balls: Option<BallBuffers>,
    /// Every change that is not yet submitted will be stamped with this or later.
    pub now: u32,
    pub parameters: Parameters,
}

impl GpuEngine {
    pub fn view(&self) -> WorldView {
        let balls = self.balls.clone().filter(|_| self.balls_may_fly);
        WorldView {
            grid: self.grid.clone(),
            balls,
            now: self.clock.now,
            parameters: self.clock.parameters.clone(),
        }
    }
}
