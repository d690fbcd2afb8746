//! Bodies among liquid, gas, grains, flames and balls.

use super::*;
use crate::Materials;
use crate::systems::heat::TEMPERATURE;
use crate::testing::{
    after, amounts_by_side, assert_rests, checked_after, count, picture, rect, set_celsius,
};
use crate::world::{Ball, Cell};

#[test]
fn a_block_settles_into_a_heap_of_sand_and_does_not_sink_through() {
    for (material, top) in [("steel", 10), ("wood", 40)] {
        let world = scene([160, 120], |x, y| match (x, y - top) {
            (68..88, 0..14) => material,
            _ if y > 60 + (x - 80).abs() => "sand",
            _ => "empty",
        });
        let end = checked_after(&world, 700);
        assert!((63..85).contains(extent(&end, material)[1].end()), "{}", end.to_text());
        assert_eq!(end.counts(), world.counts());
        assert_rests(&end);
    }
}

#[test]
fn powder_bears_what_stands_and_does_not_hold_what_leans() {
    let world = scene([200, 100], |x, y| match (x, y) {
        (10..40, 60..80) => "steel",
        (_, 20..80) if (0..6).contains(&(x - 100 - (80 - y) / 3)) => "wood",
        (_, 80..) => "sand",
        _ => "empty",
    });
    let end = checked_after(&world, 500);
    assert!(cells_of(&end, "steel") == cells_of(&world, "steel"));
    assert!(degrees(body_of(&end, "wood")) > 60.0);
}

#[test]
fn a_falling_tray_keeps_its_load() {
    let world = scene([80, 200], |x, y| match (x, y) {
        (22..58, 14..26) => "sand",
        (20..60, 26..28) | (20..22 | 58..60, 10..26) => "wood",
        _ => "empty",
    });
    let mut lockstep = Lockstep::new(&world);
    for _ in 0..8 {
        let now = lockstep.leap(25);
        let [tray, load] = ["wood", "sand"].map(|it| extent(&now, it));
        assert!(load[0] == (22..=57) && (3..=5).contains(&(load[1].start() - tray[1].start())));
    }
    assert_eq!(*extent(&lockstep.leap(20), "wood")[1].end(), 199);
}

#[test]
fn a_closed_box_is_tight_as_it_tumbles_sinks_and_rises() {
    let casts = [
        ("steel", "water", 20, "empty"),
        ("steel", "oil", 0, "water"),
        ("steel", "sand", 12, "gas"),
        ("metal", "gas", 0, "water"),
        ("wood", "empty", 0, "water"),
    ];
    for (walls, contents, level, around) in casts {
        let world = scene([130, 130], |x, y| match (x - 20, y - 40) {
            (2..28, down @ 2..28) if down >= level => contents,
            (2..28, 2..28) => "empty",
            (0..30, 0..30) => walls,
            _ if y >= 30 => around,
            _ => "empty",
        });
        let mut lockstep = Lockstep::new(&world);
        lockstep.leap(1);
        let mut furthest = 0.0_f64;
        for _ in 0..12 {
            let cells = cells_of(&lockstep.leap(0), walls);
            shove(&mut lockstep, cells[0], [0.4, -0.2]);
            shove(&mut lockstep, cells[cells.len() - 1], [-0.3, -0.1]);
            let now = lockstep.leap(15);
            assert_eq!(amounts_by_side(&now, walls), amounts_by_side(&world, walls), "{contents}");
            furthest = furthest.max(degrees(body_of(&now, walls)).abs());
        }
        assert!(furthest > 45.0, "a box of {contents} has turned by only {furthest}");
    }
}

#[test]
fn a_box_stays_dry_as_it_sinks_onto_what_hangs_inside_it() {
    let mut world = scene([100, 140], |x, y| match (x - 55, y - 61) {
        (7..12, 9 | 24) => "rock",
        (2..18, 2..14 | 16..28) => "empty",
        (0..20, 0..30) => "steel",
        _ if y >= 40 => "water",
        _ => "empty",
    });
    set_celsius(&mut world, rect(0, 0, 100, 140), 40.0);
    let end = Lockstep::new(&world).check(60);
    assert!(*extent(&end, "steel")[1].start() >= 66);
    assert_eq!(amounts_by_side(&end, "steel"), amounts_by_side(&world, "steel"));
}

