//! Which solids are held, and which cells make which body.

use super::*;
use crate::Materials;
use crate::testing::{after, assert_rests, count, paint, picture, rect, set_celsius};

fn assert_becomes(before: &str, after: &str) {
    let end = Lockstep::new(&collapsing(picture(before))).check(40);
    assert_eq!(end.to_text(), picture(after).to_text(), "from {before}");
}

/// Whether every cell of `later` is that of `earlier` so many rows up, shade and temperature too.
fn has_dropped(earlier: &World, later: &World, rows: i32) -> bool {
    let mut points = later.size.rect().points().filter(|&(_, y)| y >= rows);
    earlier.counts() == later.counts()
        && points.all(|(x, y)| later.particle((x, y)) == earlier.particle((x, y - rows)))
}

#[test]
fn it_is_off_unless_asked_for() {
    let world = picture("33/../..");
    assert_eq!(Lockstep::new(&world).check(40).to_text(), world.to_text());
    assert_becomes("33/../..", "../../33");
}

#[test]
fn an_anchor_holds_along_an_edge_and_not_at_a_corner() {
    for anchor in ["r", "0", "c", "2"] {
        let held = format!("{anchor}33..3/.....{anchor}/.3{anchor}.../......");
        assert_becomes(&held, &held);
    }
    assert_becomes("r../.3./.../...", "r../.../.../.3.");
    assert_becomes("r/3/./.", "r/3/./.");
    // The sides and the top of the world hold nothing.
    assert_becomes("333/.../...", ".../.../333");
}

#[test]
fn a_material_can_be_anchored_and_an_old_table_has_its_anchors() {
    let toml = "[material.cloud]\nsymbol = '@'\ncolor = '#fff'\nanchored = true\n[material.rock]\nanchored = false";
    let own = Materials::from_toml(toml, "").unwrap();
    let old = Materials::of_first_release("", "").unwrap();
    for (materials, before, after) in
        [(own, "@3.r\n....\n", "@3..\n...r\n"), (old, "r3.0.m\n......\n", "r3.0..\n.....m\n")]
    {
        let world = collapsing(World::from_text(before, &materials).unwrap());
        assert_eq!(Lockstep::new(&world).check(20).to_text(), after);
    }
}

#[test]
fn one_cell_holds_a_long_beam_and_all_of_it_falls_when_that_is_cut() {
    let world = scene([3100, 70], |x, y| match (x, y) {
        (49, 30) => "rock",
        (50, 30) | (51..3051, 30..33) => "wood",
        (100..3000, 27..30) if (x / 40) % 2 == 0 && (y - 26) > (x % 40 - 20).abs() - 16 => "sand",
        _ => "empty",
    });
    let mut lockstep = Lockstep::new(&world);
    assert_eq!(cells_of(&lockstep.leap(20), "wood"), cells_of(&world, "wood"));
    paint(&mut lockstep, "empty", rect(49, 30, 2, 1));
    let cut = lockstep.leap(0);
    assert!(has_dropped(&cut, &lockstep.leap(80), 37));
}

#[test]
fn a_body_as_large_as_many_tiles_falls_with_its_heat() {
    let mut world = scene([400, 400], |x, y| match (x, y) {
        (10..390, 5..300) if x > 40 || y % 50 < 45 => "insulator",
        _ => "empty",
    });
    set_celsius(&mut world, rect(100, 280, 50, 20), 700.0);
    assert!(has_dropped(&world, &Lockstep::new(&world).leap(100), 100));
}

#[test]
fn a_body_welds_to_nothing_that_it_touches() {
    let world = scene([60, 100], |x, y| match (x, y) {
        (10..20, 5..15) => "wood",
        (10..20, 20..25) => "steel",
        (20, 30..60) | (0..21, 70) => "wall",
        _ => "empty",
    });
    let mut lockstep = Lockstep::new(&world);
    let stacked = lockstep.leap(200);
    assert_eq!(["wood", "steel"].map(|it| *extent(&stacked, it)[1].end()), [64, 69]);
    assert_eq!(stacked.bodies.len(), 2);
    paint(&mut lockstep, "empty", rect(0, 70, 21, 1));
    assert_eq!(*extent(&lockstep.leap(100), "steel")[1].end(), 99);
}

