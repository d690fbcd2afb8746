//! What the unit tests share.

use std::sync::Arc;

use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::gpu::{Gpu, GpuEngine};
use crate::world::shapes;
use crate::world::{Edit, Point, Rect, Size};
use crate::{Materials, Result, World};

/// Fails, naming the package to install, if there is no adapter.
pub fn gpu() -> Arc<Gpu> {
    Gpu::shared(None).unwrap_or_else(|error| panic!("{error}"))
}

pub fn random(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// A world from rows separated by `/`.
pub fn picture(rows: &str) -> World {
    World::from_text(&rows.replace('/', "\n"), &Materials::default()).unwrap()
}

pub fn rect(left: i32, top: i32, width: i32, height: i32) -> Rect {
    Rect { left, top, right: left + width, bottom: top + height }
}

pub fn placing(world: &World, material: &str, area: Rect) -> Edit {
    Edit::place(shapes::rectangle(area, world.size), world.materials.id(material).unwrap())
}

pub fn fill(world: &mut World, material: &str, area: Rect) {
    world.apply(&placing(world, material, area));
}

pub fn cells_of(world: &World, material: &str) -> Vec<Point> {
    let (id, all) =
        (world.materials.id(material).unwrap(), shapes::rectangle(world.size.rect(), world.size));
    all.points().filter(|&at| world[at].id() == id).collect()
}

/// The same cases on every run.
pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn count(world: &World, material: &str) -> u64 {
    world.counts().get(material).copied().unwrap_or(0)
}

/// Rectangles and speckles of `names`, so that there are both bodies and loose grains.
pub fn random_world(size: Size, materials: &Materials, names: &[&str], seed: u64) -> World {
    let mut random = random(seed);
    let mut world = World { seed, tick: seed % 64, ..World::empty(size, materials).unwrap() };
    let ids: Vec<_> = names.iter().map(|name| materials.id(name).unwrap()).collect();
    let (width, height) = (size.width as i32, size.height as i32);
    for _ in 0..size.cells() / 400 {
        let (x, y) = (random.random_range(0..width), random.random_range(0..height));
        let area = rect(x, y, random.random_range(1..20), random.random_range(1..40));
        world.apply(&Edit::place(
            shapes::rectangle(area, size),
            ids[random.random_range(0..ids.len())],
        ));
    }
    let speckle = random.random_range(0.02..0.5);
    for at in shapes::rectangle(size.rect(), size).points() {
        if random.random_bool(speckle) {
            world.put(at, ids[random.random_range(0..ids.len())]);
        }
    }
    world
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

/// How many cells each column holds.
pub fn column_counts(world: &World) -> Vec<usize> {
    let rect = world.size.rect();
    rect.columns()
        .map(|x| rect.rows().filter(|&y| world.material((x, y)).is_loose()).count())
        .collect()
}

/// The names and offsets of the members of a WGSL struct.
pub fn members(module: &naga::Module, name: &str) -> Vec<(String, usize)> {
    let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
    let naga::TypeInner::Struct { members, .. } = &found.1.inner else {
        panic!("{name} is no struct")
    };
    members.iter().map(|member| (member.name.clone().unwrap(), member.offset as usize)).collect()
}

/// The same for a Rust struct.
macro_rules! offsets {
    ($type:ty: $($member:ident)*) => {
        [$((stringify!($member).to_owned(), std::mem::offset_of!($type, $member))),*]
    };
}
pub(crate) use offsets;
