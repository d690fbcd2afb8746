//! Liquids and slumping powders at large sizes.

use crate::World;
use crate::engine::Engine;
use crate::gpu::GpuEngine;
use crate::testing::{
    Lockstep, after, assert_rests, cells_of, column_counts, count, fill, gpu, rect,
};
use crate::world::{Edit, Rect, shapes};

fn unevenness(world: &World) -> usize {
    let counts = column_counts(world);
    counts.iter().max().unwrap() - counts.iter().min().unwrap()
}

/// A wave takes 1,200 ticks to cross this world.
#[test]
fn a_wide_dam_levels_in_time() {
    let mut world = World::new(2048, 256).unwrap();
    fill(&mut world, "water", rect(0, 64, 512, 192));
    let end = after(&world, 8000);
    assert_eq!(end.counts(), world.counts());
    assert!(unevenness(&end) <= 1, "{}", unevenness(&end));
}

#[test]
fn level_water_rests_without_holes_though_it_fills_no_whole_rows() {
    let mut world = World::new(300, 100).unwrap();
    fill(&mut world, "water", rect(31, 7, 53, 71));
    let end = after(&world, 3000);
    assert_rests(&end);
    assert!(unevenness(&end) <= 2);
    assert!(cells_of(&end, "water").iter().all(|&(x, y)| !end.is_free((x, y + 1))));
}

#[test]
fn falling_water_and_fine_sand_stay_solid_slabs() {
    for material in ["water", "fine_sand"] {
        let slab_at = |top| {
            let mut world = World::new(200, 200).unwrap();
            fill(&mut world, material, rect(40, top, 120, 90));
            world
        };
        assert_eq!(Lockstep::new(&slab_at(2)).leap(100).to_text(), slab_at(102).to_text());
    }
}

#[test]
fn liquid_never_crosses_a_thin_or_diagonal_wall() {
    // The diagonals touch at their corners only.
    let walls: [fn(i32) -> i32; 3] = [|_| 70, |y| 20 + y, |y| 120 - y];
    for wall in walls {
        let mut world = World::new(140, 90).unwrap();
        for y in 0..90 {
            fill(&mut world, "rock", rect(wall(y), y, 1, 1));
            fill(
                &mut world,
                ["water", "oil"][y as usize / 20 % 2],
                rect(0, y, if y < 60 { wall(y) } else { 0 }, 1),
            );
        }
        let end = Lockstep::new(&world).leap(500);
        assert!(end.cells != world.cells);
        assert!(
            [cells_of(&end, "water"), cells_of(&end, "oil")]
                .concat()
                .iter()
                .all(|&(x, y)| x < wall(y))
        );
    }
}

#[test]
fn what_is_poured_in_the_middle_splits_evenly() {
    for material in ["water", "fine_sand"] {
        let (mut left, mut all) = (0, 0);
        for seed in 0..6 {
            let mut world = World { seed, ..World::new(256, 200).unwrap() };
            fill(&mut world, "rock", rect(127, 120, 2, 80));
            fill(&mut world, material, rect(108, seed as i32, 40, 100));
            let cells = cells_of(&after(&world, 700), material);
            (left, all) =
                (left + cells.iter().filter(|&&(x, _)| x < 128).count(), all + cells.len());
        }
        assert!((left as f64 / all as f64 - 0.5).abs() < 0.01, "{left} of {all} {material}");
    }
}

#[test]
fn a_disc_of_fine_sand_slumps_to_rest_within_1600_ticks_of_landing() {
    let mut world = World::new(600, 220).unwrap();
    let disc =
        shapes::Figure { rect: Rect::sized((200, 19), (201, 201)), is_round: true, wall: None };
    world.apply(&Edit::place(disc.mask(world.size), world.materials.id("fine_sand").unwrap()));
    let end = after(&world, 1600);
    assert_rests(&end);
    assert!(column_counts(&end).windows(2).all(|two| two[0].abs_diff(two[1]) <= 1));
}

#[test]
fn a_wider_neck_drains_an_hourglass_faster() {
    let half_time = |neck: i32| {
        let mut world = World::new(300, 420).unwrap();
        for y in 0..120 {
            let half = neck / 2 + 119 - y;
            fill(&mut world, "fine_sand", rect(150 - half, y, 2 * half, 1));
            fill(&mut world, "rock", rect(0, y, 300, 1));
        }
        let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
        let has_passed = |_: &u32| {
            let now = engine.step(50).and_then(|()| engine.read()).unwrap();
            2 * cells_of(&now, "fine_sand").iter().filter(|&&(_, y)| y >= 120).count() as u64
                >= count(&world, "fine_sand")
        };
        (1..200).find(has_passed).unwrap()
    };
    assert!(7 * half_time(32) <= 4 * half_time(8));
}

#[test]
fn a_powder_comes_to_rest_at_its_angle_of_repose_with_no_whiskers_on_the_way() {
    for (powder, angle) in [("fine_sand", 33.0), ("gravel", 38.0), ("wet_sand", 62.0)] {
        let mut world = World::new(260, 200).unwrap();
        fill(&mut world, powder, rect(0, 0, 24, 200));
        let mut lockstep = Lockstep::new(&world);
        for _ in 0..10 {
            let now = lockstep.leap(6);
            let hangs =
                |x, y| !now.is_free((x, y)) && now.is_free((x, y + 1)) && now.is_free((x, y - 1));
            let whisker =
                cells_of(&now, powder).into_iter().find(|at| (0..5).all(|n| hangs(at.0 + n, at.1)));
            assert_eq!(whisker, None, "{powder}");
        }
        let end = after(&lockstep.leap(0), 1500);
        let depths = column_counts(&end);
        let run = depths.iter().filter(|&&depth| (5..45).contains(&depth)).count();
        let found = (40.0 / run as f64).atan().to_degrees();
        assert!((found - angle).abs() < 3.0, "{powder}: {found}");
        assert_rests(&end);
    }
}
