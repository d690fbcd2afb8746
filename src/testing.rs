//! What the unit tests share.

#[path = "../tests/library/worlds.rs"]
mod worlds;

use std::collections::BTreeMap;
use std::sync::Arc;

use pollster::FutureExt;
pub use worlds::*;

use crate::cpu::CpuEngine;
use crate::cpu::components::components;
use crate::dice::scramble;
use crate::engine::Engine;
use crate::gpu::kit::{Program, Worklist};
use crate::gpu::{Gpu, GpuEngine, Tuning, validate};
use crate::world::{Edit, Point, Size, counts_by_name};
use crate::{Edits, Result, Shape, World};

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

/// The world after some ticks on the GPU alone, which is the faster for a large world, or
/// one with collapse.
pub fn after(world: &World, ticks: u64) -> World {
    let mut engine = GpuEngine::new(&gpu(), world).unwrap();
    engine.step(ticks).and_then(|()| engine.read()).unwrap()
}

/// The same on the CPU alone, which is the faster for a small world.
pub fn later(world: &World, ticks: u64) -> World {
    let mut engine = CpuEngine::new(world.clone());
    engine.step(ticks).and_then(|()| engine.read()).unwrap()
}

/// For how many ticks at the start of a long run both engines must agree.
const CHECKED: u64 = 200;

/// As [`after`], and the CPU must agree on the first ticks.
pub fn checked_after(world: &World, ticks: u64) -> World {
    after(&Lockstep::new(world).leap(CHECKED), ticks - CHECKED)
}

/// As [`later`], and the GPU must agree on the first ticks.
pub fn checked_later(world: &World, ticks: u64) -> World {
    later(&Lockstep::new(world).leap(CHECKED), ticks - CHECKED)
}

/// How many cells each column holds.
pub fn column_counts(world: &World) -> Vec<usize> {
    let rect = world.size.rect();
    rect.columns()
        .map(|x| rect.rows().filter(|&y| world.material((x, y)).is_loose()).count())
        .collect()
}

/// A loaded cloner is named like `clone:lava`.
pub fn drawn([width, height]: [i32; 2], material: impl Fn(i32, i32) -> &'static str) -> World {
    let mut world = World::new(width as u32, height as u32).unwrap();
    for (x, y) in world.size.rect().points() {
        let (name, cloned) = material(x, y).split_once(':').unwrap_or((material(x, y), ""));
        world.put((x, y), world.materials.find(name, cloned).unwrap());
    }
    world
}

pub fn collapsing(mut world: World) -> World {
    world.set_collapse(true);
    world
}

/// Whether a cell is in an even scatter that covers `percent` of all.
pub fn is_grain(x: i32, y: i32, percent: u32) -> bool {
    scramble((x << 16 | y) as u32) % 100 < percent
}

pub fn erase(world: &mut World, shape: Shape) {
    world.edit(Edits::new().erase(shape)).unwrap();
}

pub fn set_celsius(world: &mut World, shape: Shape, celsius: f64) {
    world.edit(Edits::new().set_temperature(shape, celsius)).unwrap();
}

pub fn paint(lockstep: &mut Lockstep, material: &str, shape: Shape) {
    let (size, materials) = (lockstep.cpu.world().size, lockstep.cpu.world().materials.clone());
    let edits =
        Edits::new().paint(shape, materials.handle(material).unwrap()).resolve(size, &materials);
    edits.unwrap().iter().for_each(|edit| lockstep.edit(edit).unwrap());
}

/// For each column, the row of its lowest cell of `liquid` that is open to the air.
pub fn surface(world: &World, liquid: &str) -> Vec<Option<i32>> {
    let (id, all) = (world.materials.id(liquid).unwrap(), world.size.rect());
    let top = |x| all.rows().rfind(|&y| world.cell((x, y)).id() == id && world.is_free((x, y - 1)));
    all.columns().map(top).collect()
}

