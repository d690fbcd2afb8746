//! Known answers: what topples, rolls, slides and stays.

use super::*;
use crate::testing::{after, assert_rests, checked_after};

#[test]
fn a_post_with_a_slanted_foot_ends_lying_down() {
    let world = scene([160, 110], |x, y| match (x, y) {
        (20..30, 10..) if y < 110 - (x - 21).max(0) => "wood",
        _ => "empty",
    });
    let end = checked_after(&world, 500);
    let [columns, rows] = extent(&end, "wood");
    assert_eq!((columns.count(), rows), (100, 100..=109));
    assert_eq!(end.counts(), world.counts());
    assert_rests(&end);
}

#[test]
fn a_plank_tips_off_a_ledge_only_if_most_of_it_is_over() {
    let end_with = |over: i32| {
        let world = scene([200, 120], |x, y| match (x - over, y) {
            (20..80, 35..39) => "wood",
            _ if x < 80 && y >= 40 => "wall",
            _ => "empty",
        });
        checked_after(&world, 600)
    };
    assert_eq!(extent(&end_with(20), "wood"), [40..=99, 36..=39]);
    let [columns, rows] = extent(&end_with(40), "wood");
    assert!(*columns.start() >= 80 && *rows.end() >= 118, "{columns:?} {rows:?}");
}

#[test]
fn ten_dominoes_all_fall_when_the_first_does() {
    for pitch in [25, 31] {
        let world = scene([380, 50], |x, y| match (x - 20, y) {
            (along @ 0.., 10..) if along % pitch < 6 && along / pitch < 10 => "wood",
            _ => "empty",
        });
        let mut lockstep = Lockstep::new(&world);
        assert!(all_sleep(&lockstep.leap(60)));
        shove(&mut lockstep, (22, 12), [0.15, 0.0]);
        let end = after(&lockstep.leap(200), 1000);
        let angles = Vec::from_iter(end.bodies.iter().map(|body| degrees(body.state.into())));
        assert!(angles.len() == 10 && angles.iter().all(|&angle| angle > 65.0), "{angles:?}");
        assert!(all_sleep(&end));
    }
}

#[test]
fn a_wheel_rolls_down_a_slope_without_slipping() {
    let world = scene([400, 190], |x, y| match () {
        () if 3 * (y - 45) > x => "wall",
        () if is_in_disc((x, y), (30.5, 37.5), 30.0) => "wood",
        () => "empty",
    });
    let wheel = body_of(&checked_after(&world, 280), "wood");
    let speed = wheel.velocity[0].hypot(wheel.velocity[1]);
    let of_perfect_disc = (4.0 / 3.0 / 32.0 * (wheel.centre[1] - 38.0)).sqrt();
    assert!(wheel.centre[0] > 150.0 && speed >= 0.75 * of_perfect_disc, "{wheel:?}");
    assert!((wheel.spin * 15.0 / speed - 1.0).abs() < 0.1, "{wheel:?}");
}

#[test]
fn a_block_stays_on_a_gentle_slope_and_slides_on_a_steep_one() {
    let slid = |rise: f64| {
        let world = scene([200, 220], |x, y| match (x, f64::from(y - 40) - rise * f64::from(x)) {
            (_, 0.0..) => "wall",
            (20..50, -10.0..-2.0) => "wood",
            _ => "empty",
        });
        let mut lockstep = Lockstep::new(&world);
        let start = body_of(&lockstep.leap(1), "wood");
        let end = body_of(&lockstep.leap(150), "wood");
        assert!(degrees(end).abs() < 15.0, "it tumbles: {end:?}");
        (end.centre[0] - start.centre[0], end.is_asleep)
    };
    for gentle in [0.1, 0.25, 1.0 / 3.0].map(slid) {
        assert!(gentle.0 < 2.0 && gentle.1, "{gentle:?}");
    }
    assert!(slid(1.0).0 > 40.0, "{:?}", slid(1.0));
}

