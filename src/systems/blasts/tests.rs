//! What blasts reach, break, warm and throw.

use crate::systems::heat::TEMPERATURE;
use crate::testing::{
    Lockstep, assert_rests, cells_of, checked_later, count, drawn, fill, later, rect, set_celsius,
};
use crate::{Materials, World};

/// A square charge with a spark in its top left corner, in the middle of 100×100 cells.
fn charged(explosive: &'static str, side: i32, around: impl Fn(i32, i32) -> &'static str) -> World {
    let charge = 50 - side / 2..50 - side / 2 + side;
    drawn([100, 100], |x, y| match (x, y) {
        _ if x == charge.start && y == charge.start => "spark",
        _ if charge.contains(&x) && charge.contains(&y) => explosive,
        _ => around(x, y),
    })
}

fn cells_broken(explosive: &'static str, side: i32, solid: &'static str) -> u64 {
    let world = charged(explosive, side, |_, _| solid);
    count(&world, solid) - count(&Lockstep::new(&world).leap(80), solid)
}

#[test]
fn a_wall_shields_what_is_behind_it_however_thin_or_diagonal() {
    let offsets: [fn(i32, i32) -> i32; 4] =
        [|x, _| x - 62, |_, y| y - 62, |x, y| x + y - 122, |x, y| y - x - 22];
    for past in offsets {
        let world = |barrier| {
            charged("tnt", 20, |x, y| match past(x, y) {
                ..0 => "empty",
                0 => barrier,
                _ if (x + y) % 5 == 0 => "glass",
                _ => "sand",
            })
        };
        let behind = |world: &World| {
            let points = world.size.rect().points().filter(|&(x, y)| past(x, y) > 0);
            points.map(|at| world.particle(at)).collect::<Vec<_>>()
        };
        let [walled, glazed] = ["wall", "glass"].map(world);
        assert!(behind(&Lockstep::new(&walled).check(40)) == behind(&walled));
        assert!(behind(&later(&glazed, 40)) != behind(&glazed));
    }
}

#[test]
fn a_larger_or_stronger_charge_digs_a_larger_crater() {
    let craters = [4, 8, 16, 32].map(|side| cells_broken("gunpowder", side, "rock"));
    assert!(craters[0] > 0 && craters.windows(2).all(|two| two[1] > two[0] * 3 / 2), "{craters:?}");
    for explosive in ["tnt", "nitroglycerin"] {
        assert!(cells_broken(explosive, 8, "rock") > 2 * craters[1], "{explosive}");
    }
}

#[test]
fn glass_gives_way_before_brick_and_brick_before_steel() {
    let solids = ["glass", "brick", "stone", "concrete", "steel"];
    let broken = solids.map(|solid| cells_broken("gunpowder", 10, solid));
    assert!(broken.is_sorted_by(|a, b| a > b) && broken[4] == 0, "{broken:?}");
    assert!(cells_broken("tnt", 16, "steel") > 0 && cells_broken("tnt", 40, "wall") == 0);
}

#[test]
fn solids_break_into_their_debris_and_none_is_lost() {
    let pairs = [
        ("glass", "shards"),
        ("rock", "gravel"),
        ("brick", "broken_brick"),
        ("lead", "lead_scrap"),
    ];
    for (solid, debris) in pairs {
        let world = charged("tnt", 8, |_, y| if y >= 54 { solid } else { "empty" });
        let end = checked_later(&world, 600);
        let molten = count(&end, "molten_lead");
        assert!(count(&end, debris) > 50, "{:?}", end.counts());
        assert_eq!(count(&end, solid) + count(&end, debris) + molten, count(&world, solid));
        assert!(cells_of(&end, debris).iter().any(|&(x, _)| (x - 50).abs() > 32), "{solid}");
    }
    assert!(count(&later(&charged("tnt", 8, |_, _| "wood"), 40), "splinters") > 100);
}

#[test]
fn a_barrel_aims_its_shot() {
    for (width, height, floor) in [(140, 12, 11), (200, 60, 40), (400, 200, 199)] {
        let world = drawn([width, height], |x, y| match (x, floor - y) {
            (0..=58, 0 | 9) | (0, 0..=9) => "wall",
            (1, 4) => "spark",
            (1..=16, 1..=8) => "gunpowder",
            (17..=24, 1..=8) => "basalt",
            _ => "empty",
        });
        let shot = cells_of(&checked_later(&world, 400), "basalt");
        let far = shot.iter().filter(|&&(x, _)| x >= 59 + 20).count();
        assert!(shot.len() == 64 && far >= 32, "{far} of {} at {width}x{height}", shot.len());
    }
}

