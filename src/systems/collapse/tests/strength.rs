//! Known answers: what snaps under a load or a blow, and what stands.

use super::*;
use crate::Materials;
use crate::testing::{after, assert_rests, checked_after, count, erase, paint, rect};

fn cantilever(material: &str, length: i32, thickness: i32) -> World {
    let beam = (material, rect(8, 10, length, thickness));
    built([length as u32 + 20, 90], &[("rock", rect(0, 0, 8, 90)), beam])
}

fn stands(world: &World) -> bool {
    after(world, 300).cells == world.cells
}

#[test]
fn a_short_beam_holds_and_sleeps_and_a_long_one_snaps_at_its_root() {
    let short = cantilever("wood", 40, 4);
    let end = checked_after(&short, 300);
    assert!(end.cells == short.cells && end.stress_at((13, 11)).unwrap() > 0.1);
    assert!(end.stress_at((13, 11)) > end.stress_at((30, 11)) && end.stress_at((13, 30)).is_none());
    assert_rests(&end);

    let end = checked_after(&cantilever("wood", 400, 4), 300);
    let longest = end.bodies.iter().map(|body| body.state.size.x).max().unwrap();
    assert!(longest >= 385 && end.material_at(200, 88) == Some("wood"), "{longest}");
    assert_eq!(count(&end, "wood") + count(&end, "splinters"), 1600);
}

#[test]
fn thicker_and_stronger_beams_reach_further() {
    // Each holds a tenth short of its length, and snaps a fifth past it.
    for (material, thickness, length) in
        [("brick", 4, 65), ("wood", 4, 100), ("wood", 8, 141), ("steel", 4, 220)]
    {
        let [short, long] =
            [9, 12].map(|tenths| cantilever(material, length * tenths / 10, thickness));
        assert!(stands(&short) && !stands(&long), "{material}, {thickness} thick");
    }
}

#[test]
fn powder_liquid_and_bodies_are_loads() {
    let tray =
        [("rock", rect(0, 0, 8, 120)), ("wood", rect(8, 60, 60, 4)), ("wood", rect(66, 30, 2, 30))];
    assert!(stands(&built([100, 120], &tray)));
    for load in [
        ("sand", rect(8, 35, 58, 25)),
        ("water", rect(8, 35, 58, 25)),
        ("lead", rect(44, 45, 14, 14)),
    ] {
        let end = checked_after(&built([100, 120], &[&tray[..], &[load]].concat()), 300);
        assert!(*extent(&end, "wood")[1].end() > 80, "{} is no load", load.0);
    }
    // Under water, the water over it is none.
    let pool = [&[("water", rect(0, 0, 100, 120))], &tray[..]].concat();
    assert!(stands(&built([100, 120], &pool)));
}

#[test]
fn a_bridge_and_a_loose_plank_hold_a_crate_and_give_way_under_lead() {
    for (deck, load) in [rect(20, 50, 160, 4), rect(10, 45, 180, 4)]
        .iter()
        .flat_map(|deck| [(deck, "wax"), (deck, "lead")])
    {
        let banks = [("rock", rect(0, 50, 20, 60)), ("rock", rect(180, 50, 20, 60))];
        let world = built(
            [200, 110],
            &[&banks[..], &[("wood", *deck), (load, rect(88, 20, 24, 24))]].concat(),
        );
        let end = checked_after(&world, 500);
        assert_eq!(*extent(&end, load)[1].end() > 90, load == "lead", "{load} on {deck:?}");
    }
}

#[test]
fn a_tower_stands_on_two_legs_and_falls_over_when_one_is_blown_away() {
    let world = scene([330, 190], |x, y| match (x - 200, y) {
        (_, 180..) => "wall",
        (0..4 | 46..50, 20..) => "concrete",
        (0..50, 20..150) if (y - 20) % 16 < 4 => "concrete",
        (-12..0, 160..) => "tnt",
        _ => "empty",
    });
    assert!(stands(&world));
    let mut lockstep = Lockstep::new(&after(&world, 200));
    paint(&mut lockstep, "spark", rect(186, 177, 3, 3));
    let end = after(&lockstep.leap(200), 600);
    let tower = end.bodies.iter().max_by_key(|body| body.state.mass()).unwrap();
    assert!(degrees(tower.state.into()) < -45.0, "{:?}", tower.state);
}

