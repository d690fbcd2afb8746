//! Siphons, valves and pumps.

use crate::testing::{
    Lockstep, after, assert_rests, cells_of, checked_after, drawn, erase, fill, rect, surface,
    unevenness,
};
use crate::{Materials, World};

/// A full pipe goes from row 50 of a tank over its rim, and down to row 70 outside.
fn siphon(bore: i32) -> World {
    let legs = [40..40 + bore, 70..70 + bore];
    let is_inside = |x, y| {
        let in_leg = legs[0].contains(&x) && y < 50 || legs[1].contains(&x) && y < 70;
        y >= 3 && in_leg || (40..70).contains(&x) && (3..3 + bore).contains(&y)
    };
    let is_mouth = |x, y| legs[0].contains(&x) && y >= 50 || legs[1].contains(&x) && y >= 70;
    drawn([140, 130], |x, y| {
        let is_beside = (0..9).any(|n| is_inside(x + n % 3 - 1, y + n / 3 - 1));
        match (x, y) {
            _ if is_inside(x, y) => "water",
            _ if is_beside && !is_mouth(x, y) && y != 50 && y != 70
                || x > 62 && y == 50 && is_beside =>
            {
                "wall"
            }
            (60, 20..=60) | (..60, 60) => "wall",
            (..60, 25..60) => "water",
            _ => "empty",
        }
    })
}

fn tank_level(world: &World) -> i32 {
    cells_of(world, "water").into_iter().find(|at| at.0 < 30).unwrap().1
}

#[test]
fn a_siphon_drains_its_tank_down_to_its_intake() {
    for bore in [2, 3, 11] {
        let end = checked_after(&siphon(bore), 2500);
        // What was in its upper leg falls back.
        assert!((36..=53).contains(&tank_level(&end)), "{bore}: {}", tank_level(&end));
        assert!(cells_of(&end, "water").iter().filter(|at| at.1 > 70).count() > 24 * 45, "{bore}");
        assert!(cells_of(&end, "water").iter().all(|at| at.1 > 20 || at.1 == 2 + bore), "{bore}");
        assert_rests(&end);
    }
}

#[test]
fn a_siphon_stops_if_air_gets_in_and_an_older_table_has_none() {
    let mut holed = Lockstep::new(&siphon(3)).leap(20);
    erase(&mut holed, rect(55, 2, 2, 1));
    let mut old = siphon(3);
    old.remap(&Materials::from_toml("[material.water]\nsiphons = false", "").unwrap()).unwrap();
    for world in [holed, old] {
        assert!(tank_level(&checked_after(&world, 600)) < 29);
    }
}

#[test]
fn a_sealed_tank_drains_through_a_hole_in_its_side() {
    let world = drawn([80, 70], |x, y| match (x, y) {
        (30, 36..40) => "empty",
        (..=30, 9 | 40) | (30, 9..40) => "wall",
        (..30, 10..40) => "water",
        _ => "empty",
    });
    assert!(tank_level(&checked_after(&world, 900)) >= 38);
}

#[test]
fn pressure_passes_an_open_valve_and_no_shut_one() {
    for is_open in [true, false] {
        let world = drawn([60, 70], |x, y| match (x, y) {
            (28..33, 64..) => "valve",
            (28..33, 63) if is_open => "battery",
            (20..40, ..64) => "wall",
            (..20, 10..) | (..28, 64..) => "water",
            _ => "empty",
        });
        let end = checked_after(&world, 700);
        let beyond = cells_of(&end, "water").iter().filter(|at| at.0 > 32).count();
        assert_eq!(beyond > 0 && unevenness(surface(&end, "water")) <= 1, is_open);
        assert_eq!(beyond == 0, !is_open);
    }
}

#[test]
fn a_pump_pushes_round_corners() {
    // The pipe goes right, up, and left into a tank on a shelf.
    let mut world = drawn([100, 80], |x, y| match (x, y) {
        (40..44, 74..) => "right_pump",
        (41, 73) => "battery",
        (40..80, 74..) | (74..80, 20..) | (60..80, 20..26) | (45..60, 10..60) => "empty",
        (..40, 50..) => "water",
        (40.., _) => "wall",
        _ => "empty",
    });
    let lifted = |world: &World| {
        cells_of(world, "water").iter().filter(|at| at.0 > 44 && at.0 < 60 && at.1 < 60).count()
    };
    assert!(lifted(&checked_after(&world, 700)) > 150);
    erase(&mut world, rect(41, 73, 1, 1));
    fill(&mut world, "wall", rect(41, 73, 1, 1));
    assert_eq!(lifted(&after(&world, 200)), 0);
}
