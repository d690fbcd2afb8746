//! A world that lives on the GPU.

use std::sync::Arc;

use wgpu::CommandEncoder;

use super::Context;
use super::grid::Grid;
use super::marks::{NODES_EDITED, NODES_REACH};
use super::objects::{Copies, Objects};
use super::paint::Painter;
use super::plan::Plan;
use super::readback::Readback;
use super::rest::Rest;
use super::schedule::{Schedule, Scheduled};
use super::scratch::Store;
use super::tick::{Clock, MAX_BATCH};
use crate::world::{Edit, Parameters, Slots, World};
use crate::{Result, systems};

/// A world that runs on your device.
///
/// Its methods record into your encoder, and never submit or wait. Submit every encoder that they
/// were given, in the order in which they were given it.
pub struct GpuWorld {
    /// With the tuning for the world's size.
    pub(crate) context: Context,
    pub(crate) grid: Arc<Grid>,
    pub(crate) clock: Clock,
    /// One for each system that has objects.
    pub(super) objects: Vec<Box<dyn Objects>>,
    /// Both are made when first needed, so that a world can be drawn before it can run.
    pub(crate) schedule: Option<Schedule>,
    pub(super) painter: Option<Painter>,
    /// It outlasts the schedule, so that a new material costs no allocation.
    pub(crate) scratch: Arc<Store>,
    pub(super) rest: Rest,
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
        let objects = systems::all().filter_map(|system| Some(system.objects?(world))).collect();
        Self::blank(context, Parameters::of(world), Slots::of_world(world), &objects)
    }

    /// A world whose cells are yet to be written.
    pub(super) fn blank(
        context: &Context,
        parameters: Parameters,
        slots: Slots,
        objects: &Copies,
    ) -> Result<Self> {
        let context = &context.tuned(context.tuning.for_world(parameters.size));
        let grid = Arc::new(Grid::new(context, parameters.size, slots)?);
        let objects = objects.iter().map(|objects| objects.upload(context, &grid, &parameters));
        let objects = objects.collect::<Result<_>>()?;
        let clock = Clock::new(context, parameters)?;
        grid.start_awake(context, clock.now);
        Ok(Self {
            context: context.clone(),
            grid,
            clock,
            objects,
            schedule: None,
            painter: None,
            scratch: Arc::default(),
            rest: Rest::default(),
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
    /// It also makes room for the materials, heat and balls of `samples`, which are not made and
    /// may be none.
    #[cfg(feature = "wgpu-30")]
    pub fn prepare(&mut self, encoder: &mut CommandEncoder, samples: &crate::Edits) -> Result<()> {
        self.admit(encoder, &samples.resolve(self.grid.size, self.materials())?)?;
        for lists_tiles in [false, true] {
            let context = self.context.tuned(super::Tuning { lists_tiles, ..self.context.tuning });
            while !context.is_compiled() {
                context.compile_next(encoder)?;
            }
        }
        self.prepare_schedule(encoder)
    }

    /// Records `ticks` ticks, after compiling whatever shaders are missing.
    ///
    /// Drivers reset a GPU that one submission keeps busy for about two seconds.
    pub fn step(&mut self, encoder: &mut CommandEncoder, ticks: u32) -> Result<()> {
        self.prepare_schedule(encoder)?;
        for done in (0..ticks).step_by(MAX_BATCH as usize) {
            let count = MAX_BATCH.min(ticks - done);
            if self.is_resting()? {
                // Marks do not age meanwhile, since some are renewed even in a world at rest.
                self.clock.parameters.tick += u64::from(count);
                continue;
            }
            let calls: Vec<_> = self.calls().map(|scheduled| &scheduled.call).collect();
            self.clock.record(&self.context, encoder, &calls, count)?;
            self.advance(encoder, count)?;
        }
        Ok(())
    }

    /// Asks for the whole world, to save it for example. Until the answer is taken, it needs as
    /// much memory again as the cells do on the GPU, and up to 64 MiB if there may be balls.
    #[cfg(feature = "wgpu-30")]
    pub fn read(&self, encoder: &mut CommandEncoder) -> Result<Readback<World>> {
        use super::transfer::words_of;
        let (grid, parameters) = (self.grid.clone(), self.clock.parameters.clone());
        let all = 0..super::grid::word_count(grid.size);
        let downloads = grid.download(&self.context, encoder, &[all])?;
        let coarse = grid.read_coarse(&self.context, encoder, grid.size.rect())?;
        let world = self.context.readback(downloads, move |parts| {
            let mut world = grid.slots.empty_world(&parameters)?;
            let whole = (grid.size.width as usize, 0);
            grid.slots.unpack(&words_of(parts), whole, &mut world.cells, &mut world.fields);
            Ok(world)
        });
        Ok(world.and(coarse).and(self.read_objects(encoder, usize::MAX)?).map(
            |((mut world, coarse), objects)| {
                world.fields.0.extend(coarse.0);
                objects.iter().for_each(|objects| objects.put_into(&mut world));
                world
            },
        ))
    }

    /// The answer is an error if a system has more than `most`.
    pub(super) fn read_objects(
        &self,
        encoder: &mut CommandEncoder,
        most: usize,
    ) -> Result<Readback<Copies>> {
        let reads = self.objects.iter().map(|it| it.read(&self.context, encoder, &self.grid, most));
        Ok(self.context.all_of(reads.collect::<Result<_>>()?))
    }

    /// The objects of a system that has some.
    pub(crate) fn objects<T: Objects>(&self) -> &T {
        super::objects::find(&self.objects)
    }

    pub(super) fn objects_in_play(&self) -> impl Iterator<Item = &dyn Objects> {
        self.objects.iter().map(Box::as_ref).filter(|objects| objects.is_in_play(&self.grid))
    }

    pub(super) fn apply(&mut self, encoder: &mut CommandEncoder, edits: &[Edit]) -> Result<()> {
        // What a switch drops must be gone before the next edit brings any of it back.
        edits.split_inclusive(|edit| matches!(edit, Edit::Switch(..))).try_for_each(|edits| {
            self.rest = Rest::default();
            self.change(encoder, edits)?;
            edits.iter().try_for_each(|edit| self.take_parameters(encoder, edit))
        })
    }

    fn take_parameters(&mut self, encoder: &mut CommandEncoder, edit: &Edit) -> Result<()> {
        self.clock.parameters.apply(edit);
        let Some(slots) = self.grid.slots.switched_by(edit) else { return Ok(()) };
        self.take_slots(encoder, slots)?;
        self.grid.wake(&self.context, encoder, self.grid.size.rect(), self.clock.now)
    }

    /// Cells, nodes and objects do not act on each other until the next tick.
    fn change(&mut self, encoder: &mut CommandEncoder, edits: &[Edit]) -> Result<()> {
        self.admit(encoder, edits)?;
        if edits.iter().any(|edit| edit.mask().is_some()) {
            self.prepare_painter()?;
        }
        let (context, grid) = (&self.context, &*self.grid);
        if let Some(painter) = &mut self.painter {
            painter.paint(context, encoder, (&grid.slots, &self.clock), edits)?;
        }
        for edit in edits {
            match *edit {
                Edit::SetNodes { field, nodes, ref values }
                    if grid.slots.fields.contains(&field) =>
                {
                    grid.write_nodes(context, encoder, (field, nodes), values)?;
                    let area = field.cells_of(nodes);
                    grid.wake(context, encoder, area, self.clock.now)?;
                    grid.mark(
                        context,
                        encoder,
                        (&NODES_EDITED, area.grown(NODES_REACH)),
                        self.clock.now,
                    )?;
                }
                Edit::Stir(ref stirring) => {
                    stirring.record(context, encoder, (grid, &self.clock))?
                }
                _ => {}
            }
        }
        self.objects
            .iter_mut()
            .try_for_each(|objects| objects.apply(context, encoder, (grid, &self.clock), edits))
    }

    fn prepare_painter(&mut self) -> Result<()> {
        if self.painter.is_none() {
            self.painter = Some(Painter::new(&self.context, &self.grid, &self.clock)?);
        }
        Ok(())
    }

    pub(super) fn prepare_schedule(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        if self.schedule.is_none() {
            let mut plan = Plan::new(&self.context, &self.grid, &self.objects);
            plan.add_tick()?;
            let schedule = plan.finish(&self.clock.uniform, &self.scratch)?;
            if schedule.needs_revisit {
                self.grid.revisit(&self.context, encoder, self.clock.now)?;
            }
            self.scratch = schedule.scratch.clone();
            (self.schedule, self.rest) = (Some(schedule), Rest::default());
        }
        Ok(())
    }

    /// The calls of a tick, once prepared.
    pub(crate) fn calls(&self) -> impl Iterator<Item = &Scheduled> {
        let in_play = self.objects_in_play().next().is_some();
        let all = self.schedule.iter().flat_map(|schedule| &schedule.calls);
        all.filter(move |scheduled| in_play || !scheduled.is_for_objects)
    }

    /// Records those of the next tick's calls that have one of `labels`, without letting time pass.
    /// They must change no cell.
    pub(crate) fn look_ahead(
        &mut self,
        encoder: &mut CommandEncoder,
        labels: &[&str],
    ) -> Result<()> {
        self.prepare_schedule(encoder)?;
        let is_wanted = |label| label == super::schedule::BEGINNING || labels.contains(&label);
        let calls = self.calls().filter(|it| is_wanted(it.label)).map(|it| &it.call);
        self.clock.record(&self.context, encoder, &Vec::from_iter(calls), 1)
    }

    /// Follows the recording of all calls for `ticks` ticks.
    pub(super) fn advance(&mut self, encoder: &mut CommandEncoder, ticks: u32) -> Result<()> {
        self.clock.advance(ticks);
        let (context, grid) = (&self.context, &self.grid);
        self.objects.iter_mut().try_for_each(|it| it.advance(context, encoder, grid, ticks))?;
        self.look_for_rest(encoder, ticks)
    }
}

impl std::fmt::Debug for GpuWorld {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "GpuWorld({} at tick {})", self.grid.size, self.clock.parameters.tick)
    }
}
