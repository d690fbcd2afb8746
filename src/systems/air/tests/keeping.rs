//! What air costs, and that it survives all that a world goes through.

use pollster::FutureExt;

use super::super::gpu::AIRED_TILES;
use super::*;
use crate::gpu::{GpuEngine, Tuning};
use crate::world::{Over, Paste, Rect, Size, Slots};

const LABELS: [&str; 4] = ["stirring", "blowing", "air", "bursting"];

fn gusty() -> World {
    later(&World::scene("gale", 150, 90, 1, &Materials::default()).unwrap(), 5)
}

#[test]
fn a_world_that_nothing_stirs_pays_nothing_and_keeps_its_hash() {
    for scene in ["mix", "dam", "furnace"] {
        let world = World::scene(scene, 130, 70, 1, &Materials::default()).unwrap();
        let mut airless = world.clone();
        airless.set_air(false);
        let [mut on, mut off] = [&world, &airless].map(|it| GpuEngine::new(&gpu(), it).unwrap());
        assert!(world.air() && labels(&mut on) == labels(&mut off), "{scene}");
        assert_eq!(on.bytes().unwrap(), off.bytes().unwrap());
        assert_eq!(after(&world, 20).hash(), after(&airless, 20).hash());
    }
}

#[test]
fn it_adds_at_most_ten_dispatches_and_a_byte_a_cell() {
    let parts = [("smoke", [0, 0, 9, 9]), ("glass", [20, 20, 9, 9]), ("shards", [40, 0, 9, 9])];
    let mut world = collapsing(built([1024, 512], &parts));
    let [(calls, bytes), (fewer, less)] = [true, false].map(|air| {
        world.set_air(air);
        let mut engine = with_lists(&world);
        (engine.dispatches().unwrap()[0], engine.bytes().unwrap().0)
    });
    assert!((1..=10).contains(&(calls - fewer)), "{calls} and {fewer}");
    assert!(bytes - less <= 1024 * 512, "{bytes} and {less}");
}

#[test]
fn still_air_is_left_alone_while_sand_falls_through_it() {
    let parts = [("sand", [500, 0, 200, 20]), ("compressor", [0, 0, 1, 1])];
    let mut engine = with_lists(&built([800, 300], &parts));
    assert!(labels(&mut engine).iter().any(|label| LABELS.contains(label)));
    engine.step(5).unwrap();
    assert_eq!(lengths(&mut engine, &[&AIRED_TILES]), [0]);
}

#[test]
fn the_engines_agree_on_random_worlds_of_any_size_and_tuning() {
    let names = [
        "steam",
        "fire",
        "dust",
        "snow",
        "water",
        "glass",
        "wall",
        "fan",
        "left_fan",
        "compressor",
        "vacuum",
        "pressure_sensor",
        "carbon_dioxide",
        "gravel",
        "mesh",
        "paper",
    ];
    for (seed, sides) in (0..).zip([[131, 70], [66, 97], [5, 40], [200, 3], [127, 63], [64, 32]]) {
        let mut world = random_world(sides, &Materials::default(), &names, seed);
        world.set_collapse(seed % 2 == 0);
        world.settings.open_edges = seed % 3 == 1;
        let tuning = match seed % 3 {
            0 => gpu().tuning,
            1 => Tuning { longest_small_side: 0, bundle_bytes: 0, ..gpu().tuning },
            _ => Tuning::HARDWARE,
        };
        assert!(has_air(&tuned(&world, tuning).check(70)), "{seed}");
    }
}

#[test]
fn a_wave_wakes_the_tiles_that_it_comes_to() {
    let parts = [("dust", [400, 150, 30, 10]), ("glass", [300, 0, 2, 100])];
    let mut lockstep =
        tuned(&built([450, 160], &parts), Tuning { longest_small_side: 0, ..gpu().tuning });
    let still = lockstep.leap(300);
    edit(&mut lockstep, Edits::new().pressurize(Shape::circle((200, 60), 20), 1500.0));
    let end = lockstep.check(80);
    assert!(count(&end, "shards") > 0 && cells_of(&end, "dust") != cells_of(&still, "dust"));
}

