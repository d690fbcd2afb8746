//! Blasts, balls, pushes, the hand, and hard landings.

use super::*;
use crate::systems::collapse::Handling;
use crate::testing::{count, gpu};
use crate::{Backend, Simulation};

#[test]
fn a_cannon_fires_a_steel_ball_whole() {
    let world = scene([300, 60], |x, y| match (x, y) {
        (12, 22) => "spark",
        (12..20, 19..27) => "gunpowder",
        _ if is_in_disc((x, y), (24.5, 22.5), 6.0) => "steel",
        (12..62, 19..27) => "empty",
        (8..62, 15..31) => "wall",
        _ => "empty",
    });
    for seed in 0..4 {
        let mut lockstep = Lockstep::new(&World { seed, ..world.clone() });
        let is_down = |now: &World| *extent(now, "steel")[1].end() >= 58;
        let landed = (0..100).map(|_| lockstep.leap(2)).find(is_down).unwrap();
        assert!(body_of(&landed, "steel").centre[0] >= 62.0 + 60.0, "seed {seed}");
        assert!(landed.bodies.len() == 1 && count(&landed, "steel") == count(&world, "steel"));
    }
}

#[test]
fn a_blast_throws_a_crate_and_a_wall_shields_another() {
    let world = scene([200, 80], |x, y| match (x, y) {
        (100, 73) => "spark",
        (96..104, 74..) => "gunpowder",
        (108..116, 72..) => "steel",
        (90..92, 50..) => "wall",
        (78..86, 72..) => "metal",
        _ => "empty",
    });
    let end = Lockstep::new(&world).leap(80);
    assert!(*extent(&end, "steel")[0].start() > 125);
    assert!(cells_of(&end, "metal") == cells_of(&world, "metal"));
}

#[test]
fn a_volley_of_balls_knocks_over_a_post() {
    let world =
        scene([160, 60], |x, y| if (100..104).contains(&x) && y >= 20 { "wood" } else { "empty" });
    let mut lockstep = Lockstep::new(&world);
    assert!(all_sleep(&lockstep.leap(100)));
    let (sand, mut volley) = (world.materials.handle("sand").unwrap(), Edits::new());
    (0..8).for_each(|n| _ = volley.launch([80.0, 22.0 + f64::from(n)], [3.0, 0.0], sand));
    edit(&mut lockstep, &volley);
    assert!(degrees(body_of(&lockstep.leap(200), "wood")) > 80.0);
}

#[test]
fn brittle_solids_shatter_by_the_speed_of_their_landing() {
    let dropped = |material, fall: i32, pool: i32, speed: f64| {
        let world = scene([40, 40 + fall], |x, y| match (x, y) {
            (15..25, 30..40) => material,
            _ if y >= 40 + fall - pool => "water",
            _ => "empty",
        });
        let mut lockstep = Lockstep::new(&world);
        lockstep.leap(1);
        shove(&mut lockstep, (20, 35), [0.0, speed]);
        lockstep.leap(100 + 3 * pool as u64).counts()
    };
    assert_eq!(dropped("glass", 28, 0, 0.0)["glass"], 100);
    assert_eq!(dropped("glass", 36, 0, 0.0)["shards"], 100);
    assert_eq!(dropped("glass", 8, 0, 2.0)["shards"], 100);
    assert_eq!(dropped("brick", 58, 0, 0.0)["brick"], 100);
    assert_eq!(dropped("brick", 68, 0, 0.0)["broken_brick"], 100);
    assert_eq!(dropped("steel", 140, 0, 0.0)["steel"], 100);
    assert_eq!(dropped("glass", 200, 100, 0.0)["glass"], 100);
}

#[test]
fn the_hand_drags_a_body_and_throws_it() {
    let world =
        scene([300, 120], |x, y| if (20..40).contains(&x) && y >= 110 { "steel" } else { "empty" });
    let mut lockstep = Lockstep::new(&world);
    let mut handle = |handling, ticks| {
        lockstep.edit(&Edit::Handle(handling)).unwrap();
        body_of(&lockstep.leap(ticks), "steel")
    };
    assert!(handle(Handling::Grab((100, 50)), 100).is_asleep);
    assert!(handle(Handling::Drag((100, 50)), 10).is_asleep);
    handle(Handling::Grab((30, 112)), 1);
    let held = handle(Handling::Drag((60, 40)), 150);
    assert!((held.centre[0] - 60.0).abs() < 3.0 && (held.centre[1] - 43.0).abs() < 3.0, "{held:?}");
    (1..15).for_each(|n| _ = handle(Handling::Drag((60 + 3 * n, 40)), 1));
    let thrown = handle(Handling::Release, 30);
    assert!(thrown.centre[0] > 160.0 && thrown.centre[1] > 50.0, "{thrown:?}");
}

#[test]
fn a_game_can_ask_for_the_body_at_a_cell_and_push_it() {
    let world = scene([100, 100], |x, y| match (x, y) {
        (10..21, 10..21) => "wood",
        (50..60, 50) => "wall",
        _ => "empty",
    });
    gpu();
    let [on_gpu, on_cpu] = [Backend::Gpu, Backend::Cpu].map(|backend| {
        let mut simulation = Simulation::new(world.clone(), backend).unwrap();
        simulation.step(1).unwrap();
        for nothing in [(9, 10), (50, 50), (-1, 0), (i32::MAX, i32::MIN)] {
            assert_eq!(simulation.body_at(nothing).unwrap(), None);
        }
        let body = simulation.body_at((20, 20)).unwrap().unwrap();
        assert_eq!((body.mass, body.centre[0]), (121.0 * 600.0, 15.5));
        assert!(simulation.edit(Edits::new().push((15, 15), [f64::NAN, 0.0])).is_err());
        simulation
            .edit(Edits::new().push((15, 15), [body.mass, 0.0]).push((0, 0), [1e300; 2]))
            .unwrap();
        simulation.step(10).unwrap();
        simulation.body_at((25, 17)).unwrap().unwrap()
    });
    assert!(on_gpu == on_cpu && (on_gpu.velocity[0] - 1.0).abs() < 0.001 && on_gpu.spin == 0.0);
}