#[test]
fn a_tree_falls_toward_its_notch() {
    for (side, notch) in [(-1.0, 143), (1.0, 147)] {
        let tree = [
            ("rock", rect(0, 130, 300, 10)),
            ("wood", rect(145, 30, 10, 100)),
            ("leaves", Shape::circle((150, 25), 18)),
        ];
        let mut world = built([300, 140], &tree);
        assert!(stands(&world));
        erase(&mut world, rect(notch, 112, 10, 6));
        assert!(side * degrees(body_of(&checked_after(&world, 600), "leaves")) > 60.0);
    }
}

#[test]
fn a_cannonball_goes_through_glass_holes_brick_and_bounces_off_steel() {
    let shot = |wall| {
        let frame = [("rock", rect(80, 0, 8, 10)), ("rock", rect(80, 90, 8, 110))];
        let world = built(
            [300, 200],
            &[&frame[..], &[(wall, rect(80, 10, 8, 80)), ("iron", Shape::circle((30, 40), 6))]]
                .concat(),
        );
        let mut lockstep = Lockstep::new(&world);
        lockstep.leap(1);
        shove(&mut lockstep, (30, 40), [4.0, 0.0]);
        let end = lockstep.check(40);
        let is_holed = (10..90).any(|y| (80..88).all(|x| end.material_at(x, y) != Some(wall)));
        (body_of(&end, "iron"), is_holed, count(&end, wall))
    };
    let (ball, is_holed, _) = shot("glass");
    assert!(is_holed && ball.centre[0] > 100.0, "{ball:?}");
    let (ball, is_holed, left) = shot("brick");
    assert!(is_holed && left > 400, "{ball:?} {left}");
    let (ball, _, left) = shot("steel");
    assert!(left == 640 && ball.velocity[0] < -0.3, "{ball:?}");
}

#[test]
fn dropped_gold_breaks_glass_and_a_crate_does_not() {
    for (material, breaks) in [("gold", true), ("wood", false)] {
        let floor = [("rock", rect(0, 70, 80, 10)), ("glass", rect(0, 60, 80, 10))];
        let world = built([80, 80], &[&floor[..], &[(material, rect(34, 28, 12, 12))]].concat());
        assert_eq!(count(&Lockstep::new(&world).check(80), "shards") > 0, breaks, "{material}");
    }
}

#[test]
fn anchored_solids_and_those_of_an_old_table_never_snap() {
    assert!(stands(&cantilever("rock", 400, 1)));
    let text = format!("r{}\n{}", "3".repeat(400), format!("{}\n", ".".repeat(401)).repeat(9));
    for (materials, holds) in
        [(Materials::of_first_release("", "").unwrap(), true), (Materials::default(), false)]
    {
        assert_eq!(stands(&collapsing(World::from_text(&text, &materials).unwrap())), holds);
    }
}

/// At the size of a new world, the default brush is 29 cells wide. A hand wobbles.
#[test]
fn houses_that_are_drawn_with_the_default_brush_stand() {
    for (material, radius) in
        [("brick", 14), ("wood", 14), ("glass", 14), ("stone", 5), ("brick", 3)]
    {
        let mut world = built([512, 400], &[("rock", rect(0, 380, 512, 20))]);
        let place = |(x, y): Point| (256 + x * (radius + 6) / 20, 385 - y * (radius + 6) / 20);
        let walls: &[Point] =
            &[(-200, 0), (-194, 90), (-203, 240), (0, 350), (198, 236), (205, 110), (200, 0)];
        let floors: [&[Point]; 2] = [
            &[(-230, 120), (-60, 126), (70, 117), (260, 122)],
            &[(-230, 238), (10, 232), (235, 240)],
        ];
        for ends in [walls].iter().chain(&floors).flat_map(|stroke| stroke.windows(2)) {
            paint_over(
                &mut world,
                material,
                Shape::line(place(ends[0]), place(ends[1]), radius as u32),
            );
        }
        let end = after(&world, 500);
        assert!(end.cells == world.cells, "{material} with a radius of {radius}");
        assert_rests(&end);
    }
}
