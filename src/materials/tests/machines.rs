//! Clocks, sensors, and the parts that they drive.

use super::circuits::paint;
use super::{assert_rests, drawn, set_celsius};
use crate::testing::{Lockstep, cells_of, count, fill, is_conserved, later, rect};
use crate::world::MAX_SIDE;
use crate::{Materials, Shape, World};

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
            // The heater is far hotter than the pot, which overshoots by 4 to 8 degrees, depending on the seed.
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
fn a_valve_holds_until_it_has_power_and_then_passes_bodies_whole_with_their_heat() {
    let mut world = drawn([12, 120], |x, y| match (x, y) {
        (0 | 6, _) => "wall",
        (_, 20..70) => "valve",
        (..6, 12..20) => "sand",
        (7.., 70..76) => "bubble",
        _ => "empty",
    });
    set_celsius(&mut world, rect(1, 12, 5, 8), 500.0);
    let mut lockstep = Lockstep::new(&world);
    assert!(lockstep.leap(8).cells == world.cells);
    paint(&mut lockstep, "battery", Shape::cell((6, 40)));
    let end = lockstep.check(12);
    let rows = |it| cells_of(&end, it).iter().map(|at| at.1).collect::<Vec<_>>();
    let block = |rows: std::ops::Range<i32>| rows.flat_map(|y| [y; 5]).collect::<Vec<_>>();
    assert_eq!([rows("sand"), rows("bubble")], [block(75..83), block(7..13)]);
    assert!(end.temperatures()["sand"].min > 300.0);
}

#[test]
fn two_tanks_level_through_an_open_valve_and_then_sleep() {
    let world = drawn([100, 30], |x, y| match (x, y) {
        (20, 0) => "battery",
        (20..80, _) => "open_valve",
        (..20, 10..) => "water",
        _ => "empty",
    });
    let end = later(&Lockstep::new(&world).leap(200), 1500);
    let right = cells_of(&end, "water").iter().filter(|at| at.0 >= 80).count();
    assert!((170..=210).contains(&right) && is_conserved(&world, &end), "{right}");
    assert_rests(&end);
}

#[test]
fn a_pump_drives_water_up_a_pipe_until_that_is_full() {
    let world = drawn([40, 200], |x, y| match (x, y) {
        (19, 190) => "battery",
        (20..22, 190..198) => "pump",
        (19 | 22, ..190) => "glass",
        (_, 175..) if !(20..22).contains(&x) || y > 190 => "water",
        _ => "empty",
    });
    let mut lockstep = Lockstep::new(&world);
    let in_pipe = |world: &World| (0..190).filter(|&y| !world.is_free((20, y))).count();
    assert!((40..=100).contains(&in_pipe(&lockstep.check(100))));
    let end = lockstep.leap(800);
    assert!(in_pipe(&end) == 190 && count(&end, "water") == count(&world, "water"));
    assert_rests(&end);
}

#[test]
fn a_sideways_pump_fills_a_row() {
    for (pump, is_mirrored) in [("right_pump", false), ("left_pump", true)] {
        let world = drawn([200, 12], |x, y| match (if is_mirrored { 199 - x } else { x }, y) {
            (30, 10) => "battery",
            (30..33, 11) => pump,
            (..30, _) => "water",
            (_, ..11) => "glass",
            _ => "empty",
        });
        let end = Lockstep::new(&world).leap(1200);
        assert!((0..200).all(|x| !end.is_free((x, 11))), "{pump}");
    }
}

#[test]
fn a_grain_that_lights_up_in_a_sleeping_world_passes_a_sieve_for_lit_ones() {
    let table = "[material.dust]\ncolor = '#123'\nkind = 'powder'\npowered = 'lit_dust'
        [material.lit_dust]\ncolor = '#f23'\nkind = 'powder'\nunpowered = 'dust'
        [material.sieve]\ncolor = '#456'\npasses = { material = 'lit_dust' }";
    let scene = "#: @ = dust\n#: = = sieve\n#: $ = clock\n#: - = wire\n#: > = live_gate_input\n\
        #: ! = inverter\n$>!-@0\n0000=0\n0000.0";
    let world = World::from_text(scene, &Materials::from_toml(table, "").unwrap()).unwrap();
    assert_eq!(cells_of(&Lockstep::new(&world).check(70), "dust"), [(4, 2)]);
}

#[test]
fn a_pump_and_the_liquid_that_it_pushes_may_be_as_long_as_the_world() {
    const SIDE: i32 = MAX_SIDE as i32;
    for (is_upward, pump_length) in [(false, 1), (false, SIDE - 3), (true, 1), (true, SIDE - 3)] {
        let pump = if is_upward { "running_pump" } else { "running_right_pump" };
        let world = drawn(if is_upward { [2, SIDE] } else { [SIDE, 2] }, |x, y| {
            match if is_upward { (SIDE - 1 - y, x) } else { (x, y) } {
                (1, 0) => "battery",
                (_, 0) => "wall",
                (along, _) if (1..=pump_length).contains(&along) => pump,
                (along, _) if along < SIDE - 2 => "water",
                _ => "empty",
            }
        });
        let intake = if is_upward { (1, SIDE - 1) } else { (0, 1) };
        assert!(Lockstep::new(&world).check(2).is_free(intake), "{pump} of {pump_length}");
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
