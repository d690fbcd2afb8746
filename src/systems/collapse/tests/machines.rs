//! Known answers: machines that are built from parts.

use super::*;
use crate::testing::{after, assert_rests, checked_after, count, paint, rect};

/// How far the body with the first cell of a material turns, in degrees. It must be slow enough to
/// go less than half round in ten ticks.
fn turns(lockstep: &mut Lockstep, material: &str, ticks: u64) -> f64 {
    let mut angle = degrees(body_of(&lockstep.leap(0), material));
    let mut step = || {
        let before = std::mem::replace(&mut angle, degrees(body_of(&lockstep.leap(10), material)));
        (angle - before + 540.0) % 360.0 - 180.0
    };
    (0..ticks / 10).map(|_| step()).sum()
}

fn started(world: &World) -> Lockstep {
    let mut lockstep = Lockstep::new(world);
    lockstep.check(6);
    lockstep
}

/// Four arms that reach 30 cells from (60, 50).
fn cross(material: &str) -> [(&str, Shape); 2] {
    [(material, rect(30, 48, 61, 5)), (material, rect(58, 20, 5, 61))]
}

#[test]
fn a_pendulum_four_times_as_long_takes_twice_as_long() {
    let period = |length: i32| {
        let (rod, bob) = (rect(49, 8, 3, length + 2), Shape::circle((50, 10 + length), 5));
        let mut lockstep = started(&built(
            [100, 150],
            &[("wood", rod), ("lead", bob), ("pivot", rect(50, 10, 1, 1))],
        ));
        shove(&mut lockstep, (50, 10 + length), [0.3, 0.0]);
        let angles = Vec::from_iter((0..225).map(|_| degrees(body_of(&lockstep.leap(2), "lead"))));
        2.0 * angles.windows(2).position(|pair| pair[0] > 0.0 && pair[1] <= 0.0).unwrap() as f64
            + 3.0
    };
    let [short, long] = [30, 120].map(period);
    let of_theory = std::f64::consts::TAU * (120.0_f64 * 32.0).sqrt();
    assert!(
        (long / short / 2.0 - 1.0).abs() < 0.1 && (long / of_theory - 1.0).abs() < 0.1,
        "{short} {long}"
    );
}

#[test]
fn a_lever_balances_a_weight_against_twice_that_at_half_the_arm() {
    let tilt = |arm: i32| {
        let lever = [("wood", rect(20, 50, 200, 8)), ("pivot", rect(118, 52, 4, 4))];
        let weights = [("stone", rect(195, 39, 10, 10)), ("stone", rect(110 - arm, 39, 20, 10))];
        let end = checked_after(&built([240, 80], &[lever, weights].concat()), 500);
        degrees(body_of(&end, "wood"))
    };
    let tilts = [34, 40, 46].map(tilt);
    assert!(tilts[0] > 8.0 && tilts[1].abs() < 1.0 && tilts[2] < -8.0, "{tilts:?}");
}

#[test]
fn a_stream_turns_a_water_wheel_from_above_or_below_and_a_pool_does_not() {
    let turned_by = |water: &[(&str, Shape)]| {
        let wheel = [water, &cross("wood"), &[("pivot", Shape::circle((60, 50), 1))]].concat();
        turns(&mut started(&built([130, 86], &wheel)), "wood", 450)
    };
    let drain = ("drain", rect(0, 85, 130, 1));
    let overshot = [("spout", rect(72, 2, 16, 4)), ("spout", rect(33, 2, 16, 4))]
        .map(|it| turned_by(&[it, drain]));
    // The current carries the one paddle that it reaches out of the water.
    let undershot = turned_by(&[
        ("water", rect(0, 66, 130, 20)),
        ("spout", rect(0, 40, 24, 1)),
        ("drain", rect(126, 60, 4, 14)),
    ]);
    assert!(
        overshot[0] > 360.0 && overshot[1] < -360.0 && undershot < -45.0,
        "{overshot:?} {undershot}"
    );
    assert!(turned_by(&[("water", rect(0, 62, 130, 24))]).abs() < 5.0);
}

#[test]
fn a_fan_turns_a_windmill() {
    let mill = [("pivot", Shape::circle((60, 50), 1)), ("right_fan", rect(6, 16, 4, 30))];
    let turned =
        turns(&mut started(&built([160, 110], &[cross("wood"), mill].concat())), "wood", 900);
    assert!(turned > 360.0, "{turned}");
}

