//! What the unit tests share.

#[path = "../tests/library/worlds.rs"]
mod worlds;

use std::sync::Arc;

pub use worlds::*;

use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::gpu::{Gpu, GpuEngine};
use crate::world::{Edit, Point};
use crate::{Result, World};

/// Fails, naming the package to install, if there is no adapter.
pub fn gpu() -> Arc<Gpu> {
    Gpu::shared(None).unwrap_or_else(|error| panic!("{error}"))
}

pub fn cells_of(world: &World, material: &str) -> Vec<Point> {
    let id = world.materials.id(material).unwrap();
    points(world).filter(|&at| world.cell(at).id() == id).collect()
}

/// Two engines in step, which must agree whenever they are read.
pub struct Lockstep {
    pub gpu: GpuEngine,
    pub cpu: CpuEngine,
}

impl Lockstep {
    pub fn new(world: &World) -> Self {
        Self { gpu: GpuEngine::new(&gpu(), world).unwrap(), cpu: CpuEngine::new(world.clone()) }
    }

    /// Compares after every tick, and returns the last world.
    pub fn check(&mut self, ticks: u64) -> World {
        for _ in 1..ticks {
            self.leap(1);
        }
        self.leap(ticks.min(1))
    }

    /// Compares at the end only.
    pub fn leap(&mut self, ticks: u64) -> World {
        self.step(ticks).and_then(|()| self.read()).unwrap_or_else(|error| panic!("{error}"))
    }
}

impl Engine for Lockstep {
    fn step(&mut self, ticks: u64) -> Result<()> {
        self.gpu.step(ticks).and(self.cpu.step(ticks))
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        self.gpu.edit(edit).and(self.cpu.edit(edit))
    }

    fn read(&mut self) -> Result<World> {
        let (world, reference) = (self.gpu.read()?, self.cpu.read()?);
        match world.difference(&reference) {
            Some(difference) => panic!("{difference}"),
            None => Ok(world),
        }
    }
}

/// The world after some ticks on the GPU alone, for long runs.
pub fn after(world: &World, ticks: u64) -> World {
    let mut engine = GpuEngine::new(&gpu(), world).unwrap();
    engine.step(ticks).and_then(|()| engine.read()).unwrap()
}

/// The same on the CPU alone, which is the faster for a small world.
pub fn later(world: &World, ticks: u64) -> World {
    let mut engine = CpuEngine::new(world.clone());
    engine.step(ticks).and_then(|()| engine.read()).unwrap()
}

/// As [`later`], and the GPU must agree on the first ticks.
pub fn checked_later(world: &World, ticks: u64) -> World {
    const CHECKED: u64 = 200;
    later(&Lockstep::new(world).leap(CHECKED), ticks - CHECKED)
}

/// How many cells each column holds.
pub fn column_counts(world: &World) -> Vec<usize> {
    let rect = world.size.rect();
    rect.columns()
        .map(|x| rect.rows().filter(|&y| world.material((x, y)).is_loose()).count())
        .collect()
}

/// The names and offsets of the members of a WGSL struct, and its size.
pub fn members(module: &naga::Module, name: &str) -> (Vec<(String, usize)>, usize) {
    let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
    let naga::TypeInner::Struct { members, span } = &found.1.inner else {
        panic!("{name} is no struct")
    };
    let offsets = members.iter().map(|it| (it.name.clone().unwrap(), it.offset as usize));
    (offsets.collect(), *span as usize)
}

/// The names and offsets of members of a Rust struct.
macro_rules! offsets {
    ($type:ty: $($member:ident)*) => {
        vec![$((stringify!($member).to_owned(), std::mem::offset_of!($type, $member))),*]
    };
}

macro_rules! assert_layout {
    ($module:expr, $name:literal, $type:ty: $($member:ident)*) => {
        let wanted = ($crate::testing::offsets!($type: $($member)*), size_of::<$type>());
        assert_eq!($crate::testing::members(&$module, $name), wanted);
    };
}
pub(crate) use {assert_layout, offsets};
