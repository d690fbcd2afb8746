//! Which solids are held, and how the others fall.

use pollster::FutureExt;
use rand::RngExt;

use crate::engine::Engine;
use crate::gpu::GpuEngine;
use crate::systems::heat::TEMPERATURE;
use crate::testing::{
    Lockstep, amounts_by_side, assert_rests, cells_of, collapsing, count, drawn, fill, gpu, later,
    picture, random, random_table, random_world, rect, set_celsius,
};
use crate::world::{Ball, Cell, Edit, Over, Rect, Size, shapes};
use crate::{Materials, World};

fn paint(world: &World, material: &str, corner: (i32, i32), sides: (u32, u32)) -> Edit {
    let mask = shapes::rectangle(Rect::sized(corner, sides), world.size);
    let material = world.materials.find(material, "").unwrap();
    Edit::Paint { mask, material, over: Over::Anything }
}

fn assert_becomes(before: &str, ticks: u64, after: &str) {
    let end = Lockstep::new(&collapsing(picture(before))).check(ticks);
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
    assert_eq!(Lockstep::new(&world).check(3).to_text(), world.to_text());
    assert_becomes("33/../..", 1, "../33/..");
}

#[test]
fn an_anchor_or_the_floor_holds_along_an_edge_and_not_at_a_corner() {
    for anchor in ["r", "0", "c", "2"] {
        let held = format!("{anchor}33..3/.....{anchor}/.3{anchor}.../......");
        assert_becomes(&held, 3, &held);
    }
    assert_becomes("r../.3./.../...", 1, "r../.../.3./...");
    assert_becomes("r/3/./.", 3, "r/3/./.");
    assert_becomes("333/3../3..", 3, "333/3../3..");
    // The sides and the top of the world hold nothing.
    assert_becomes("333/.../...", 5, ".../.../333");
}

#[test]
fn powder_holds_only_if_it_is_held_itself() {
    assert_becomes("..3../.0s0./.000./.....", 3, "..3../.0s0./.000./.....");
    // On a shelf that is held from the side, and on a body that is in turn on such powder.
    let stack = "..m../.0s0./..m../.0s0./.333./.....";
    assert_becomes(stack, 3, stack);
    assert_becomes("3/s/s/./././.", 9, "././././3/s/s");
}

#[test]
fn nothing_hangs_from_the_powder_on_it() {
    for roof in ["rrrrr", "r3333"] {
        let end = Lockstep::new(&collapsing(picture(&format!("{roof}/..s../.mmm./...../....."))))
            .check(1);
        assert_eq!(cells_of(&end, "metal"), [(1, 3), (2, 3), (3, 3)]);
        assert_eq!(cells_of(&end, "sand"), [(2, 2)]);
    }
}

#[test]
fn one_cell_holds_a_long_beam_and_all_of_it_drops_when_that_is_cut() {
    let world = collapsing(drawn([3100, 70], |x, y| match (x, y) {
        (49, 30) => "rock",
        (50, 30) | (51..3051, 30..33) => "wood",
        (100..3000, 27..30) if (x / 40) % 2 == 0 && (y - 26) > (x % 40 - 20).abs() - 16 => "sand",
        _ => "empty",
    }));
    let mut lockstep = Lockstep::new(&world);
    assert_eq!(cells_of(&lockstep.leap(20), "wood"), cells_of(&world, "wood"));
    lockstep.edit(&paint(&world, "empty", (49, 30), (2, 1))).unwrap();
    let cut = lockstep.leap(0);
    for rows in 1..=37 {
        assert!(has_dropped(&cut, &lockstep.leap(1), rows), "{rows}");
    }
    assert!(has_dropped(&cut, &lockstep.leap(5), 37));
}

#[test]
fn a_full_box_and_hooked_rings_fall_whole() {
    for contents in ["sand", "fine_sand", "water", "gas"] {
        let mut world = collapsing(drawn([150, 200], |x, y| match (x, y) {
            (21..119, 11..79) => contents,
            (20..120, 10..80) => "metal",
            _ => "empty",
        }));
        set_celsius(&mut world, rect(0, 0, 150, 200), 20.0625);
        let end = Lockstep::new(&world).check(100);
        let lowered = |(x, y)| (x, y + 100);
        for material in ["metal", contents] {
            let start = cells_of(&world, material).into_iter();
            assert_eq!(cells_of(&end, material), start.map(lowered).collect::<Vec<_>>());
        }
    }
    // Each lies on sand that lies on the other.
    let hooks = "mmmmm../m.s..../m.33333/m.s...3/mmmmm.3/..s...3/..33333";
    let world = collapsing(picture(&format!("{hooks}{}", "/.......".repeat(9))));
    let end = Lockstep::new(&world).check(6);
    for ring in ["metal", "wood"] {
        let start = cells_of(&world, ring).into_iter();
        assert_eq!(cells_of(&end, ring), start.map(|(x, y)| (x, y + 6)).collect::<Vec<_>>());
    }
}