#[test]
fn a_motor_turns_while_its_switch_is_closed_and_stalls_against_a_wall() {
    for (motor, sense) in [("motor", 1.0), ("reverse_motor", -1.0)] {
        let circuit = [
            ("rock", rect(0, 0, 4, 100)),
            ("battery", rect(4, 2, 4, 4)),
            ("switch", rect(8, 2, 2, 4)),
        ];
        let near = [
            ("wire", rect(10, 2, 12, 4)),
            ("wire", rect(18, 6, 4, 8)),
            (motor, Shape::circle((61, 50), 1)),
        ];
        let world = built([120, 100], &[&cross("wood")[..], &circuit, &near].concat());
        let mut lockstep = started(&world);
        assert!(turns(&mut lockstep, "wood", 30).abs() < 8.0);
        paint(&mut lockstep, "closed_switch", rect(8, 2, 2, 4));
        let turned = sense * turns(&mut lockstep, "wood", 400);
        assert!((380.0..405.0).contains(&turned), "{turned}");

        // It is put between two arms.
        while (degrees(body_of(&lockstep.leap(1), "wood")) + 360.0) % 90.0 > 2.0 {}
        paint(&mut lockstep, "wall", rect(76, 66, 8, 34));
        let stalled = lockstep.leap(200);
        assert!(turns(&mut lockstep, "wood", 100).abs() < 1.0);
        assert!(["wood", motor].iter().all(|it| count(&stalled, it) == count(&world, it)));
        assert_rests(&lockstep.leap(0));

        paint(&mut lockstep, "switch", rect(8, 2, 2, 4));
        paint(&mut lockstep, "empty", rect(76, 66, 8, 34));
        assert!(turns(&mut lockstep, "wood", 60).abs() < 15.0);
    }
}

#[test]
fn a_cart_on_two_driven_wheels_climbs_a_slope_of_1_in_5() {
    let mut world =
        scene([340, 120], |x, y| if 5 * (110 - y) <= (x - 110).max(0) { "rock" } else { "empty" });
    paint_over(&mut world, "wood", rect(15, 58, 80, 23));
    paint_over(&mut world, "battery", rect(45, 55, 20, 3));
    // The second motor is off its wheel's centre.
    for (wheel, hub) in [((30, 96), (30, 96)), ((80, 96), (81, 95))] {
        paint_over(&mut world, "wood", Shape::circle(wheel, 12));
        paint_over(&mut world, "motor", Shape::circle(hub, 3));
    }
    let end = checked_after(&world, 1100);
    let frame = body_of(&end, "battery");
    assert!(frame.centre[0] > 240.0 && (degrees(frame) + 11.3).abs() < 4.0, "{frame:?}");
    assert_eq!(end.counts(), world.counts());
}

#[test]
fn a_piston_opens_and_shuts_a_watertight_door() {
    let world = built(
        [120, 110],
        &[
            ("wall", rect(50, 0, 24, 84)),
            ("empty", rect(58, 10, 8, 74)),
            ("piston", rect(58, 60, 8, 50)),
            ("wire", rect(50, 55, 2, 4)),
            ("water", rect(0, 70, 50, 40)),
            ("water", rect(50, 84, 8, 26)),
        ],
    );
    let beyond = |world: &World| cells_of(world, "water").iter().filter(|at| at.0 > 65).count();
    let mut lockstep = started(&world);
    assert_eq!(beyond(&lockstep.leap(100)), 0);
    paint(&mut lockstep, "battery", rect(50, 53, 2, 2));
    let open = lockstep.leap(260);
    assert!(extent(&open, "piston")[1] == (10..=59) && beyond(&open) > 300);
    paint(&mut lockstep, "wall", rect(50, 53, 2, 2));
    assert_eq!(extent(&lockstep.leap(400), "piston"), [58..=65, 60..=109]);

    paint(&mut lockstep, "drain", rect(66, 109, 54, 1));
    paint(&mut lockstep, "water", rect(0, 60, 50, 20));
    let kept = |world: &World| count(world, "water") as usize - beyond(world);
    let before = kept(&lockstep.leap(0));
    assert_eq!(kept(&after(&lockstep.leap(50), 1500)), before);
}

#[test]
fn steam_in_a_cylinder_lifts_a_weight() {
    let top_with = |base| {
        let cylinder = [
            ("wall", rect(26, 10, 38, 150)),
            ("empty", rect(30, 0, 30, 156)),
            (base, rect(30, 156, 30, 4)),
        ];
        let charge = [
            ("wall", rect(30, 132, 4, 2)),
            ("wall", rect(56, 132, 4, 2)),
            ("water", rect(30, 140, 30, 16)),
        ];
        let world = built(
            [90, 160],
            &[&cylinder[..], &charge, &[("stone", rect(31, 111, 28, 20))]].concat(),
        );
        let mut world = Lockstep::new(&world).leap(100);
        let tops = (0..30).map(|_| {
            world = after(&world, 30);
            *extent(&world, "stone")[1].start()
        });
        tops.min().unwrap()
    };
    let tops = ["wall", "heater"].map(top_with);
    assert!(tops[0] == 112 && tops[1] < 90, "{tops:?}");
}
