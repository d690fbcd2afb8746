//! Scenes, by their outcome.

use super::counter::{RESET_BUTTON, RUN_SWITCH, SEGMENTS, STEP_BUTTON};
use super::factory::{HEAT_SWITCH, POUR_SWITCH, PUMP_SWITCH};
use super::machines::{GALTON_ROWS, galton_layout};
use super::{SECTIONS, all, find};
use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::testing::{Lockstep, after, cells_of, checked_later, count, later};
use crate::world::{Point, Rect, Size};
use crate::{Edits, Materials, Shape, World};

fn scene(name: &str, width: u32, height: u32) -> World {
    find(name).unwrap().world(Size { width, height }, 1, &Materials::default()).unwrap()
}

#[test]
fn every_scene_can_be_drawn_and_run_at_any_size() {
    for name in all().map(|scene| scene.name) {
        for (width, height) in
            [(1, 1), (2, 3), (1, 300), (300, 1), (33, 17), (40, 2000), (2000, 40)]
        {
            let world = scene(name, width, height);
            assert!(
                world.balls.iter().all(|ball| world.get(ball.point()).is_some()),
                "{name} {width}x{height}"
            );
            CpuEngine::new(world).step(2).unwrap();
        }
    }
}

#[test]
fn every_scene_of_the_gallery_moves_alike_on_both_engines() {
    let worlds = SECTIONS.iter().flat_map(|it| it.scenes).filter(|it| it.own_size.is_none());
    for name in worlds.map(|scene| scene.name).filter(|&name| name != "empty") {
        let world = scene(name, 256, 144);
        let end = Lockstep::new(&world).leap(60);
        assert!(end.cells != world.cells || end.balls != world.balls, "{name}");
    }
}

#[test]
fn the_sandbox_is_the_first_releases_whatever_the_table() {
    let own = Materials::from_toml("[material.ash]\ncolor = '#888'\nkind = 'powder'", "").unwrap();
    let frozen = Materials::of_first_release("", "").unwrap();
    let [with_own, with_frozen] =
        [own, frozen].map(|it| World::scene("sandbox", 1500, 900, 1, &it).unwrap());
    assert_eq!((with_own.counts().len(), with_own.hash()), (38, with_frozen.hash()));
    assert!(
        with_own.materials.base() == with_frozen.materials.base()
            && with_own.materials.id("ash").is_ok()
    );
}

#[test]
fn the_hourglass_empties() {
    for (width, height) in [(160, 120), (300, 330)] {
        let world = scene("hourglass", width, height);
        let end = after(&world, 16 * u64::from(height));
        assert_eq!(end.counts(), world.counts());
        let grains = [cells_of(&end, "fine_sand"), cells_of(&end, "salt")].concat();
        assert!(grains.len() > 500 && grains.iter().all(|&(_, y)| y > height as i32 / 2));
    }
}

#[test]
fn the_hourglass_has_no_crack_up_its_middle() {
    let running = later(&scene("hourglass", 400, 400), 400);
    let middle = Rect::sized((190, 130), (21, 60));
    let gaps = middle.points().filter(|&at| running.is_free(at)).count();
    assert!(gaps < 6 && !running.is_free((200, 378)), "{gaps}");
}

#[test]
fn everything_holds_all_that_can_be_picked_and_runs_alike_on_both_engines() {
    let own = Materials::from_toml("[material.mine]\nlike = 'oil'", "").unwrap();
    let world = World::scene("everything", 200, 120, 1, &own).unwrap();
    let pickable = own.pickable();
    assert!(pickable.map(|(id, _)| id).all(|id| world.present().contains(&id)));
    let end = Lockstep::new(&world).check(150);
    assert!(["lye", "foam", "syrup", "packed_earth"].iter().all(|it| count(&end, it) > 0));
}

#[test]
fn only_scenes_that_need_width_refuse_an_upright_world() {
    let size = |name, width, height| find(name).unwrap().size_for(Size { width, height }).sides();
    assert_eq!(size("demo", 288, 512), [288, 512]);
    assert_eq!(size("harbour", 576, 1024), [1024, 576]);
    assert_eq!(size("harbour", 384, 216), [512, 288]);
    assert_eq!(size("harbour", 640, 480), [640, 480]);
    assert_eq!(size("pendulum", 288, 512), find("pendulum").unwrap().usual_size().sides());
}