#[test]
fn a_body_puts_out_the_flames_under_it() {
    let end = Lockstep::new(&collapsing(drawn([40, 70], |_, y| match y {
        10..40 => "insulator",
        40 => "fire",
        _ => "empty",
    })))
    .check(1);
    assert!(
        count(&end, "fire") == 0
            && count(&end, "insulator") == 1200
            && !end.has_values(&TEMPERATURE)
    );
}

#[test]
fn a_body_as_large_as_many_tiles_falls_with_its_heat() {
    let mut world = collapsing(drawn([400, 400], |x, y| match (x, y) {
        (10..390, 5..300) if x > 40 || y % 50 < 45 => "insulator",
        _ => "empty",
    }));
    set_celsius(&mut world, rect(100, 280, 50, 20), 700.0);
    assert!(has_dropped(&world, &Lockstep::new(&world).leap(90), 90));
}

#[test]
fn a_change_far_below_lets_go_of_a_body_on_the_next_tick() {
    let world = collapsing(drawn([70, 900], |x, y| match (x, y) {
        (10..60, 8) | (30, 9) => "metal",
        (29 | 31, 11..) | (30, 880) => "wall",
        (30, 10..880) => "sand",
        _ => "empty",
    }));
    let mut lockstep = Lockstep::new(&world);
    assert!(lockstep.leap(20).cells == world.cells);
    lockstep.edit(&paint(&world, "empty", (30, 880), (1, 1))).unwrap();
    assert_eq!(cells_of(&lockstep.check(1), "metal")[0], (10, 9));
}

#[test]
fn brittle_solids_shatter_after_a_long_fall_in_air() {
    let dropped = |material, fall: i32, pool: i32| {
        let world = collapsing(drawn([40, 40 + fall], |x, y| match (x, y) {
            (15..25, 30..40) => material,
            _ if y >= 40 + fall - pool => "water",
            _ => "empty",
        }));
        Lockstep::new(&world).check(fall as u64 + 12).counts()
    };
    assert_eq!(dropped("glass", 24, 0)["glass"], 100);
    assert_eq!(dropped("glass", 32, 0)["shards"], 100);
    assert_eq!(dropped("brick", 56, 0)["brick"], 100);
    assert_eq!(dropped("brick", 64, 0)["broken_brick"], 100);
    assert_eq!(dropped("steel", 200, 0)["steel"], 100);
    assert_eq!(dropped("glass", 200, 100)["glass"], 100);
}

#[test]
fn a_fall_goes_on_after_a_save_an_undo_and_a_resize() {
    let mut world = collapsing(World::new(50, 60).unwrap());
    fill(&mut world, "glass", rect(20, 5, 8, 8));
    let mut lockstep = Lockstep::new(&world);
    let midway = lockstep.leap(35);
    let snapshot = lockstep.gpu.snapshot(None).block_on().unwrap();
    let restored = GpuEngine::restore(&gpu(), &snapshot).block_on().unwrap().read().unwrap();
    let saved = World::from_bytes(&midway.to_bytes().unwrap()).unwrap();
    for copy in [&restored, &snapshot.world().unwrap(), &saved] {
        assert_eq!(copy.hash(), midway.hash());
    }
    let wider = midway.resized(Size { width: 90, height: 100 }).unwrap();
    for copy in [restored, saved, wider] {
        assert_eq!(count(&Lockstep::new(&copy).check(20), "shards"), 64);
    }
    // Switching it off ends the fall.
    [false, true].into_iter().for_each(|on| lockstep.edit(&Edit::Collapse(on)).unwrap());
    assert_eq!(cells_of(&lockstep.check(20), "glass")[0], (20, 52));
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
        assert_eq!(Lockstep::new(&world).check(2).to_text(), after);
    }
}

#[test]
fn a_town_sleeps_and_wakes_when_collapse_is_switched_on() {
    let world = drawn([300, 200], |x, y| match (x % 60, y) {
        (10..50, 20..23) => "steel",
        (10 | 49, 80..) => "brick",
        (10..50, 80..) if y % 20 == 0 => "wood",
        _ => "empty",
    });
    let mut lockstep = Lockstep::new(&world);
    assert!(lockstep.leap(20).cells == world.cells);
    lockstep.edit(&Edit::Collapse(true)).unwrap();
    let end = lockstep.check(70);
    assert_eq!(cells_of(&end, "steel")[0], (10, 77));
    assert_rests(&end);
}

