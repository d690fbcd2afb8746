//! The open world as it runs on the GPU, and reading from it.

use std::sync::Arc;

use wgpu::CommandEncoder;

use super::controls::Controls;
use super::paint::Held;
use crate::gpu::{Gpu, GpuEngine, GpuWorld, Readback, WorldView};
use crate::instruments::Instruments;
use crate::world::{Point, Rect, Size, shapes};
use crate::{Error, Materials, Region, Result, World};

pub struct LiveWorld {
    pub(super) engine: GpuEngine,
    /// Goes up whenever the world may have changed.
    pub(super) revision: u64,
    /// No tick has followed the last edit, so the nets on the GPU are out of date.
    pub(super) has_stale_nets: bool,
    /// As of the last readout.
    pub(super) counted_objects: usize,
    pub held: Option<Held>,
    /// Whether the pointer holds a body.
    pub is_gripping: bool,
    pub controls: Controls,
}

type Inspected = (Option<String>, Option<f64>);

pub(super) fn ask_for_rect(
    world: &GpuWorld,
    encoder: &mut CommandEncoder,
    area: Rect,
) -> Result<Readback<Region>> {
    world.read_region(encoder, (area.left, area.top), area.size().sides().into())
}

pub(super) fn ask_to_inspect(
    world: &GpuWorld,
    encoder: &mut CommandEncoder,
    at: Point,
) -> Result<Readback<Inspected>> {
    Ok(ask_for_rect(world, encoder, Rect::spanning(at, at))?.map(move |region| {
        let name = region.get(at).map(|cell| region.materials.get(cell.id()).name.clone());
        (name, region.temperature_at(at))
    }))
}

impl LiveWorld {
    pub(super) fn new(engine: GpuEngine) -> Self {
        let controls = Controls::default();
        Self {
            engine,
            revision: 1,
            has_stale_nets: true,
            counted_objects: 0,
            held: None,
            is_gripping: false,
            controls,
        }
    }

    /// Whatever the pointer was doing to the old engine's world ends.
    pub(super) async fn replace(&mut self, engine: GpuEngine) -> Result<()> {
        *self = Self { revision: self.revision + 1, ..Self::new(engine) };
        self.release_stuck_buttons().await
    }

    pub(super) fn note_change(&mut self) {
        self.revision += 1;
        self.has_stale_nets = true;
    }

    pub fn gpu(&self) -> &Arc<Gpu> {
        &self.engine.gpu
    }

    pub fn view(&self) -> WorldView {
        self.engine.world.view()
    }

    pub fn materials(&self) -> Materials {
        self.engine.world.materials().clone()
    }

    pub fn size(&self) -> Size {
        self.view().parameters.size
    }

    pub fn instruments(&self) -> Arc<Instruments> {
        self.engine.world.clock.parameters.instruments.clone()
    }

    pub fn tick(&self) -> u64 {
        self.view().tick()
    }

    /// Puts a question, and does not wait for the answer.
    pub(super) fn ask<T>(
        &self,
        question: impl FnOnce(&GpuWorld, &mut CommandEncoder) -> Result<Readback<T>>,
    ) -> Result<Readback<T>> {
        Ok(self.gpu().record(|encoder| question(&self.engine.world, encoder))?.0)
    }

    pub async fn read_rect(&self, area: Rect) -> Result<Region> {
        self.gpu().ask(|encoder| ask_for_rect(&self.engine.world, encoder, area)).await
    }

    /// The name of a cell's material, and its temperature unless it is empty.
    pub async fn inspect(&self, at: Point) -> Result<Inspected> {
        self.gpu().ask(|encoder| ask_to_inspect(&self.engine.world, encoder, at)).await
    }

    /// A part of it, as a world of its own.
    pub async fn excerpt(&self, area: Rect) -> Result<World> {
        let area = area.clipped(self.size());
        if area.size().cells() == 0 {
            return Err(Error::Invalid("the selection is outside the world".into()));
        }
        self.read_rect(area).await?.into_excerpt()
    }

    pub async fn count_objects(&mut self) -> Result<usize> {
        self.engine.count_objects().await
    }

    /// None while the pointer or a button needs ticks.
    pub(super) fn ask_whether_at_rest(&self) -> Result<Option<Readback<bool>>> {
        let may_rest = self.held.is_none() && !self.controls.waits_for_ticks();
        may_rest.then(|| self.ask(GpuWorld::is_at_rest)).transpose()
    }

    /// Whether the nets are yet to be traced. A world without a source has nets only if they
    /// `are_wanted`.
    fn lacks_nets(&self, are_wanted: bool) -> bool {
        if self.engine.world.grid.slots.has_nets { self.has_stale_nets } else { are_wanted }
    }

    /// Asks for the kernels of what comes next, and says whether any are missing.
    pub(super) fn must_compile(&mut self, is_playing: bool, wants_nets: bool) -> Result<bool> {
        let lacks_nets = self.lacks_nets(wants_nets);
        if lacks_nets && !self.engine.world.grid.slots.has_nets {
            let GpuEngine { gpu, world } = &mut self.engine;
            let mut slots = world.grid.slots.clone();
            (slots.has_nets, self.has_stale_nets) = (true, true);
            gpu.record(|encoder| world.take_slots(encoder, slots))?;
        }
        if is_playing || lacks_nets {
            self.engine.prepare()?;
        }
        Ok(self.gpu().compiling().is_some())
    }

    /// So that a paused world shows which wires are live. Says whether it has traced any.
    pub(super) fn trace_nets(&mut self, are_wanted: bool) -> Result<bool> {
        if !self.lacks_nets(are_wanted) || self.must_compile(false, are_wanted)? {
            return Ok(false);
        }
        self.has_stale_nets = false;
        self.engine.trace_nets(true).map(|()| true)
    }

    /// For a world that may have been kept while a button was down.
    pub(super) async fn release_stuck_buttons(&mut self) -> Result<()> {
        let (view, materials, size) = (self.view(), self.materials(), self.size());
        if view.grid.slots.may_contain(|it| it.electric.released.is_some()) {
            let counts = self.gpu().ask(|encoder| self.engine.world.counts(encoder)).await?;
            let present = counts.keys().filter_map(|name| materials.find(name, ""));
            for down in present.filter(|&id| materials.get(id).electric.released.is_some()) {
                self.controls.release_later(&view, down, shapes::rectangle(size.rect(), size));
            }
        }
        Ok(())
    }
}