#[test]
fn the_galton_board_fills_a_centred_bell() {
    let (end, (pitch, bins_top)) =
        (after(&scene("galton", 320, 240), 5000), galton_layout(320, 240));
    let mut bins = [0; GALTON_ROWS as usize + 1];
    for (x, y) in cells_of(&end, "seed") {
        assert!(y > bins_top, "a seed is stuck at {x},{y}");
        bins[((x - 160 + (GALTON_ROWS + 1) * pitch) / (2 * pitch)) as usize] += 1;
    }
    let mean = (0..).zip(bins).map(|(bin, seeds)| bin * seeds).sum::<i32>() as f64
        / f64::from(bins.iter().sum::<i32>());
    assert!(
        bins.iter().filter(|&&seeds| seeds > 0).count() >= 9 && (mean - 7.0).abs() < 0.25,
        "{bins:?}"
    );
    assert!(
        bins[3..=6].is_sorted() && bins[8..=11].iter().rev().is_sorted() && bins[7] > 3 * bins[3],
        "{bins:?}"
    );
}

/// How far each body of at least so many cells has turned, in degrees.
fn turns(world: &World, cells: usize) -> Vec<f64> {
    let large = world.bodies.iter().filter(|body| body.cells().count() >= cells);
    large.map(|body| crate::BodyInfo::from(body.state).angle.to_degrees().abs()).collect()
}

#[test]
fn the_forest_burns_and_its_trees_topple() {
    let world = scene("forest", 256, 144);
    let (mut now, mut furthest) = (world.clone(), 0.0);
    for _ in 0..30 {
        now = after(&now, 50);
        furthest = turns(&now, 150).into_iter().fold(furthest, f64::max);
    }
    assert!(furthest > 30.0, "{furthest}");
    assert!(count(&now, "plant") < count(&world, "plant") / 4);
}

#[test]
fn the_town_is_toppled() {
    let world = scene("demolition", 400, 225);
    assert!(turns(&after(&world, 20), 500).iter().all(|&degrees| degrees < 0.5));
    let end = after(&world, 1000);
    let toppled = turns(&end, 500);
    assert!(toppled.len() >= 2 && toppled.iter().all(|&degrees| degrees > 45.0), "{toppled:?}");
}

#[test]
fn the_crane_loads_the_barge_and_both_boats_stay_upright_and_dry() {
    let world = scene("harbour", 512, 288);
    let end = after(&world, 1500);
    let cargo = cells_of(&end, "brick")[0];
    assert!((195..225).contains(&cargo.1), "{cargo:?}");
    let is_aboard = |&(x, y): &Point| (130..200).contains(&x) && y < cargo.1 + 10;
    assert!(!cells_of(&end, "water").iter().any(is_aboard));
    assert!(turns(&end, 450).iter().filter(|&&degrees| degrees < 5.0).count() == 2);
}

#[test]
fn the_chain_reaction_runs_to_its_end() {
    for (width, height) in [(320, 180), (512, 288)] {
        let world = scene("chain_reaction", width, height);
        let top_of_stack = |world: &World| cells_of(world, "paper")[0].1;
        assert!(top_of_stack(&after(&world, 500)) < top_of_stack(&world) + 12);
        let end = after(&world, 3000);
        assert!(top_of_stack(&end) > top_of_stack(&world) + height as i32 / 8, "{width}");
    }
}

#[test]
fn rubble_is_thousands_of_bodies_that_all_fall() {
    let world = scene("rubble", 2048, 2048);
    let end = Lockstep::new(&world).leap(10);
    assert!(end.bodies.len() > 4000 && end.cells[2 * 2048..] == world.cells[..2046 * 2048]);
}

#[test]
fn the_volcano_the_fountain_and_the_waterworks_keep_throwing() {
    for name in ["volcano", "fountain", "waterworks"] {
        assert!(after(&scene(name, 256, 144), 1500).balls.len() > 30, "{name}");
    }
}

#[test]
fn the_lake_wells_up_in_the_caves_and_bubbles_rise() {
    let caves = scene("caves", 256, 144);
    let beyond = |world: &World| cells_of(world, "water").iter().filter(|at| at.0 > 90).count();
    let end = after(&caves, 200);
    assert!(beyond(&end) > beyond(&caves) + 500);
    assert!(cells_of(&end, "whimsical_bubble").iter().any(|&(_, y)| y < 120));
}

#[test]
fn the_foundry_casts_four_metals() {
    let end = later(&scene("foundry", 256, 144), 4000);
    for metal in ["lead", "gold", "copper", "iron"] {
        let cast = cells_of(&end, metal).iter().filter(|&&(_, y)| y > 95).count();
        assert!(cast > 400, "{metal}: {:?}", end.counts());
    }
}

