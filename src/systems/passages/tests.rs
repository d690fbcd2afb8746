//! Valves, pumps and sieves.

use crate::testing::{
    Lockstep, assert_rests, cells_of, count, drawn, is_conserved, later, paint, rect, set_celsius,
};
use crate::world::MAX_SIDE;
use crate::{Materials, Shape, World};

#[test]
fn a_valve_is_shut_until_it_has_power_and_then_passes_slabs_whole_with_their_heat() {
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
