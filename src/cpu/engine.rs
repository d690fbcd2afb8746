//! Running the reference, without the phases that a world does not need.

use std::any::Any;

use crate::engine::Engine;
use crate::systems::{Phase, TICK};
use crate::world::{Edit, Slots, World};
use crate::{Probe, Result, memory};

/// What the phases of one tick pass on to each other.
pub struct Notes<'a> {
    pub slots: &'a Slots,
    /// Not 0 for each cell whose particle has had this tick's move.
    pub moved: &'a mut [u8],
    left: Vec<Box<dyn Any>>,
}

impl Notes<'_> {
    /// For a later phase, which finds it by its type.
    pub fn leave(&mut self, note: impl Any) {
        self.left.push(Box::new(note));
    }

    /// Panics unless an earlier phase has left one.
    pub fn read<T: Any>(&self) -> &T {
        self.find().expect("an earlier phase leaves it")
    }

    /// For one whose phase a world may do without.
    pub fn find<T: Any>(&self) -> Option<&T> {
        self.left.iter().find_map(|note| note.downcast_ref())
    }
}

pub struct CpuEngine {
    world: World,
    slots: Slots,
    moved: Vec<u8>,
}

impl CpuEngine {
    pub fn new(world: World) -> Self {
        Self::with_slots(Slots::of_world(&world), world)
    }

    /// `slots` may have more than the world can come to contain.
    pub fn with_slots(slots: Slots, mut world: World) -> Self {
        world.fields.retain(|field| slots.fields.contains(&field));
        Self { world, slots, moved: Vec::new() }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Runs ticks of just these phases.
    pub fn run(&mut self, phases: &[&Phase], ticks: u64) -> Result<()> {
        let Self { world, slots, moved } = self;
        if ticks > 0 && moved.is_empty() {
            *moved = memory::zeroed(world.cells.len())?;
        }
        if ticks > 0 {
            slots.fields.iter().try_for_each(|field| world.fields.allocate(field, world.size))?;
        }
        for _ in 0..ticks {
            moved.fill(0);
            let mut notes = Notes { slots, moved, left: Vec::new() };
            phases.iter().for_each(|phase| (phase.cpu)(world, &mut notes));
            world.tick += 1;
        }
        Ok(())
    }
}

impl Engine for CpuEngine {
    fn step(&mut self, ticks: u64) -> Result<()> {
        let needed = TICK.iter().copied().filter(|phase| (phase.is_needed)(&self.slots));
        self.run(&Vec::from_iter(needed), ticks)
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        self.world.apply(edit);
        let admitting = || self.slots.admitting(std::slice::from_ref(edit));
        if let Some(slots) = self.slots.switched_by(edit).or_else(admitting) {
            self.slots = slots;
        }
        Ok(())
    }

    fn read(&mut self) -> Result<World> {
        self.world.try_clone()
    }

    fn read_probes(&mut self, probes: &[Probe]) -> Result<Vec<Option<f64>>> {
        Ok(probes.iter().map(|probe| probe.read(&self.world)).collect())
    }
}