pub fn unevenness(rows: Vec<Option<i32>>) -> i32 {
    rows.iter().flatten().max().unwrap() - rows.iter().flatten().min().unwrap()
}

pub fn assert_rests(world: &World) {
    let mut engine = GpuEngine::new(&gpu(), world).unwrap();
    for _ in 0..128 {
        assert!(
            engine.step(1).and_then(|()| engine.read()).unwrap().cells == world.cells,
            "it still moves"
        );
    }
    assert!(is_asleep(&engine));
}

pub fn is_asleep(engine: &GpuEngine) -> bool {
    gpu().ask(|encoder| engine.world.is_at_rest(encoder)).block_on().unwrap()
}

/// Whether it is asleep after one of so many hundreds of ticks.
pub fn falls_asleep(engine: &mut GpuEngine, hundreds: u32) -> bool {
    (0..hundreds).any(|_| {
        engine.step(100).unwrap();
        is_asleep(engine)
    })
}

/// The labels of the calls that make a tick, after running one.
pub fn labels(engine: &mut GpuEngine) -> Vec<&'static str> {
    engine.step(1).unwrap();
    engine.world.calls().map(|scheduled| scheduled.label).collect()
}

/// An engine that runs a world as if it were large, whatever the adapter.
pub fn with_lists(world: &World) -> GpuEngine {
    tuned(world, Tuning { longest_small_side: 0, ..gpu().tuning }).gpu
}

pub fn tuned(world: &World, tuning: Tuning) -> Lockstep {
    let gpu = GpuEngine::in_context(&gpu(), &gpu().tuned(tuning), world).block_on().unwrap();
    Lockstep { gpu, cpu: CpuEngine::new(world.clone()) }
}

/// The lengths of some worklists on the next tick.
pub fn lengths(engine: &mut GpuEngine, lists: &[&'static Worklist]) -> Vec<u32> {
    engine.step(1).unwrap();
    let schedule = engine.world.schedule.as_ref().unwrap();
    let work: Vec<u32> =
        gpu().read(&schedule.work, schedule.work.size() as usize / 4).block_on().unwrap();
    // A header ends in the length.
    lists.iter().map(|list| work[schedule.lists.header_of(list) as usize + 3]).collect()
}

/// The cells of each set that touch along edges, of those that pass `test`.
pub fn regions(size: Size, test: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
    components(size, &size.rect().points().map(test).collect::<Vec<_>>())
}

pub type Amounts = BTreeMap<String, u64>;

/// The cells and balls of each material: those that can get to the world's edge without passing
/// `wall`, and all others.
pub fn amounts_by_side(world: &World, wall: &str) -> [Amounts; 2] {
    let wall = world.materials.id(wall).unwrap();
    let mut is_outside = vec![false; world.cells.len()];
    let open = regions(world.size, |at| world.cell(at).id() != wall);
    let is_at_edge = |&(x, y): &Point| {
        [(0, -1), (1, 0), (0, 1), (-1, 0)]
            .iter()
            .any(|(dx, dy)| world.get((x + dx, y + dy)).is_none())
    };
    for region in open.iter().filter(|region| region.iter().any(is_at_edge)) {
        region.iter().for_each(|&at| is_outside[world.index_of(at)] = true);
    }
    let cells = world.size.rect().points().map(|at| (at, world.cell(at)));
    let all = cells.chain(world.balls.iter().map(|ball| (ball.point(), ball.cell)));
    let mut by_id = [(); 2].map(|()| vec![0; world.materials.all().len()]);
    for (at, cell) in all.filter(|(_, cell)| cell.id() != wall) {
        by_id[usize::from(!is_outside[world.index_of(at)])][usize::from(cell.id())] += 1;
    }
    by_id.map(|census| counts_by_name(&world.materials, &census))
}

/// The shader of the first kernel that has this function.
pub fn module_of(function: &str) -> naga::Module {
    let program = Program::all().into_iter().find(|it| it.function == function).unwrap();
    validate(&program.source(Tuning::HARDWARE).unwrap()).unwrap().0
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