/// Speckles of solids mostly hold each other up, so holes are cut all the time.
fn assert_agree(world: World, names: &[&str], seed: u64) {
    let (mut world, mut random) = (collapsing(world), random(seed));
    let [width, height] = world.size.sides().map(|side| side as i32);
    for x in (0..width).step_by(23) {
        world.apply(&paint(&world, "empty", (x, 0), (2, height as u32 * 3 / 4)));
    }
    let mut lockstep = Lockstep::new(&world);
    for _ in 0..10 {
        for name in ["empty", "empty", names[random.random_range(0..names.len())]] {
            let corner = (random.random_range(-20..width), random.random_range(-5..height));
            let sides = (random.random_range(1..70), random.random_range(1..12));
            lockstep.edit(&paint(&world, name, corner, sides)).unwrap();
        }
        lockstep.check(9);
    }
    let without = later(&World { collapse: false, ..world.clone() }, 5);
    assert!(later(&world, 5).cells != without.cells, "nothing fell with seed {seed}");
}

#[test]
fn both_engines_agree_on_random_worlds() {
    let casts: [&[&str]; 5] = [
        &["wood", "metal"],
        &["glass", "sand", "wood", "bubble"],
        &["water", "water", "water", "wood", "ice", "iron", "oil"],
        &["water", "water", "wood", "fine_sand", "brick", "smoke", "snow", "lava"],
        &["tnt", "fire", "brick", "stone", "water", "glass", "rock", "gunpowder"],
    ];
    let sizes = [[200, 130], [64, 64], [129, 95], [31, 260]];
    for seed in 0..20 {
        let (names, sides) = (casts[seed % 5], sizes[seed % 4]);
        assert_agree(
            random_world(sides, &Materials::default(), names, seed as u64),
            names,
            seed as u64,
        );
    }
    let names: Vec<_> = (0..24).map(|n| format!("m{n}")).collect();
    let names: Vec<_> = names.iter().map(String::as_str).chain(["wood", "glass"]).collect();
    for seed in 0..3 {
        assert_agree(
            random_world([140, 100], &random_table(24, true, seed), &names, seed),
            &names,
            seed,
        );
    }
}

#[test]
fn a_flash_neither_falls_nor_holds_and_a_body_puts_it_out() {
    for flash in ["blast", "detonation", "starburst", "afterglow"] {
        let toml = format!(
            "[material.{flash}]\ndecay = {{ into = 'empty', chance = 0.00001 }}\nemits = []\n\
             [material.wood]\nindestructible = true\ngroups = []\nreactions = []"
        );
        let (text, materials) =
            (format!("#: @ = {flash}\n..3\n@..\n..@\n..."), Materials::from_toml(&toml, ""));
        let world = collapsing(World::from_text(&text, &materials.unwrap()).unwrap());
        let end = Lockstep::new(&world).check(5);
        assert_eq!([flash, "wood"].map(|it| cells_of(&end, it)), [[(0, 1)], [(2, 3)]], "{flash}");
    }
}

#[test]
fn tnt_digs_a_crater_and_no_shaft() {
    let world = drawn([120, 180], |x, y| match (x, y) {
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
    assert!((10..35).contains(&without) && (with - without).abs() <= 5, "{without} {with}");
}

#[test]
fn rubble_does_not_climb_through_a_building_that_comes_down_on_it() {
    let world = collapsing(drawn([110, 110], |x, y| match (x, y) {
        (_, 104..) => "rock",
        (19, 103) => "spark",
        (30..34 | 76..80, 20..) => "concrete",
        (30..80, 20..90) if (y - 20) % 16 < 4 => "concrete",
        (20..90, 92..) => "tnt",
        _ => "empty",
    }));
    for seed in 0..4 {
        let world = World { seed, ..world.clone() };
        let end = later(&if seed == 0 { Lockstep::new(&world).check(80) } else { world }, 220);
        let roof = cells_of(&end, "concrete")[0].1;
        let [outside, in_rooms] = amounts_by_side(&end, "concrete");
        assert!(roof > 22 && outside["gravel"] > 300, "{roof} {outside:?}");
        assert!(in_rooms.is_empty(), "seed {seed}:\n{}", end.to_text());
    }
}

#[test]
fn a_body_pushes_a_ball_ahead_and_then_aside_and_else_behind_it() {
    for (rows, from, to) in [
        (".333./...../.....", (2, 1), (2, 2)),
        (".3333./....../rrrrrr", (3, 1), (5, 1)),
        (".3333./....../r.rrrr", (2, 1), (1, 2)),
        (".333./r...r/rrrrr", (2, 1), (2, 0)),
    ] {
        let mut world = collapsing(picture(rows));
        let sand = Cell::new(world.materials.id("sand").unwrap(), 0);
        world.balls.push(Ball { wait: 5, ..Ball::thrown(from, [0, 0], sand) });
        assert_eq!(Lockstep::new(&world).check(1).balls[0].point(), to, "{rows}");
    }
}
