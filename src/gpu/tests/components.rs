//! Connected components against the flood fill.

use std::collections::HashSet;

use pollster::FutureExt;
use rand::RngExt;

use crate::World;
use crate::cpu::components::components;
use crate::dice::scramble;
use crate::engine::Engine;
use crate::gpu::GpuEngine;
use crate::gpu::kit::*;
use crate::testing::{gpu, random, with_lists};
use crate::world::{Edit, Rect, Size, shapes};

static ROCKS: Components = Components::with_notes::<0>();

arguments! {
    struct Totalling {
        reads: bool,
        sums: bool,
    }
}

const SHADER: &str = include_str!("components.wgsl");
static TAKE_MASKS: Kernel<Totalling> =
    Kernel::new("tests/components", "take_masks", Access::Look, SQUARES).written_as(SHADER);
static TOTAL_COMPONENTS: Kernel<Totalling> =
    Kernel::new("tests/components", "total_components", Access::Look, STIRRED_SQUARES)
        .written_as(SHADER);

/// A tick that only finds components, and writes their totals to `answers`.
fn find(plan: &mut Plan, answers: &Named, sums: bool) -> crate::Result<()> {
    plan.begin()?;
    plan.list_tiles(&CHANGED_TILES, Wanted::marked(&[&CHANGED]))?;
    let take_masks = TAKE_MASKS.with(Totalling { reads: false, sums });
    plan.call(take_masks, &CHANGED_TILES, bind![CELLS, ROCKS])?;
    ROCKS.find(plan)?;
    [false, true].into_iter().try_for_each(|reads| {
        let kernel = TOTAL_COMPONENTS.with(Totalling { reads, sums });
        plan.call(kernel, ROCKS.all_tiles(plan), bind![ROCKS, MOVES, *answers])
    })
}

/// A world of rock, whose ticks find its components.
struct Finder {
    engine: GpuEngine,
    answers: wgpu::Buffer,
    /// Whether the third total is a sum, or else a union of bits.
    sums: bool,
}

impl Finder {
    fn new(sides: [u32; 2], is_set: impl Fn(i32, i32) -> bool) -> Self {
        Self::gathering(true, sides, is_set)
    }

    fn gathering(sums: bool, [width, height]: [u32; 2], is_set: impl Fn(i32, i32) -> bool) -> Self {
        let mut world = World::new(width, height).unwrap();
        let rock = world.materials.id("rock").unwrap();
        world
            .size
            .rect()
            .points()
            .filter(|at| is_set(at.0, at.1))
            .for_each(|at| world.put(at, rock));
        let (gpu, water) = (gpu(), world.materials.id("water").unwrap());
        let mut engine = with_lists(&world);
        // A world that may contain water is not classic, and so has worklists.
        engine
            .edit(&Edit::place(shapes::rectangle(Rect::sized((0, 0), (0, 0)), world.size), water))
            .unwrap();
        let answers = gpu.storage("answers", world.size.cells() as u64 * 12).unwrap();

        let world = &mut engine.world;
        let mut plan = Plan::new(&world.context, &world.grid, &[]);
        find(&mut plan, &Named::new("answers", answers.clone()), sums).unwrap();
        world.schedule = Some(plan.finish(&world.clock.uniform, &Default::default()).unwrap());
        Self { engine, answers, sums }
    }

    fn answers(&self, size: Size) -> Vec<[u32; 3]> {
        gpu().read(&self.answers, size.cells()).block_on().unwrap()
    }

    /// Runs one tick, and gives the number of components.
    fn check(&mut self) -> usize {
        let world = self.engine.step(1).and_then(|()| self.engine.read()).unwrap();
        let mask: Vec<_> = world.cells.iter().map(|cell| !cell.is_empty()).collect();
        let (all, answers) = (components(world.size, &mask), self.answers(world.size));
        for component in &all {
            let cells = component.iter().map(|&(x, y)| world.size.index(x, y).unwrap() as u32);
            let add = |[least, most, third]: [u32; 3], cell: u32| {
                let third = if self.sums { third + 1 } else { third | 1 << (cell % 31) };
                [least.min(cell), most.max(cell), third]
            };
            let totals = cells.clone().fold([u32::MAX, 0, 0], add);
            for (cell, at) in cells.zip(component) {
                assert_eq!(answers[cell as usize], totals, "at {at:?} of {}", world.size);
            }
        }
        all.len()
    }
}

fn noise(x: i32, y: i32, percent: u32) -> bool {
    scramble((x << 16 | y) as u32) % 100 < percent
}

