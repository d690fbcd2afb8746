//! Flight and landings.

use rand::RngExt;

use super::FollowsBall;
use super::buffers::{Calls, GpuBall, GpuSky, GpuStar, LEDGER_HEAD};
use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::gpu::GpuEngine;
use crate::testing::{
    Lockstep, assert_layout, count, gpu, members, module_of, offsets, picture, random, random_world,
};
use crate::world::flight::{MAX_SPEED, fixed, real};
use crate::world::{Ball, Cell, Edit, MAX_BALLS, Size, Sky, Star};
use crate::{Edits, Materials, World};

fn ball(material: &str, position: [f64; 2], velocity: [f64; 2]) -> Ball {
    Ball::new(position, velocity, Cell::new(Materials::default().id(material).unwrap(), 0))
}

fn sky(gravity: f64, stars: &[[f64; 3]]) -> Sky {
    let stars = stars.iter().map(|&[x, y, mass]| Star::new([x, y], mass)).collect();
    Sky { gravity: fixed(gravity) as i32, stars, unwalled: false }
}

fn lone_ball(position: [f64; 2], velocity: [f64; 2], sky: Sky) -> World {
    let (sky, balls) = (Sky { unwalled: true, ..sky }, vec![ball("rock", position, velocity)]);
    World { sky, balls, ..World::new(500, 400).unwrap() }
}

fn path(world: &World, ticks: u64) -> Vec<[f64; 2]> {
    let trail = GpuEngine::new(&gpu(), world).unwrap().follow_ball(ticks).unwrap();
    assert_eq!(trail, CpuEngine::new(world.clone()).follow_ball(ticks).unwrap());
    trail.iter().map(|ball| ball.position.map(real)).collect()
}

fn total(world: &World) -> u64 {
    world.counts().values().sum::<u64>() + world.balls.len() as u64
}

#[test]
fn throws_follow_their_known_arcs() {
    let heights = [44.0, 40.0, 38.0, 38.0, 40.0, 44.0, 50.0, 58.0, 68.0, 80.0];
    let expected: Vec<_> =
        (1..).zip(heights).map(|(step, y)| [100.0 + 5.0 * f64::from(step), y]).collect();
    assert_eq!(path(&lone_ball([100.0, 50.0], [5.0, -6.0], sky(2.0, &[])), 10), expected);
    let arc = path(&lone_ball([125.0, 320.0], [2.5, -5.0], sky(0.05, &[])), 140);
    let peak = arc.iter().map(|[_, y]| *y).fold(f64::MAX, f64::min);
    assert!((peak - 67.5).abs() < 0.001, "{peak}");
}

#[test]
fn an_orbit_stays_closed_for_a_hundred_thousand_ticks() {
    let mut world = lone_ball([250.0, 320.0], [2.0, 0.0], sky(0.0, &[[250.0, 200.0, 1000.0]]));
    let crossings =
        path(&world, 1400).windows(2).filter(|two| two[0][0] < 250.0 && two[1][0] >= 250.0).count();
    assert!((9..=10).contains(&crossings), "{crossings} orbits");
    for _ in 0..100_000 {
        crate::systems::balls::cpu::advance(&mut world.balls[0], &world.sky);
        let [x, y] = world.balls[0].position.map(real);
        assert!((37.0..121.0).contains(&(x - 250.0).hypot(y - 200.0)));
    }
}

#[test]
fn fixed_point_stays_close_to_floating_point() {
    // The second passes through a star, and the third is repelled.
    let stars = [[250.0, 200.0, 900.0], [100.0, 90.0, -150.0]];
    for (mut position, mut velocity) in
        [([250.0, 320.0], [2.5, 0.0]), ([250.5, 170.0], [0.0, 1.0]), ([90.0, 80.0], [0.5, 0.3])]
    {
        for [x, y] in path(&lone_ball(position, velocity, sky(-0.004, &stars)), 60) {
            position = [0, 1].map(|axis| position[axis] + velocity[axis]);
            velocity[1] -= 0.004;
            for [star_x, star_y, mass] in stars {
                let toward = [star_x - position[0], star_y - position[1]];
                let distance = toward[0].hypot(toward[1]);
                velocity = [0, 1].map(|axis| {
                    velocity[axis] + mass / distance.max(8.0).powi(2) * toward[axis] / distance
                });
            }
            assert!(
                (x - position[0]).hypot(y - position[1]) < 0.01,
                "{x},{y} against {position:?}"
            );
        }
    }
}

#[test]
fn speed_is_capped() {
    let world = Lockstep::new(&lone_ball([9.0, 9.0], [0.0, 60.0], sky(30.0, &[]))).check(3);
    assert_eq!(world.balls[0].velocity, [0, MAX_SPEED]);
}

