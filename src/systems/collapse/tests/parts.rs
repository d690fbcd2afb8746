//! What each part does, and that it lasts.

use pollster::FutureExt;
use rand::RngExt;

use super::*;
use crate::Materials;
use crate::gpu::{GpuEngine, Tuning};
use crate::testing::{
    after, amounts_by_side, assert_rests, checked_after, count, falls_asleep, gpu, paint, random,
    random_world, rect, tuned,
};
use crate::world::Size;

#[test]
fn a_hinge_lets_two_bars_fold_and_keeps_them_together() {
    for radius in [3, 14] {
        let (thick, y) = (2 * radius + 1, 40);
        let ends = [(20, 60), (62 + thick, 150), (152 + thick, 240)];
        let bars = ["rock", "wood", "wax"].into_iter().zip(ends);
        let mut shapes = Vec::from_iter(
            bars.map(|(it, (from, to))| (it, Shape::line((from, y), (to, y), radius as u32))),
        );
        shapes.extend(
            [61, 151].map(|x| ("pivot", Shape::circle((x + radius, y), radius as u32 / 2 + 1))),
        );
        let world = built([300, 260], &shapes);
        let end = Lockstep::new(&world).leap(130);
        let [upper, lower] = ["wood", "wax"].map(|it| body_of(&end, it));
        let apart = (upper.centre[0] - lower.centre[0]).hypot(upper.centre[1] - lower.centre[1]);
        assert!(
            degrees(upper) > 30.0 && (degrees(upper) - degrees(lower)).abs() > 5.0,
            "{upper:?} {lower:?}"
        );
        assert!(end.joints.len() == 2 && apart < 100.0 && end.counts() == world.counts());
    }
}

#[test]
fn a_pivot_can_be_painted_into_a_body_moved_and_erased() {
    let mut lockstep = Lockstep::new(&built([120, 300], &[("wood", rect(20, 20, 80, 12))]));
    lockstep.leap(2);
    paint(&mut lockstep, "pivot", rect(24, 24, 3, 3));
    lockstep.check(4);
    paint(&mut lockstep, "pivot", rect(27, 24, 3, 3));
    let hung = lockstep.check(100);
    assert!(hung.joints.len() == 1 && degrees(body_of(&hung, "wood")) > 60.0);
    assert!(*extent(&hung, "pivot")[1].end() < 34);
    paint(&mut lockstep, "empty", rect(15, 15, 24, 24));
    let fallen = lockstep.check(100);
    assert!(fallen.joints.is_empty() && body_of(&fallen, "wood").centre[1] > 150.0);
}

#[test]
fn a_pivot_painted_among_a_thousand_takes_the_place_of_those_beside_it() {
    let pivots = (0..48 * 32).map(|n| ("pivot", rect(n % 48 * 3, n / 48 * 3, 1, 1)));
    let mut lockstep = Lockstep::new(&built([144, 96], &Vec::from_iter(pivots)));
    assert_eq!(lockstep.leap(3).joints.len(), 48 * 32);
    for (x, y) in [(10, 10), (130, 10), (70, 46), (10, 82), (130, 82)] {
        paint(&mut lockstep, "pivot", rect(x, y, 4, 4));
    }
    assert!(lockstep.leap(4).joints.len() < 48 * 32);
}

#[test]
fn a_rope_swings_holds_a_heavy_weight_and_lets_it_go_when_it_is_cut() {
    // The brush leaves the rope's end inside the weight.
    let rope = ("rope", Shape::line((100, 4), (154, 70), 2));
    let world = built(
        [220, 200],
        &[("rock", rect(0, 0, 220, 5)), ("iron", Shape::circle((154, 70), 9)), rope],
    );
    let swung = Lockstep::new(&world).leap(170);
    assert!(body_of(&swung, "iron").centre[0] < 80.0 && swung.counts() == world.counts());
    assert!(body_of(&swung, "iron").centre[1] > 60.0, "it has gained energy");
    let mut engine = GpuEngine::new(&gpu(), &swung).unwrap();
    assert!(falls_asleep(&mut engine, 120));
    let mut lockstep = Lockstep::new(&engine.read().unwrap());
    let [x, y] = body_of(&lockstep.leap(0), "iron").centre;
    assert!((x - 100.0).abs() < 8.0 && (92.0..112.0).contains(&y), "{x} {y}");
    paint(&mut lockstep, "empty", rect(80, 30, 40, 16));
    assert!(body_of(&lockstep.leap(150), "iron").centre[1] > 180.0);
}

