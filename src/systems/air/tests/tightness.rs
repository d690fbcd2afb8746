//! Air passes no wall, and comes to rest.

use glam::IVec2;
use rand::RngExt;

use super::*;
use crate::systems::air::{Node, cell_of};
use crate::world::Point;

/// The nodes in the room that has `inside`.
fn room(world: &World, inside: Point) -> Vec<Node> {
    let rooms = regions(world.size, |at| !world.stops_air(at.into()));
    let cells = rooms.into_iter().find(|cells| cells.contains(&inside)).unwrap();
    let node =
        |at: Point| Some(super::super::node_of(at.into())).filter(|&it| cell_of(it) == at.into());
    cells.into_iter().filter_map(node).map(|node| world.air_node(node)).collect()
}

fn amount(world: &World, inside: Point) -> i64 {
    room(world, inside).iter().map(|node| i64::from(node.pressure)).sum()
}

fn is_untouched(world: &World, inside: Point) -> bool {
    room(world, inside).iter().all(|node| *node == Node::default())
}

/// A closed line of `wall`, one cell thick, whose cells may touch only at corners.
fn with_random_ring(mut world: World, seed: u64) -> World {
    let (mut random, wall) = (random(seed), world.materials.id("wall").unwrap());
    let corners = Vec::from_iter((0..7).map(|n| {
        let (sin, cos) = (f64::from(n) * std::f64::consts::TAU / 7.0).sin_cos();
        let radius = random.random_range(14.0..27.0);
        IVec2::new(70 + (cos * radius) as i32, 36 + (sin * radius) as i32)
    }));
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let steps = (to - from).abs().max_element();
        (0..steps).for_each(|n| world.put((from + (to - from) * n / steps).into(), wall));
    }
    world
}

#[test]
fn nothing_gets_into_a_ring_one_cell_thick() {
    for seed in 0..12 {
        let mut world = with_random_ring(built([130, 70], &[]), seed);
        let outside = regions(world.size, |at| world.is_free(at)).swap_remove(0);
        let stirrers = ["steam", "fire", "right_fan", "compressor", "dust", "detonation"];
        for (n, &at) in outside.iter().step_by(9).enumerate() {
            world.put(at, world.materials.id(stirrers[n % (4 + seed as usize % 3)]).unwrap());
        }
        let mut lockstep = Lockstep::new(&world);
        for _ in 0..4 {
            let now = lockstep.leap(15);
            assert!(is_untouched(&now, (70, 36)) && !is_untouched(&now, (0, 35)), "{seed}");
            assert!(amounts_by_side(&now, "wall")[1].is_empty(), "{seed}");
        }
    }
}

#[test]
fn a_ring_keeps_its_air_and_its_particles_in_any_storm() {
    for seed in 0..8 {
        let mut world = with_random_ring(built([130, 70], &[]), seed);
        for (material, x) in [("dust", 63), ("water", 67), ("helium", 71), ("right_fan", 75)] {
            fill(&mut world, material, rect(x, 30, 4, 10));
        }
        world.edit(Edits::new().pressurize(rect(62, 28, 16, 16), 900.0)).unwrap();
        let end = Lockstep::new(&world).leap(120);
        assert_eq!(amount(&end, (70, 36)), amount(&world, (70, 36)), "{seed}");
        assert_eq!(amounts_by_side(&end, "wall"), amounts_by_side(&world, "wall"), "{seed}");
        assert!(is_untouched(&end, (0, 0)) && end.cells != world.cells, "{seed}");
    }
}

#[test]
fn any_gap_of_four_lets_air_through() {
    for start in 40..44 {
        let walls: [fn(i32) -> Point; 3] = [|n| (50, n), |n| (n, 50), |n| (n, 90 - n)];
        for cell in walls {
            let [shut, open] = [0, 4].map(|gap| {
                let mut world = built([91, 91], &[]);
                let wall = (0..91).filter(|n| !(start..start + gap).contains(n)).map(cell);
                wall.for_each(|at| world.put(at, world.materials.id("wall").unwrap()));
                world.edit(Edits::new().pressurize(rect(20, 20, 16, 16), 100.0)).unwrap();
                pressure(&later(&world, 22), (62, 62))
            });
            assert!(shut == 0.0 && open > 0.0, "{shut} and {open} for a gap from {start}");
        }
    }
}

#[test]
fn a_sealed_tank_keeps_its_pressure_and_sleeps_and_then_empties_in_a_jet() {
    let mut world = tank();
    world.edit(Edits::new().pressurize(rect(30, 50, 12, 12), 50.0)).unwrap();
    let mut lockstep = Lockstep::new(&world);
    let settled = lockstep.leap(900);
    assert_eq!(amount(&settled, (50, 60)), amount(&world, (50, 60)));
    assert_eq!(settled.air_summary().max_speed, 0.0);
    assert_rests(&settled);

    edit(&mut lockstep, Edits::new().erase(rect(79, 60, 1, 8)));
    let jetting = lockstep.leap(30);
    let [jet, beside] = [(95, 62), (95, 30)].map(|at| jetting.air_at(at).unwrap().wind[0]);
    assert!(jet > 2.0 && beside.abs() < 0.5, "{jet} and {beside}");
    let left = pressure(&lockstep.leap(400), (50, 60));
    assert!(left.abs() < 10.0, "{left}");
}

#[test]
fn the_air_comes_to_rest_once_its_last_source_is_gone() {
    for edges in [crate::Edges::Walls, crate::Edges::Open] {
        let parts = [("right_fan", [10, 40, 8, 24]), ("detonation", [80, 50, 4, 4])];
        let mut world = built([128, 64], &parts);
        world.set_edges(edges);
        let mut stormy = Lockstep::new(&world).leap(100);
        assert!(stormy.air_summary().max_speed > 1.0);
        erase(&mut stormy, rect(0, 0, 128, 64));
        let end = after(&stormy, 4000);
        assert_eq!(end.air_summary().max_speed, 0.0);
        assert_rests(&end);
    }
}

#[test]
fn a_compressor_and_a_vacuum_stop_at_their_limits() {
    for (material, limit) in [("compressor", 300.0), ("vacuum", -100.0)] {
        let parts =
            [("wall", [8, 8, 30, 30]), ("empty", [9, 9, 28, 28]), (material, [17, 17, 9, 9])];
        let end = checked_later(&built([50, 50], &parts), 1500);
        let inside = pressure(&end, (12, 12));
        assert!((inside - limit).abs() < 5.0, "{inside}");
    }
}

#[test]
fn a_mesh_passes_air_and_gas_and_nothing_else() {
    let parts = [("mesh", [0, 30, 40, 3]), ("water", [0, 25, 15, 5]), ("helium", [25, 40, 10, 5])];
    let mut world = built([40, 60], &[&parts[..], &[("wall", [15, 10, 1, 20])]].concat());
    fill(&mut world, "dust", rect(16, 28, 4, 2));
    world.edit(Edits::new().pressurize(rect(0, 40, 40, 20), 20.0)).unwrap();
    assert!(pressure(&later(&world, 8), (30, 18)) > 1.0);
    let end = checked_later(&world, 600);
    for material in ["water", "dust", "helium"] {
        assert!(cells_of(&end, material).iter().all(|at| at.1 < 30), "{material}");
    }
}