#[test]
fn the_still_parts_alcohol_from_water() {
    let (start, in_jar) = (scene("still", 256, 144), |&&(x, _): &&(i32, i32)| x > 120);
    let end = later(&start, 5000);
    let [alcohol, water] =
        ["alcohol", "water"].map(|it| cells_of(&end, it).iter().filter(in_jar).count());
    assert!(
        alcohol as u64 > count(&start, "alcohol") * 3 / 4 && water == 0,
        "{alcohol} {:?}",
        end.counts()
    );
}

#[test]
fn rain_falls_on_the_mountain_and_the_volcanos_lava_sets() {
    let rain = cells_of(&later(&scene("rain_cycle", 256, 144), 2000), "water");
    assert!(rain.iter().filter(|&&(x, y)| x > 160 && y < 100).count() > 30);
    let basalt = cells_of(&later(&scene("volcano", 256, 144), 1000), "basalt");
    assert!(basalt.iter().filter(|&&(x, _)| x < 100).count() > 100);
}

#[test]
fn scenes_have_their_own_materials_whatever_the_table() {
    let own = Materials::from_toml("[material.iron]\ncolor = '#888'", "").unwrap();
    for materials in [own, Materials::of_first_release("", "").unwrap()] {
        all().for_each(|scene| _ = World::scene(scene.name, 40, 30, 1, &materials).unwrap());
        let foundry = World::scene("foundry", 256, 144, 1, &materials).unwrap();
        assert!(
            foundry
                .present()
                .iter()
                .all(|&id| foundry.materials.get(id).look.colors[0] != [0x88; 3])
        );
    }
}

#[test]
fn the_ring_stays_in_orbit() {
    assert_eq!(scene("orbit", 1024, 576).balls.len(), 100_000);
    let world = scene("orbit", 256, 144);
    assert_eq!(after(&world, 500).balls.len(), world.balls.len());
}

/// Turns all of one material into another near `at`, on the board's own scale.
fn click(world: &mut World, at: Point, [old, new]: [&str; 2]) {
    let [old, new] = [old, new].map(|it| world.materials.handle(it).unwrap());
    world.edit(Edits::new().replace(Shape::circle(at, 8), old, new)).unwrap();
}

#[test]
fn the_counter_runs_stops_steps_and_resets() {
    let shown = |world: &World| {
        let shows = |digit: &i32| {
            let is_lit = |at| world.material(at).name == "lit_red_lamp";
            SEGMENTS.iter().all(|&(_, at, digits)| is_lit(at) == digits.contains(digit))
        };
        (0..10).find(shows).expect("no digit shows")
    };
    let mut world = scene("counter", 256, 144);
    assert_eq!(shown(&world), 0);
    let mut lockstep = Lockstep::new(&world);
    let digits: Vec<_> = (0..12).map(|_| shown(&lockstep.leap(120))).collect();
    assert_eq!(digits, [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2]);

    // The switch lets through a pulse of a single tick.
    world = lockstep.leap(1);
    click(&mut world, RUN_SWITCH, ["closed_switch", "switch"]);
    world = later(&world, 300);
    assert_eq!(shown(&world), 3);
    for (button, digit) in [(STEP_BUTTON, 4), (STEP_BUTTON, 5), (RESET_BUTTON, 0), (STEP_BUTTON, 1)]
    {
        for forms in [["button", "held_button"], ["held_button", "button"]] {
            click(&mut world, button, forms);
            world = later(&world, 8);
        }
        world = later(&world, 8);
        assert_eq!(shown(&world), digit);
    }
}

#[test]
fn the_factory_fills_heats_and_pours() {
    let in_pot = |world: &World| {
        let water = cells_of(world, "water")
            .into_iter()
            .filter(|&(x, y)| (107..157).contains(&x) && (42..81).contains(&y));
        let degrees: Vec<_> = water.map(|at| world.temperature(at).celsius()).collect();
        (degrees.len(), degrees.iter().sum::<f64>() / degrees.len() as f64)
    };
    let mut world = later(&scene("factory", 256, 144), 3000);
    let (cells, degrees) = in_pot(&world);
    assert!((1400..1900).contains(&cells) && (75.0..95.0).contains(&degrees), "{cells} {degrees}");
    assert!(count(&world, "lit_red_lamp") > 0 && count(&world, "pump") > 0);

    assert_eq!(count(&world, "lit_green_lamp"), 0);
    click(&mut world, POUR_SWITCH, ["switch", "closed_switch"]);
    [PUMP_SWITCH, HEAT_SWITCH]
        .into_iter()
        .for_each(|at| click(&mut world, at, ["closed_switch", "switch"]));
    let end = checked_later(&world, 1500);
    assert!(in_pot(&end).0 < 200 && count(&end, "lit_green_lamp") > 0, "{:?}", in_pot(&end));
}