#[test]
fn rubber_bounces_to_most_of_its_height_and_comes_to_rest() {
    let world = built([60, 120], &[("rubber", Shape::circle((30, 12), 8))]);
    let top = Lockstep::new(&world).leap(145);
    assert!((25.0..50.0).contains(&body_of(&top, "rubber").centre[1]));
    assert_rests(&after(&top, 1500));
}

#[test]
fn a_conveyor_carries_powder_and_bodies_over_its_steps() {
    for (belt, is_mirrored) in [("conveyor", false), ("left_conveyor", true)] {
        let world = scene([200, 110], |x, y| match (if is_mirrored { 199 - x } else { x }, y) {
            (x @ 5..140, _) if (0..4).contains(&(y - 50 + x / 40)) => belt,
            (10..26, 38..48) => "sand",
            (50..66, 31..47) => "wood",
            _ => "empty",
        });
        let end = checked_after(&world, 900);
        assert!(["sand", "wood"].iter().all(|it| *extent(&end, it)[1].start() > 60));
        assert_eq!(end.counts(), world.counts());
        assert_rests(&end);
    }
}

#[test]
fn each_piston_pushes_its_own_way_by_its_own_length_and_comes_back() {
    for (piston, [dx, dy]) in [
        ("piston", [0, -1]),
        ("down_piston", [0, 1]),
        ("left_piston", [-1, 0]),
        ("right_piston", [1, 0]),
    ] {
        let frame = [("wall", rect(55, 55, 4, 4)), ("battery", rect(55, 53, 2, 2))];
        let mut lockstep = Lockstep::new(&built(
            [100, 100],
            &[&frame[..], &[(piston, rect(40, 40, 10, 10))]].concat(),
        ));
        assert_eq!(cells_of(&lockstep.leap(100), piston)[0], (40 + 10 * dx, 40 + 10 * dy));
        assert_rests(&lockstep.leap(50));
        paint(&mut lockstep, "empty", rect(55, 53, 2, 2));
        assert_eq!(cells_of(&lockstep.leap(100), piston)[0], (40, 40));
    }
}

#[test]
fn a_piston_pushes_sand_or_a_crate_and_draws_back_only_what_is_fixed_to_its_face() {
    for load in ["sand", "wood"] {
        let ram = [
            ("battery", rect(6, 40, 4, 10)),
            ("right_piston", rect(10, 40, 40, 10)),
            ("steel", rect(50, 30, 3, 19)),
        ];
        let world = built(
            [160, 60],
            &[&ram[..], &[("rock", rect(0, 50, 160, 10)), (load, rect(60, 39, 12, 10))]].concat(),
        );
        let mut lockstep = Lockstep::new(&world);
        assert_eq!(extent(&lockstep.leap(250), "steel")[0], 90..=92);
        paint(&mut lockstep, "rock", rect(6, 40, 4, 10));
        let back = lockstep.leap(250);
        assert_eq!((extent(&back, "steel")[0].clone(), count(&back, load)), (50..=52, 120));
        assert!(cells_of(&back, load).iter().filter(|at| at.0 > 80).count() > 100, "{load}");
    }
}