#[test]
fn a_fast_ball_lands_before_a_thin_wall_or_the_edge() {
    let mut world = picture("....r../......./.......");
    world.sky = sky(0.0, &[]);
    world.balls =
        vec![ball("wood", [0.5, 0.5], [50.0, 0.0]), ball("metal", [0.5, 2.5], [50.0, 0.0])];
    assert_eq!(Lockstep::new(&world).check(1).to_text(), "...3r..\n.......\n......m\n");

    let mut world = picture("...r/..r./.r../r...");
    world.balls = vec![ball("wood", [0.5, 0.5], [9.0, 9.0])];
    let landed = Lockstep::new(&world).check(1);
    assert!(
        [(1, 1), (2, 0), (0, 2)].iter().any(|&(x, y)| landed.material_at(x, y) == Some("wood"))
    );
}

#[test]
fn the_older_ball_wins_a_cell_and_the_others_rise() {
    let mut world = picture("././././r");
    world.balls =
        ["wood", "metal", "glass"].map(|material| ball(material, [0.5, 0.5], [0.0, 9.0])).into();
    assert_eq!(Lockstep::new(&world).check(8).to_text(), ".\nh\nm\n3\nr\n");
}

#[test]
fn a_buried_ball_rises_until_it_finds_room() {
    let mut world = picture("./s/s/s");
    world.balls = vec![ball("wood", [0.5, 3.5], [0.0, 0.0])];
    assert_eq!(Lockstep::new(&world).check(8).to_text(), "3\ns\ns\ns\n");
}

#[test]
fn a_swarm_lands_alike_on_both_engines_and_nothing_is_lost() {
    let (size, mut random) = (Size { width: 150, height: 97 }, random(4));
    let mut world =
        random_world(size.sides(), &Materials::default(), &["sand", "rock", "water"], 11);
    world.sky = sky(0.05, &[[70.0, 30.0, 40.0], [20.0, 60.0, -15.0]]);
    let mut lockstep = Lockstep::new(&world);
    for _ in 0..3 {
        let thrown = |n: u32| {
            let position = [random.random_range(0.0..150.0), random.random_range(0.0..97.0)];
            Ball {
                wait: n % 7,
                ..ball("sand", position, [(); 2].map(|()| random.random_range(-6.0..6.0)))
            }
        };
        lockstep.edit(&Edit::Launch((0..700).map(thrown).collect())).unwrap();
        lockstep.check(30);
    }
    let end = lockstep.check(0);
    assert_eq!(total(&end), total(&world) + 2100);
    assert!(count(&end, "sand") > count(&world, "sand") + 1000);
}

#[test]
fn at_the_limit_launches_are_refused_and_material_stays() {
    let mut world = picture("..../sssq");
    let waiting = Ball { wait: 100, ..ball("sand", [0.5, 0.5], [0.0; 2]) };
    let mut lockstep = Lockstep::new(&world);
    lockstep.edit(&Edit::Launch(vec![waiting; MAX_BALLS - 1])).unwrap();
    world = lockstep.leap(12);
    assert_eq!(total(&world), MAX_BALLS as u64 + 3);
    lockstep.edit(&Edit::Launch(vec![waiting; 5])).unwrap();
    let full = lockstep.leap(0);
    assert_eq!(full.balls.len(), MAX_BALLS);
    assert_eq!(total(&lockstep.leap(3)), total(&full));
    assert!(count(&full, "sand") >= 2);
}

#[test]
fn a_fast_grain_glances_off_a_solid_and_anything_else_lands() {
    let flies_on = |floor: &str, material: &str, velocity: [f64; 2]| {
        let mut world = picture(
            &[&".".repeat(40), &".".repeat(40), &floor.repeat(40)].map(String::as_str).join("/"),
        );
        world.sky.gravity = 0;
        let handle = world.materials().handle(material).unwrap();
        world.edit(Edits::new().launch([0.5, 1.9], velocity, handle)).unwrap();
        Lockstep::new(&world).check(2).balls.first().map(|ball| ball.velocity.map(i64::from))
    };
    assert_eq!(flies_on("r", "sand", [4.0, 0.5]), Some([fixed(3.75), fixed(-0.25)]));
    assert_eq!(flies_on("r", "sand", [1.0, 2.0]), None);
    assert_eq!(flies_on("r", "sand", [0.4, 0.2]), None);
    assert_eq!(flies_on("s", "sand", [4.0, 0.5]), None);
    assert_eq!(flies_on("r", "water", [4.0, 0.5]), None);
}

#[test]
fn host_structs_are_laid_out_as_the_shaders_expect() {
    let flight = module_of("fly");
    assert_layout!(flight, "Star", GpuStar: point fraction mass);
    assert_layout!(flight, "Sky", GpuSky: gravity star_count unwalled stars);
    assert_layout!(module_of("tally"), "Calls", Calls: each_ball fly land draw);
    // A stored ball has what it carries in its spare bits.
    let carried = vec![("carried".into(), size_of::<GpuBall>())];
    let ball = [offsets!(GpuBall: point fraction velocity cell wait), carried].concat();
    assert_eq!(members(&flight, "Ball").0, ball);
    let ledger = members(&flight, "Ledger").0;
    assert_eq!(ledger[..2], [("count".into(), 0), ("start".into(), 4)]);
    assert_eq!(ledger.last().unwrap().1 as u64, LEDGER_HEAD);
}
