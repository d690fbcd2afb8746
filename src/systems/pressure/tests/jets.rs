//! Jets, fountains and splashes.

use pollster::FutureExt;

use crate::engine::Engine;
use crate::testing::{
    Lockstep, after, assert_rests, cells_of, count, drawn, fill, is_conserved, rect,
};
use crate::world::flight::{ONE, real};
use crate::world::{Ball, Cell, MAX_BALLS};
use crate::{Materials, World};

/// Water from row 10 down, with a hole in its right wall whose middle is `head` below that, and 60
/// above the floor.
fn tank(liquid: &'static str, head: i32, bore: i32, wall: i32) -> World {
    let hole = 10 + head - bore / 2..10 + head - bore / 2 + bore;
    let mut world = drawn([500, 70 + head], |x, y| match x {
        ..200 if y >= 10 => liquid,
        200.. if x < 200 + wall && !hole.contains(&y) => "wall",
        _ => "empty",
    });
    world.set_gravity(0.05).unwrap();
    world
}

/// A nozzle whose mouth is in row 120, fed from row 20 through a pipe that is full.
fn fountain(bore: i32) -> World {
    let nozzle = 330..330 + bore;
    drawn([400, 150], |x, y| match (x, y) {
        (..300, 20..40) => "water",
        (..8, 40..) => "water",
        (_, 144..) if x < nozzle.end => "water",
        (_, 120..) if nozzle.contains(&x) => "water",
        (300, _) | (..300, 40..) | (_, 143..) => "wall",
        (_, 120..) if x == nozzle.start - 1 || x == nozzle.end => "wall",
        _ => "empty",
    })
}

#[test]
fn a_side_jet_leaves_at_torricellis_speed_and_lands_where_that_takes_it() {
    for (head, bore, wall) in [(20, 1, 1), (40, 3, 3), (90, 8, 5), (90, 12, 3)] {
        let world = tank("water", head, bore, wall);
        let mut lockstep = Lockstep::new(&world);
        let flying = lockstep.check(40);
        let speeds = flying.balls.iter().map(|ball| real(ball.velocity[0]));
        let mean = speeds.sum::<f64>() / flying.balls.len() as f64;
        assert!(flying.balls.len() as i32 > 15 * bore, "{}", flying.balls.len());
        assert!((mean / (0.1 * f64::from(head)).sqrt() - 1.0).abs() < 0.08, "{mean} at {head}");

        let end = lockstep.leap(30);
        let floor = cells_of(&end, "water").into_iter().filter(|&(x, _)| x > 230);
        let landed: Vec<_> = floor.map(|(x, _)| x - 200 - wall).collect();
        let range = f64::from(landed.iter().sum::<i32>()) / landed.len() as f64;
        assert!((range / (2.0 * f64::from(head * 60).sqrt()) - 1.0).abs() < 0.1, "{range}");
        assert!(is_conserved(&world, &end));
    }
}

#[test]
fn a_fountain_nearly_reaches_its_head_and_never_passes_it() {
    for (bore, gravity) in [(1, 0.02), (4, 0.05), (8, 0.5)] {
        let mut world = fountain(bore);
        world.set_gravity(gravity).unwrap();
        let mut lockstep = Lockstep::new(&after(&world, 5));
        // The highest row of the tank that is mostly full, since droplets may be anywhere.
        let start = lockstep.leap(0);
        let feed =
            (0..).find(|&y| (0..300).filter(|&x| !start.is_free((x, y))).count() > 50).unwrap();
        let mut peak = 120;
        for _ in 0..100 {
            let balls = lockstep.leap(2).balls;
            peak =
                balls.iter().map(Ball::point).filter(|at| at.0 > 300).fold(peak, |a, b| a.min(b.1));
        }
        // Balls in flight left when the tank was a little fuller.
        assert!(peak >= feed - 1 && 10 * (120 - peak) >= 9 * (120 - feed), "{peak} from {feed}");
    }
}

#[test]
fn a_fountain_starts_once_its_tank_has_filled_its_pipe() {
    let mut world = fountain(3);
    for at in cells_of(&world, "water").into_iter().filter(|at| at.1 >= 40) {
        world.set_cell(at, Cell::EMPTY);
    }
    // A shallower tank would be too low by then to feed it.
    fill(&mut world, "water", rect(0, 5, 300, 15));
    let running = after(&world, 700);
    assert!(running.balls.iter().map(Ball::point).any(|at| at.0 > 300 && at.1 < 50));
}

#[test]
fn a_fountain_of_any_width_stands() {
    for bore in [4, 14] {
        let mut world = fountain(bore);
        world.set_gravity(0.05).unwrap();
        let mut engine = Lockstep::new(&after(&world, 30)).gpu;
        let rising = |_| {
            let balls = engine.step(10).and_then(|()| engine.read()).unwrap().balls;
            balls.iter().filter(|it| real(it.velocity[1]) < -2.0 && it.point().0 > 300).count()
        };
        let counts = Vec::from_iter((0..25).map(rising));
        assert!(counts.iter().min().unwrap() * 3 > *counts.iter().max().unwrap(), "{counts:?}");
    }
}