#[test]
fn a_save_and_an_undo_keep_the_air() {
    let world = gusty();
    assert_eq!(World::from_bytes(&world.to_bytes().unwrap()).unwrap().difference(&world), None);
    let snapshot = GpuEngine::new(&gpu(), &world).unwrap().snapshot(None).block_on().unwrap();
    let mut restored = GpuEngine::restore(&gpu(), &snapshot).block_on().unwrap();
    let end = restored.step(20).and_then(|()| restored.read()).unwrap();
    assert_eq!(end.difference(&later(&world, 20)), None);
    assert!(has_air(&end));
}

#[test]
fn switching_it_off_drops_the_air_and_a_save_remembers_that() {
    let mut lockstep = Lockstep::new(&gusty());
    edit(&mut lockstep, Edits::new().set_air(false).blow(rect(0, 0, 50, 50), [1.0, 0.0]));
    let airless = lockstep.check(5);
    assert!(!has_air(&airless) && !World::from_bytes(&airless.to_bytes().unwrap()).unwrap().air());
    edit(&mut lockstep, Edits::new().set_air(true).blow(rect(0, 0, 50, 50), [1.0, 0.0]));
    assert_eq!(lockstep.leap(0).air_at((20, 20)).unwrap().wind, [1.0, 0.0]);
    lockstep.check(5);
}

#[test]
fn a_tank_keeps_its_pressure_inside_wherever_it_is_resized_or_pasted_to() {
    let world = tank();
    let engine = GpuEngine::new(&gpu(), &world).unwrap();
    let region =
        gpu().ask(|it| engine.world.read_region(it, (19, 39), (63, 53))).block_on().unwrap();
    assert_eq!(region.air_at((50, 60)), world.air_at((50, 60)));
    let excerpt = &region.into_excerpt().unwrap();
    for shift in 0..4 {
        let resized = world.resized(Size { width: 200 + 2 * shift, height: 100 + shift }).unwrap();
        let blank = built([200, 100], &[]);
        let (area, slots) = (
            Rect::sized((19 + shift as i32, 39 + shift as i32), (63, 53)),
            &Slots::of_world(&blank),
        );
        let paste = Paste { excerpt, area, over: Over::Anything, size: blank.size, slots };
        let mut lockstep = Lockstep::new(&blank);
        lockstep.leap(50);
        paste.edits().unwrap().iter().for_each(|edit| lockstep.edit(edit).unwrap());
        for end in [later(&resized, 10), lockstep.check(10)] {
            let all = end.air_summary();
            assert_eq!([all.min_pressure, all.max_pressure, all.max_speed], [0.0, 200.0, 0.0]);
        }
    }
}

#[test]
fn the_wind_turns_with_a_copy() {
    let mut world = built([40, 40], &[]);
    world.edit(Edits::new().blow(rect(0, 0, 40, 40), [2.0, 1.0])).unwrap();
    let turned = world.rearranged(world.size, |(x, y)| (y, 39 - x)).unwrap();
    assert_eq!(turned.air_at((20, 20)).unwrap().wind, [-1.0, 2.0]);
}

#[test]
fn a_push_that_is_no_number_is_refused() {
    let (mut world, all) = (built([40, 40], &[]), rect(0, 0, 40, 40));
    assert!(world.edit(Edits::new().pressurize(all, 5.0).blow(all, [f64::NAN, 0.0])).is_err());
    assert!(world.edit(Edits::new().pressurize(all, f64::INFINITY)).is_err() && !has_air(&world));
    world.edit(Edits::new().pressurize(all, 1e300).blow(all, [-1e300, 1e300])).unwrap();
    assert!(has_air(&Lockstep::new(&world).check(20)));
}