#[test]
fn a_plank_on_a_wedge_tips_toward_the_heavier_load() {
    for (left, right, sense) in [("steel", "stone", -1.0), ("stone", "steel", 1.0)] {
        let world = scene([161, 70], |x, y| match (x, y) {
            (20..141, 45..=48) => "wood",
            (25..35, 34..=43) => left,
            (126..136, 34..=43) => right,
            (_, 50..) if (x - 80).abs() <= y - 50 => "wall",
            _ => "empty",
        });
        let plank = body_of(&Lockstep::new(&world).leap(110), "wood");
        assert!(degrees(plank) * sense > 12.0, "{plank:?}");
    }
    // Sand is a load too.
    let world = scene([161, 70], |x, y| match (x, y) {
        (20..141, 45..=48) | (20 | 40 | 120 | 140, 35..45) => "wood",
        (121..140, 38..45) => "sand",
        (_, 50..) if (x - 80).abs() <= y - 50 => "wall",
        _ => "empty",
    });
    assert!(degrees(body_of(&Lockstep::new(&world).leap(150), "wood")) > 12.0);
}

#[test]
fn what_is_drawn_on_the_floor_never_moves_by_a_cell() {
    let world = scene([420, 220], |x, y| match (x, y) {
        (0..30, 200..) | (50..52, 120..) | (70..71, 190..) => "stone",
        (90..190, 170..174) | (94..98 | 182..186, 174..) => "wood",
        (210..250, 10..) | (270..280, 100..) | (280..290, 100..110) => "brick",
        (310..420, 217..) | (412..420, 150..) => "steel",
        _ => "empty",
    });
    let mut lockstep = Lockstep::new(&world);
    // Each push wakes them all, and is far too weak to move any.
    for round in 0..8 {
        let now = lockstep.leap(if round < 2 { 50 } else { 20 });
        assert!(now.cells == world.cells && (round >= 2 || all_sleep(&now)), "{round}");
        for (_, at) in now.bodies.iter().filter_map(|body| body.cells().next()) {
            shove(&mut lockstep, at.into(), [0.0, 0.0001]);
        }
    }
    assert_rests(&lockstep.leap(0));
}

#[test]
fn forty_boxes_in_a_heap_all_come_to_rest() {
    for (bowl, materials) in [(0, ["wood"; 3]), (2, ["wood", "steel", "stone"])] {
        let world = scene([200, 200], |x, y| {
            let has = |n: &i32| {
                let (left, top) = (10 + n % 8 * 22 + n / 8 * 3, 5 + n / 8 * 24);
                (0..6 + n * 7 % 13).contains(&(x - left))
                    && (0..4 + n * 5 % 16).contains(&(y - top))
            };
            let ground = if y > 198 - (x - 100).abs() * bowl / 4 { "wall" } else { "empty" };
            (0..40).find(has).map_or(ground, |n| materials[n as usize % 3])
        });
        let end = checked_after(&world, 2000);
        assert!(end.bodies.len() == 40 && all_sleep(&end) && end.counts() == world.counts());
        assert!(*extent(&end, "wood")[1].start() > 100);
        assert_rests(&end);
    }
}

#[test]
fn a_body_wakes_when_its_ground_goes_or_something_hits_it() {
    let world = scene([100, 120], |x, y| match (x, y) {
        (20..40, 49..=58) | (60..64, 90..) => "wood",
        (10..50, 60) => "wall",
        _ => "empty",
    });
    let mut lockstep = Lockstep::new(&world);
    assert!(all_sleep(&lockstep.leap(150)));
    edit(&mut lockstep, Edits::new().erase(crate::testing::rect(0, 60, 100, 1)));
    assert_eq!(lockstep.leap(120).material_at(30, 119), Some("wood"));
    shove(&mut lockstep, (30, 115), [2.0, 0.0]);
    assert_eq!(lockstep.leap(150).material_at(61, 92), None);
}

#[test]
fn after_a_hundred_turns_a_disc_has_its_cells_and_its_shape() {
    let world = scene([60, 16_000], |x, y| match () {
        () if is_in_disc((x, y), (30.0, 20.0), 15.0) => ["wood", "wax"][usize::from(x > y + 8)],
        () => "empty",
    });
    let own_cells = |world: &World| {
        Vec::from_iter(world.bodies[0].cells().map(|(own, at)| (own, world.cell(at.into()))))
    };
    let mut world = after(&world, 1);
    let start = own_cells(&world);
    let twist = 0.7 * body_of(&world, "wood").mass;
    world.edit(Edits::new().push((30, 13), [twist, 0.0]).push((30, 27), [-twist, 0.0])).unwrap();
    let end = after(&world, 3000);
    assert!(body_of(&end, "wood").spin * 3000.0 > 100.0 * std::f64::consts::TAU);
    assert!(end.bodies.len() == 1 && own_cells(&end) == start && end.counts() == world.counts());
}