#[test]
fn a_hole_in_a_floor_jets_at_torricellis_speed() {
    for width in [2, 15] {
        let mut world = drawn([200, 200], |x, y| match y {
            10..50 => "water",
            50..53 if !(90..90 + width).contains(&x) => "wall",
            _ => "empty",
        });
        world.set_gravity(0.1).unwrap();
        let now = Lockstep::new(&world).check(25);
        let fresh = Vec::from_iter(now.balls.iter().filter(|it| (53..60).contains(&it.point().1)));
        let speeds = Vec::from_iter(fresh.iter().map(|it| real(it.velocity[1])));
        // It is 2.9, less an eighth for scatter.
        let mean = speeds.iter().sum::<f64>() / speeds.len() as f64;
        assert!(speeds.len() as i32 >= width && (2.3..2.9).contains(&mean), "{speeds:?}");
        assert!(!cells_of(&now, "water").iter().any(|at| (54..150).contains(&at.1)));
    }
}

#[test]
fn a_drop_wets_a_ceiling() {
    let table =
        "[material.blotter]\ncolor = '#eee'\nreactions = { with = 'water', becomes = 'rock' }";
    let mut world =
        World::with_materials(40, 30, &Materials::from_toml(table, "").unwrap()).unwrap();
    fill(&mut world, "blotter", rect(0, 4, 40, 1));
    let water = Cell::new(world.materials.id("water").unwrap(), 0);
    let drop = |x: i32| Ball { wait: x as u32, ..Ball::thrown((2 * x, 15), [0, -3 * ONE], water) };
    world.balls = (0..20).map(drop).collect();
    assert!(count(&Lockstep::new(&world).check(40), "rock") >= 5);
}

#[test]
fn a_jet_returns_after_its_mouth_has_been_drenched() {
    let mut world = tank("water", 40, 4, 3);
    fill(&mut world, "water", rect(203, 30, 12, 80));
    assert!(Lockstep::new(&world).leap(250).balls.len() > 100);
}

#[test]
fn an_outlet_pours_if_it_may_not_jet() {
    let pours = |world: World| {
        let end = Lockstep::new(&world).leap(40);
        assert_eq!(end.balls.len(), world.balls.len());
        let outside = |name| cells_of(&end, name).iter().filter(|at| at.0 >= 203).count();
        assert!(outside("water") + outside("lava") > 3);
    };
    pours(tank("lava", 40, 3, 3));
    pours(tank("water", 5, 3, 3));

    let mut weightless = tank("water", 40, 3, 3);
    weightless.set_gravity(0.0).unwrap();
    pours(weightless);

    let mut tame = tank("water", 40, 3, 3);
    tame.remap(&Materials::from_toml("[material.water]\njets = false", "").unwrap()).unwrap();
    pours(tame);
}

#[test]
fn at_the_limit_on_balls_an_outlet_pours() {
    let mut world = tank("water", 40, 8, 3);
    let sand = Cell::new(world.materials.id("sand").unwrap(), 0);
    world.balls = vec![Ball { wait: 1000, ..Ball::thrown((400, 5), [0, 0], sand) }; MAX_BALLS - 3];
    let end = Lockstep::new(&world).leap(25);
    assert!(end.balls.len() == MAX_BALLS && is_conserved(&world, &end));
    assert!(cells_of(&end, "water").iter().filter(|at| at.0 >= 203).count() > 20);
}

fn dropped(material: &str, table: &str) -> World {
    let mut world =
        World::with_materials(200, 110, &Materials::from_toml(table, "").unwrap()).unwrap();
    fill(&mut world, "water", rect(0, 80, 200, 30));
    fill(&mut world, material, rect(90, 50, 16, 20));
    world
}

#[test]
fn what_drops_into_a_pool_splashes_and_all_comes_to_rest() {
    for material in ["water", "sand", "fine_sand"] {
        // It would soak some of the water up.
        let world = dropped(material, "[material.fine_sand]\nreactions = []");
        let mut lockstep = Lockstep::new(&world);
        assert!(lockstep.check(6).balls.is_empty());
        let most = (0..40).map(|_| lockstep.check(1).balls.len()).max().unwrap();
        assert!(most >= 4, "{material}: {most}");
        let end = after(&lockstep.leap(100), 3000);
        assert_eq!(end.counts(), world.counts());
        assert_rests(&end);
    }
}

#[test]
fn nothing_splashes_for_what_floats_or_in_a_liquid_that_says_not() {
    for world in [
        dropped("oil", "[material.oil]\nsplash = false"),
        dropped("sand", "[material.water]\nsplash = false"),
    ] {
        let mut lockstep = Lockstep::new(&world);
        assert!((0..40).all(|_| lockstep.check(1).balls.iter().all(|it| it.velocity[1] >= 0)));
        assert!(is_conserved(&world, &lockstep.leap(0)));
    }
}

#[test]
fn a_droplet_finds_its_way_out_of_a_flooded_dome() {
    let mut world = drawn([90, 60], |x, y| match (x, y) {
        (20..=70, 20) | (20 | 70, 20..50) | (40..70, 40) => "wall",
        (_, 10..) => "water",
        _ => "empty",
    });
    world.balls.push(Ball::thrown((60, 30), [0, 0], world.cell((0, 59))));
    let end = Lockstep::new(&world).check(300);
    assert!(end.balls.is_empty() && count(&end, "water") == count(&world, "water") + 1);
}

#[test]
fn a_jet_goes_on_alike_after_a_save_or_a_snapshot() {
    let mut lockstep = Lockstep::new(&tank("water", 40, 3, 3));
    let saved = World::from_bytes(&lockstep.leap(30).to_bytes().unwrap()).unwrap();
    let snapshot = lockstep.gpu.snapshot(None).block_on().unwrap().world().unwrap();
    lockstep.step(60).unwrap();
    let end = lockstep.leap(0).hash();
    assert!([saved, snapshot].iter().all(|it| !it.balls.is_empty() && after(it, 60).hash() == end));
}
