//! Clocks, sensors, and the parts that they drive.

use crate::testing::{Lockstep, assert_rests, count, drawn, fill, later, paint, set_celsius};
use crate::{Shape, World};

fn row(names: &'static [&'static str]) -> World {
    drawn([names.len() as i32, 1], |x, _| names[x as usize])
}

#[test]
fn a_clock_is_on_for_60_ticks_and_off_for_60() {
    let mut lockstep = Lockstep::new(&row(&["clock", "wire", "green_lamp"]));
    let lit = [1, 59, 1, 59, 1].map(|ticks| count(&lockstep.leap(ticks), "lit_green_lamp"));
    assert_eq!(lit, [1, 1, 0, 0, 1]);
}

#[test]
fn sensors_tell_what_touches_them() {
    let cases = [("sand", [1, 0]), ("oil", [1, 1]), ("gas", [0, 0]), ("rock", [0, 0])];
    for (material, wanted) in cases {
        let mut lockstep =
            Lockstep::new(&row(&["lamp", "touch_sensor", "empty", "liquid_sensor", "blue_lamp"]));
        lockstep.leap(20);
        paint(&mut lockstep, material, Shape::cell((2, 0)));
        let end = lockstep.check(1);
        assert_eq!(["lit_lamp", "lit_blue_lamp"].map(|it| count(&end, it)), wanted, "{material}");
    }
    for (celsius, wanted) in [(60.0, [0, 1]), (60.1, [1, 0])] {
        let mut world = row(&["lamp", "heat_sensor", "rock", "thermostat", "blue_lamp"]);
        set_celsius(&mut world, Shape::cell((2, 0)), celsius);
        let end = Lockstep::new(&world).check(20);
        assert_eq!(["lit_lamp", "lit_blue_lamp"].map(|it| count(&end, it)), wanted, "{celsius}");
        assert_rests(&end);
    }
}

#[test]
fn a_thermostat_holds_a_pot_near_its_setting() {
    for (setting, sensor, part) in [
        (60.0, "thermostat", "electric_heater"),
        (40.0, "thermostat", "electric_heater"),
        (8.0, "heat_sensor", "electric_cooler"),
    ] {
        let part_row = if part == "electric_heater" { 21 } else { 8 };
        let mut world = drawn([24, 22], |x, y| match (x, y) {
            (1, 14) => sensor,
            (1..=3, _) if y == part_row => part,
            (0, 8..) => "wire",
            (1 | 23, _) | (_, 21) => "glass",
            (2.., 4..) => "water",
            _ => "empty",
        });
        set_celsius(&mut world, Shape::cell((1, 14)), setting);
        world = later(&Lockstep::new(&world).leap(300), 6000);
        let (mut states, mut total) = (std::collections::BTreeSet::new(), 0.0);
        for _ in 0..400 {
            world = later(&world, 10);
            let mean = world.temperatures()["water"].mean;
            // The heater is far hotter than the pot, which overshoots by 4 to 8 degrees, depending
            // on the seed.
            assert!((mean - setting).abs() < 10.0, "{mean} for {setting}");
            total += mean;
            states.insert(count(&world, part));
        }
        assert_eq!(states.len(), 2);
        assert!(
            (total / 400.0 - setting).abs() < 3.0,
            "{} on average for {setting}",
            total / 400.0
        );
        Lockstep::new(&world).leap(300);
    }
}

#[test]
fn spouts_drains_and_detonators_wait_for_power() {
    let cases: [(&[&str], &str, [u64; 2]); 3] = [
        (&["empty", "electric_spout", "empty"], "water", [0, 1]),
        (&["empty", "electric_drain", "sand"], "sand", [1, 0]),
        (&["empty", "detonator", "tnt"], "tnt", [1, 0]),
    ];
    for (names, watched, wanted) in cases {
        let mut world = drawn([4, 1], |x, _| if x == 0 { "wall" } else { names[x as usize - 1] });
        fill(&mut world, "glass", Shape::cell((1, 0)));
        let mut lockstep = Lockstep::new(&world);
        let before = count(&lockstep.leap(40), watched);
        paint(&mut lockstep, "battery", Shape::cell((1, 0)));
        assert_eq!([before, count(&lockstep.check(40), watched)], wanted, "{watched}");
    }
}

#[test]
fn a_heat_sensor_feels_nothing_of_what_conducts_no_heat() {
    // The sensor is at the corner of a tile, and has its mount on each side in turn.
    for (mount, is_felt) in
        [("wall", false), ("insulator", false), ("heater", true), ("empty", true)]
    {
        for (side, lamp) in [((63, 32), 65), ((64, 31), 65), ((64, 33), 65), ((65, 32), 63)] {
            let mut world = drawn([70, 40], |x, y| match (x, y) {
                (64, 32) => "heat_sensor",
                at if at == side => mount,
                at if at == (lamp, 32) => "lamp",
                _ => "cooler",
            });
            set_celsius(&mut world, Shape::cell((64, 32)), 5.0);
            set_celsius(&mut world, Shape::cell((lamp, 32)), -100.0);
            let end = Lockstep::new(&world).check(3);
            assert_eq!(count(&end, "lit_lamp") == 1, is_felt, "{mount} at {side:?}");
        }
    }
}