#[test]
fn nothing_tunnels_through_a_wall_one_cell_thick() {
    for (side, slant) in [(1, 0), (1, 1), (2, 1), (5, 0), (5, 1)] {
        let is_beyond = move |x: i32, y: i32| x - slant * (y - 30) - 100;
        let world = scene([160, 60], |x, y| match (x - 10, y - 10) {
            _ if is_beyond(x, y) == 0 => "wall",
            (across, down) if (0..side).contains(&across) && (0..side).contains(&down) => "steel",
            _ => "empty",
        });
        let mut lockstep = Lockstep::new(&world);
        lockstep.leap(1);
        shove(&mut lockstep, (10 + side / 2, 10 + side / 2), [9.0, 0.3]);
        let end = lockstep.check(70);
        let cells = cells_of(&end, "steel");
        assert!(cells.iter().all(|&(x, y)| x > 50 && is_beyond(x, y) < 0), "{cells:?}");
    }
}

#[test]
fn a_body_puts_out_the_flames_in_its_way() {
    let toml = "[material.fire]\ndecay = { into = 'empty', chance = 0.00001 }\nemits = []";
    let mut world = scene([40, 41], |_, y| if y < 40 { "insulator" } else { "fire" });
    world.remap(&Materials::from_toml(toml, "").unwrap()).unwrap();
    let end = Lockstep::new(&world).check(10);
    assert_eq!([count(&end, "fire"), count(&end, "insulator")], [0, 1600]);
    assert!(!end.has_values(&TEMPERATURE));
}

#[test]
fn a_flash_neither_falls_nor_holds_and_a_body_puts_it_out() {
    let toml = "[material.afterglow]\ndecay = { into = 'empty', chance = 0.00001 }\nemits = []\n\
                [material.wood]\nindestructible = true\ngroups = []\nreactions = []";
    let (text, materials) =
        ("#: @ = afterglow\n..3\n@..\n..@\n...", Materials::from_toml(toml, ""));
    let world = collapsing(World::from_text(text, &materials.unwrap()).unwrap());
    let end = Lockstep::new(&world).check(40);
    assert_eq!(["afterglow", "wood"].map(|it| cells_of(&end, it)), [[(0, 1)], [(2, 3)]]);
}

#[test]
fn tnt_digs_a_crater_and_no_shaft() {
    let world = crate::testing::drawn([120, 180], |x, y| match (x, y) {
        (60, 24) => "spark",
        (50..71, 25..40) => "tnt",
        (_, 40..) => "dirt",
        _ => "empty",
    });
    let depth = |world: World| {
        let mut lockstep = Lockstep::new(&world);
        let deepest = |now: World| {
            let is_dug = |&at: &(i32, i32)| now.material(at).name != "dirt";
            now.size.rect().points().filter(is_dug).last().unwrap().1 - 39
        };
        (0..30).map(|_| deepest(lockstep.leap(5))).max().unwrap()
    };
    let (without, with) = (depth(world.clone()), depth(collapsing(world)));
    assert!((10..35).contains(&without) && (with - without).abs() <= 10, "{without} {with}");
}

#[test]
fn rubble_does_not_climb_through_a_building_that_comes_down_on_it() {
    let mut world = scene([110, 140], |x, y| match (x, y - 30) {
        (_, 104..) => "rock",
        (19, 103) => "spark",
        (30..34 | 76..80, 20..) => "concrete",
        (30..80, 20..70) if (y - 50) % 16 < 4 => "concrete",
        (20..90, 98..) => "tnt",
        _ => "empty",
    });
    // A shock wave would break the rooms open.
    world.set_air(false);
    for seed in 0..4 {
        let end = after(&Lockstep::new(&World { seed, ..world.clone() }).leap(80), 220);
        let [outside, in_rooms] = amounts_by_side(&end, "concrete");
        assert!(*extent(&end, "concrete")[1].start() > 52 && outside["gravel"] > 100);
        // A notch in a turned wall can shut in a grain, but no room has any.
        let rooms = crate::testing::regions(end.size, |at| !end.is_wall(at));
        let closed = rooms.iter().filter(|room| (400..600).contains(&room.len()));
        let is_clean = closed.clone().flatten().all(|&at| end.is_free(at));
        assert!(closed.count() == 3 && is_clean, "seed {seed}: {in_rooms:?}\n{}", end.to_text());
    }
}

#[test]
fn a_body_takes_a_ball_along_or_else_waits_for_it() {
    let with_ball = |rows: &str| {
        let mut world = collapsing(picture(rows));
        let sand = Cell::new(world.materials.id("sand").unwrap(), 0);
        world.balls.push(Ball { wait: 50, ..Ball::thrown((2, 1), [0, 0], sand) });
        let end = Lockstep::new(&world).check(30);
        (end.balls[0].point(), cells_of(&end, "wood")[0].1)
    };
    assert_eq!(with_ball("33333/...../...../...../....."), ((2, 4), 3));
    assert_eq!(with_ball("33333/...../rrrrr"), ((2, 1), 0));
}