#[test]
fn a_spiral_is_one_component() {
    let (mut cells, mut at, mut step) = (HashSet::from([(0, 0)]), (0, 0), (1, 0));
    for length in [400].into_iter().chain((1..=200).rev().flat_map(|n| [2 * n; 2])) {
        for _ in 0..length {
            at = (at.0 + step.0, at.1 + step.1);
            cells.insert(at);
        }
        step = (-step.1, step.0);
    }
    assert_eq!(Finder::new([401, 401], |x, y| cells.contains(&(x, y))).check(), 1);
    assert_eq!(Finder::new([401, 401], |x, y| !cells.contains(&(x, y))).check(), 1);
}

#[test]
fn combs_and_a_checkerboard_are_found() {
    // Two combs whose teeth interlock.
    let combs = |along: i32, across: i32| match across {
        0 | 299 => true,
        1 | 298 => along % 4 == if across == 1 { 0 } else { 2 },
        _ => along % 2 == 0,
    };
    assert_eq!(Finder::new([333, 300], combs).check(), 2);
    assert_eq!(Finder::new([300, 333], |x, y| combs(y, x)).check(), 2);
    assert_eq!(Finder::new([130, 70], |x, y| (x + y) % 2 == 0).check(), 65 * 70);
}

#[test]
fn noise_is_found_at_any_size_and_scale() {
    for sides in [[1, 1], [1, 100], [100, 1], [31, 33], [64, 64], [65, 97], [700, 500]] {
        for percent in [30, 59, 90] {
            let found = Finder::new(sides, |x, y| noise(x, y, percent)).check();
            assert!(found > 0 || sides == [1, 1]);
        }
    }
    // Whole tiles, so that many are interior.
    for percent in [60, 85, 97] {
        assert!(Finder::new([2048, 1024], |x, y| noise(x / 64, y / 32, percent)).check() > 0);
    }
}

#[test]
fn bits_are_united_over_each_component() {
    for percent in [30, 59, 90] {
        assert!(Finder::gathering(false, [700, 500], |x, y| noise(x, y, percent)).check() > 0);
    }
    assert!(Finder::gathering(false, [2048, 1024], |x, y| noise(x / 64, y / 32, 85)).check() > 0);
}

#[test]
fn the_tallest_and_the_widest_world_are_found() {
    let winding = |along: i32, across: i32| along % 2 == 0 || across == along % 4 / 2 * 39;
    assert_eq!(Finder::new([32768, 40], winding).check(), 1);
    assert_eq!(Finder::new([40, 32768], |x, y| winding(y, x)).check(), 1);
    assert_eq!(Finder::new([32768, 96], |_, _| true).check(), 1);
    for sides in [[32768, 40], [40, 32768]] {
        assert!(Finder::new(sides, |x, y| noise(x, y, 62)).check() > 1000);
    }
}

#[test]
fn cuts_and_bridges_are_followed_within_the_tick() {
    let (mut finder, mut random) = (Finder::new([700, 400], |x, _| x < 500), random(1));
    let (size, rock) =
        (Size { width: 700, height: 400 }, finder.engine.world.materials().id("rock").unwrap());
    let mut counts = vec![finder.check()];
    for turn in 0..60 {
        let corner = (random.random_range(-300..700), random.random_range(-200..400));
        let sides = [(600, 1), (1, 400), (600, 2), (200, 130), (3, 400)][turn % 5];
        let mask = shapes::rectangle(Rect::sized(corner, sides), size);
        let edit = if turn % 3 == 0 { Edit::place(mask, rock) } else { Edit::erase(mask) };
        finder.engine.edit(&edit).unwrap();
        counts.push(finder.check());
    }
    assert!(counts.windows(2).any(|two| two[1] < two[0]) && counts.iter().any(|&count| count > 3));
}

#[test]
fn a_change_wakes_its_own_component_and_no_far_one() {
    let size = Size { width: 1000, height: 64 };
    let mut finder = Finder::new([1000, 64], |x, _| !(600..900).contains(&x));
    finder.check();
    gpu().write(&finder.answers, 0, &vec![0u8; 12 * size.cells()]).block_on().unwrap();
    let corner = shapes::rectangle(Rect::sized((0, 63), (1, 1)), size);
    finder.engine.edit(&Edit::erase(corner)).and_then(|()| finder.engine.step(1)).unwrap();
    let sums = [599, 900].map(|x| finder.answers(size)[x][2]);
    assert_eq!(sums, [600 * 64 - 1, 0]);
}