fn switched(world: &World, [old, new]: [&str; 2]) -> World {
    let mut world = world.clone();
    let ([old, new], all) =
        ([old, new].map(|it| world.materials.handle(it).unwrap()), world.size.sides());
    world.edit(Edits::new().replace(Shape::rectangle((0, 0), all.into()), old, new)).unwrap();
    world
}

const CLOSING: [&str; 2] = ["switch", "closed_switch"];

fn mean_place(world: &World, material: &str) -> [i32; 2] {
    let cells = cells_of(world, material);
    [cells.iter().map(|at| at.0).sum::<i32>(), cells.iter().map(|at| at.1).sum()]
        .map(|sum| sum / cells.len() as i32)
}

#[test]
fn the_bridge_bears_the_cart_and_gives_way_under_its_load() {
    let world = scene("bridge", 512, 288);
    let crossing = after(&world, 900);
    assert!(mean_place(&crossing, "motor")[0] > 190 && crossing.counts() == world.counts());
    let end = after(&switched(&crossing, CLOSING), 500);
    assert!(mean_place(&end, "wood")[1] > 230 && mean_place(&end, "lead")[1] > 230);
}

#[test]
fn the_tower_stands_until_the_catapult_is_shot() {
    let world = scene("siege", 512, 288);
    let waiting = after(&world, 300);
    assert_eq!(waiting.counts(), world.counts());
    let end = after(&switched(&waiting, CLOSING), 700);
    assert!(cells_of(&end, "stone")[0].1 > cells_of(&world, "stone")[0].1 + 50);
}

#[test]
fn the_mills_wheels_turn_with_their_switches() {
    let spins = |world: &World| {
        [(104, 200), (282, 228), (456, 102)].map(|hub| world.body_at(hub).unwrap().spin > 0.002)
    };
    let world = scene("mill", 512, 288);
    assert_eq!(spins(&after(&world, 300)), [true, false, true]);
    assert_eq!(spins(&after(&switched(&world, CLOSING), 300))[1..], [true; 2]);
    assert_eq!(spins(&after(&switched(&world, ["closed_switch", "switch"]), 100)), [false; 3]);
}

#[test]
fn the_stamps_of_machines_work() {
    let placed = |name: &str| {
        let stamp = super::stamps::STAMPS.iter().find(|it| it.name == name).unwrap();
        let stamp = stamp.world(&Materials::default()).unwrap();
        let mut world = stamp.resized(Size { width: 560, height: 200 }).unwrap();
        world.set_collapse(true);
        world
    };
    for (name, material, moved) in
        [("cart", "motor", [50, 0]), ("door", "piston", [0, -40]), ("catapult", "iron", [250, 0])]
    {
        let idle = after(&placed(name), 100);
        let [x, y] = mean_place(&idle, material);
        let [start_x, start_y] = mean_place(&placed(name), material);
        assert!(
            (x - start_x).abs() < 3 && (y - start_y).abs() < 8,
            "{name} does not wait: {x} {y}"
        );
        let [end_x, end_y] = mean_place(&after(&switched(&idle, CLOSING), 300), material);
        assert!(
            end_x - x >= moved[0] && (moved[1] == 0 || end_y - y <= moved[1]),
            "{name}: {end_x} {end_y}"
        );
    }
    let wheel = after(&placed("wheel"), 60);
    assert!(wheel.joints.len() == 1 && wheel.bodies.len() == 1);
}

/// These have collapse on. Their fires are put out.
#[test]
fn no_scene_of_the_gallery_snaps_by_itself() {
    let names =
        ["harbour", "chain_reaction", "beach", "forest", "demolition", "bridge", "siege", "mill"];
    for name in names {
        let mut world = scene(name, 1024, 576);
        for fire in ["spark", "ember"] {
            world = switched(&world, [fire, "smoke"]);
        }
        let end = after(&world, 200);
        for debris in ["splinters", "scrap", "gravel", "shards", "broken_brick", "ash"] {
            assert_eq!(count(&end, debris), count(&world, debris), "{debris} in {name}");
        }
    }
}