#[test]
fn a_machine_goes_on_after_a_save_an_undo_and_a_resize() {
    let world = World::scene("mill", 256, 144, 1, &Materials::default()).unwrap();
    for ticks in [1, 3, 60] {
        let mut lockstep = Lockstep::new(&world);
        let midway = lockstep.leap(ticks);
        let snapshot = lockstep.gpu.snapshot(None).block_on().unwrap();
        let saved = World::from_bytes(&midway.to_bytes().unwrap()).unwrap();
        let end = lockstep.leap(20);
        assert!(!end.joints.is_empty());
        for copy in [snapshot.world().unwrap(), saved] {
            assert_eq!(Lockstep::new(&copy).leap(20).hash(), end.hash());
        }
        let wider = midway.resized(Size { width: 290, height: 151 }).unwrap();
        assert_eq!(Lockstep::new(&wider).leap(20).joints.len(), end.joints.len());
        let cropped = midway.resized(Size { width: 40, height: 60 }).unwrap();
        assert!(Lockstep::new(&cropped).leap(20).joints.len() < end.joints.len());
    }
}

const PARTS: [&str; 8] = [
    "pivot",
    "motor",
    "reverse_motor",
    "piston",
    "left_piston",
    "rope",
    "conveyor",
    "left_conveyor",
];

/// Parts are painted at random among bars, sand and water, inside a diamond of wall one cell thick.
#[test]
fn random_machines_lose_nothing_and_pass_no_wall() {
    for seed in 0..6 {
        let mut random = random(seed);
        let mut world = scene([161, 161], |x, y| match ((x - 80).abs() + (y - 80).abs(), y) {
            (79, _) => "wall",
            (..79, 135..) => "sand",
            (..79, 120..) => "water",
            _ => "empty",
        });
        // None of these is harder than another that can break.
        for n in 0..30 {
            let material = [PARTS[n % 8], "rubber", "rubber", "rope"][n % 4 * (n / 8 % 2)];
            let [x, y] = [(); 2].map(|()| random.random_range(42..95));
            let sides = [random.random_range(1..7), random.random_range(3..24)];
            paint_over(&mut world, material, rect(x, y, sides[n % 2], sides[1 - n % 2]));
        }
        let mut toml = String::from("[material.dynamo]\ncolor = '#ff0'\nanchored = true\n");
        toml.push_str("supplies = { period = 90 }");
        let mut world = collapsing(
            World::from_text(&world.to_text(), &Materials::from_toml(&toml, "").unwrap()).unwrap(),
        );
        paint_over(&mut world, "dynamo", rect(79, 79, 2, 2));
        let longest_small_side = if seed % 2 == 0 { 0 } else { 640 };
        let bundle_bytes = if seed % 3 == 0 { 1 } else { u64::MAX };
        let mut lockstep =
            tuned(&world, Tuning { longest_small_side, bundle_bytes, ..gpu().tuning });
        for _ in 0..10 {
            let now = lockstep.leap(20);
            assert_eq!(
                amounts_by_side(&now, "wall"),
                amounts_by_side(&world, "wall"),
                "seed {seed}"
            );
            assert!(!now.joints.is_empty());
        }
    }
}

#[test]
fn both_engines_agree_on_speckles_of_parts() {
    let names =
        [&PARTS[..], &["wood", "glass", "battery", "wire", "sand", "water", "rubber", "lead"]]
            .concat();
    for seed in 0..2 {
        let world = collapsing(random_world([110, 70], &Materials::default(), &names, seed));
        let (mut lockstep, mut random) = (Lockstep::new(&world), random(seed));
        for name in PARTS {
            let [x, y] = [110, 70].map(|side| random.random_range(-5..side));
            paint(&mut lockstep, name, rect(x, y, 9, 7));
            lockstep.check(7);
        }
        assert!(!lockstep.leap(0).joints.is_empty());
    }
}

#[test]
fn a_table_says_what_is_wrong_with_a_part() {
    for (keys, message) in [
        ("pivots = true\nflexible = true", "`pivots` does not go with `flexible`"),
        ("drives = { speed = 2 }", "turning"),
        ("pushes = { toward = 'in' }", "direction"),
        ("conveys = { toward = 'left', speed = 3 }", "0.02 to 0.5"),
        ("span = 1", "4 to 500"),
        ("kind = 'liquid'\nbounce = 0.5", "`bounce` needs a material with no moves"),
    ] {
        let error = Materials::from_toml(&format!("[material.odd]\ncolor = '#fff'\n{keys}"), "")
            .unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}