#[test]
fn debris_flies_away_on_every_side() {
    let is_shell = |x: i32, y: i32| (x - 50).abs().max((y - 50).abs()) == 8;
    let mut world = charged("tnt", 9, |x, y| if is_shell(x, y) { "glass" } else { "empty" });
    world.sky.gravity = 0;
    let balls = Lockstep::new(&world).check(10).balls;
    assert!(balls.len() > 50);
    for ball in balls {
        let ((x, y), [across, down]) = (ball.point(), ball.velocity.map(i64::from));
        assert!(i64::from(x - 50) * across + i64::from(y - 50) * down > 0, "{ball:?}");
    }
}

#[test]
fn a_blast_is_hot_across_a_gap_and_the_world_rests_afterward() {
    let world = charged("tnt", 6, |x, y| match (x, y) {
        (56..58, 45..55) => "steel",
        (42..44, 45..55) => "tnt",
        _ => "empty",
    });
    let soon = Lockstep::new(&world).check(12);
    assert!(
        soon.temperatures()["steel"].max > 300.0 && count(&soon, "tnt") == 0,
        "{:?}",
        soon.temperatures()
    );
    assert_rests(&later(&world, 6000));
}

#[test]
fn nitroglycerin_goes_off_when_it_is_warm() {
    for (celsius, left) in [(45.0, 200), (60.0, 0)] {
        let mut world = World::new(20, 40).unwrap();
        fill(&mut world, "nitroglycerin", rect(0, 30, 20, 10));
        set_celsius(&mut world, rect(5, 35, 3, 3), celsius);
        let end = Lockstep::new(&world).leap(30);
        assert_eq!(count(&end, "nitroglycerin") as usize + end.balls.len(), left);
    }
}

#[test]
fn fireworks_climb_burst_and_leave_nothing() {
    let world = drawn([120, 300], |x, y| match (x, y) {
        (57..63, 299) => "fireworks",
        (56 | 63, 299) | (57..63, 298) => "spark",
        _ => "empty",
    });
    let mut lockstep = Lockstep::new(&world);
    let high = |world: World| world.balls.iter().filter(|ball| ball.point().1 < 200).count();
    assert!((0..30).map(|_| high(lockstep.leap(10))).max().unwrap() > 10);
    let end = later(&lockstep.leap(0), 3000);
    assert!(end.counts().is_empty() && end.balls.is_empty(), "{:?}", end.counts());
}

#[test]
fn rockets_burst_under_a_ceiling_too() {
    let world = drawn([60, 60], |x, y| match (x, y) {
        (20..40, 55) => "spark",
        (20..40, 50..) => "fireworks",
        _ => "empty",
    });
    let end = checked_later(&world, 5000);
    assert!(count(&end, "rocket") == 0 && count(&end, "fireworks") < 20, "{:?}", end.counts());
}

#[test]
fn a_blast_with_only_the_first_releases_keys_breaks_and_warms_nothing() {
    let toml = "[material.pop]\ncolor = '#fff'\nblast = { radius = 20, speed = 2 }";
    let mut world =
        World::with_materials(60, 60, &Materials::from_toml(toml, "").unwrap()).unwrap();
    fill(&mut world, "pop", rect(30, 50, 1, 1));
    fill(&mut world, "glass", rect(25, 40, 1, 20));
    fill(&mut world, "sand", rect(0, 55, 60, 5));
    let end = Lockstep::new(&world).check(5);
    assert!(count(&end, "glass") == 20 && !end.has_values(&TEMPERATURE) && end.balls.len() > 20);
    assert!(end.balls.iter().all(|ball| ball.point().0 > 25));
}

#[test]
fn one_hot_cell_sets_off_a_cold_charge_on_every_seed() {
    for (explosive, celsius) in [("tnt", 241.0), ("gunpowder", 301.0), ("nitroglycerin", 51.0)] {
        let mut world = drawn([9, 9], |_, _| explosive);
        set_celsius(&mut world, rect(4, 4, 1, 1), celsius);
        for seed in 0..40 {
            let end = Lockstep::new(&World { seed, tick: seed, ..world.clone() }).check(2);
            assert!(count(&end, explosive) < 81, "{explosive} is a dud on seed {seed}");
        }
    }
}

#[test]
fn gunpowder_throws_its_surroundings() {
    let mut world = World::new(140, 120).unwrap();
    fill(&mut world, "lava", rect(69, 110, 1, 1));
    fill(&mut world, "gunpowder", rect(60, 110, 20, 10));
    fill(&mut world, "dirt", rect(0, 100, 140, 20));
    let mut lockstep = Lockstep::new(&world);
    assert!(lockstep.check(30).balls.len() > 200);
    let end = lockstep.leap(600);
    assert_eq!((count(&end, "dirt"), end.balls.len()), (count(&world, "dirt"), 0));
}