#[test]
fn a_shelf_that_is_cut_loose_does_not_join_what_lies_on_it() {
    let world = scene([60, 100], |x, y| match (x, y) {
        (20..30, 8..18) => "wax",
        (1..50, 20..23) => "wood",
        (0, _) => "wall",
        _ => "empty",
    });
    let mut lockstep = Lockstep::new(&world);
    assert_eq!(lockstep.leap(80).bodies.len(), 1);
    paint(&mut lockstep, "empty", rect(1, 20, 2, 3));
    assert_eq!(lockstep.check(5).bodies.len(), 2);
}

#[test]
fn a_turning_body_can_be_painted_onto_and_cut() {
    let world = scene([120, 400], |x, y| {
        if (30..90).contains(&x) && (40..48).contains(&y) { "wood" } else { "empty" }
    });
    let mut lockstep = Lockstep::new(&world);
    lockstep.leap(1);
    shove(&mut lockstep, (89, 44), [0.0, 0.3]);
    let plank = body_of(&lockstep.leap(20), "wood");
    let [x, y] = plank.centre.map(|along| along as i32);
    assert!(degrees(plank) > 20.0);

    paint(&mut lockstep, "steel", rect(x + 10, y - 10, 6, 24));
    let grown = lockstep.check(3);
    assert!(grown.bodies.len() == 1 && body_of(&grown, "steel").centre[0] > f64::from(x) + 5.0);
    paint(&mut lockstep, "empty", rect(x - 10, 0, 4, 400));
    let counts = lockstep.leap(0).counts();
    let cut = lockstep.check(30);
    let sizes = Vec::from_iter(cut.bodies.iter().map(|body| body.cells().count()));
    assert_eq!(sizes.iter().filter(|&&cells| cells > 100).count(), 2, "{sizes:?}");
    assert!(
        cut.counts() == counts
            && sizes.iter().sum::<usize>() as u64 == counts.values().sum::<u64>()
    );
}

#[test]
fn a_beam_that_is_drawn_through_a_tilted_chip_stays_level() {
    let world = scene([140, 200], |x, y| {
        if (69..72).contains(&x) && (20..23).contains(&y) { "wood" } else { "empty" }
    });
    let mut world = after(&world, 1);
    world.bodies[0].state.angle = i32::MAX / 6;
    let mut lockstep = Lockstep::new(&world);
    paint(&mut lockstep, "wood", rect(10, 21, 121, 1));
    assert_eq!(extent(&lockstep.check(20), "wood")[1].clone().count(), 3);
}

#[test]
fn the_cells_of_a_falling_body_burn_and_melt() {
    let mut world = scene([100, 300], |x, y| match (x, y) {
        (10..30, 10..16) => "paper",
        (50..80, 10..20) => "ice",
        _ => "empty",
    });
    set_celsius(&mut world, rect(10, 10, 6, 6), 500.0);
    set_celsius(&mut world, rect(63, 10, 4, 10), 90.0);
    let end = Lockstep::new(&world).check(100);
    assert!(count(&end, "paper") < 30 && count(&end, "water") > 10);
    let halves = end.bodies.iter().filter(|body| body.cells().count() > 60);
    assert!(halves.count() == 2 && *extent(&end, "ice")[1].start() > 80);
}

#[test]
fn a_town_sleeps_and_wakes_when_collapse_is_switched_on() {
    let world = crate::testing::drawn([300, 200], |x, y| match (x % 60, y) {
        (10..50, 70..73) => "steel",
        (10 | 49, 80..) => "brick",
        (10..50, 80..) if y % 20 == 0 => "wood",
        _ => "empty",
    });
    let mut lockstep = Lockstep::new(&world);
    assert!(lockstep.leap(20).cells == world.cells);
    lockstep.edit(&Edit::Switch(crate::world::Setting::Collapse, true)).unwrap();
    let end = lockstep.leap(120);
    assert_eq!(cells_of(&end, "steel")[0], (10, 77));
    assert!(cells_of(&end, "brick") == cells_of(&world, "brick"));
    assert_rests(&end);
}

#[test]
fn solids_that_there_is_no_room_for_still_fall() {
    // There are more of these than a world of this size has blocks.
    let world =
        scene([200, 200], |x, y| if x % 2 == 0 && y % 3 < 2 && y < 150 { "wood" } else { "empty" });
    let mut lockstep = Lockstep::new(&world);
    let early = lockstep.check(10);
    assert!(early.bodies.len() * 2 < count(&early, "wood") as usize);
    let end = after(&lockstep.leap(20), 600);
    assert!(end.counts() == world.counts() && *extent(&end, "wood")[1].start() >= 90);
}
