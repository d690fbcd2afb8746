use pollster::FutureExt;

use super::*;
use crate::engine::Engine;
use crate::testing::{Lockstep, drawn, gpu, picture, rect, set_celsius, tuned};
use crate::world::Size;
use crate::{Backend, Materials, Simulation, scenes};

fn probes(measures: &str) -> Vec<Probe> {
    measures.split_whitespace().map(|it| it.parse().unwrap()).collect()
}

/// Both engines must read the same, to the bit.
fn readings(lockstep: &mut Lockstep, probes: &[Probe]) -> Vec<Option<f64>> {
    let readings = lockstep.gpu.read_probes(probes).unwrap();
    assert_eq!(readings, lockstep.cpu.read_probes(probes).unwrap(), "{probes:?}");
    readings
}

fn assert_reads(world: &World, wanted: &[(&str, Option<f64>)]) {
    let mut lockstep = Lockstep::new(world);
    for &(measure, value) in wanted {
        let reading = readings(&mut lockstep, &probes(measure))[0];
        assert_eq!(reading.map(log::rounded), value, "{measure}");
    }
}

fn labelled() -> World {
    let mut world = drawn([40, 30], |x, y| if x < 9 && y > 20 { "water" } else { "empty" });
    world.add_label("Zwölf °C\n=1+1", (5, 4), Some((2, 25))).unwrap();
    world.add_label("far", (38, 1), None).unwrap();
    world.add_probe(Probe::new("the, \"pot\"", "level:water@0,20,9,10").unwrap()).unwrap();
    world.add_probe("count:steam".parse().unwrap()).unwrap();
    world.add_probe(Probe { is_plotted: false, .."wind:39,0".parse().unwrap() }).unwrap();
    let instruments = world.instruments_mut();
    (instruments.every, instruments.ruler) = (7, Some([[1, 2].into(), [30, 4].into()]));
    instruments.stopwatch = Some(Stopwatch { started: 3, stopped: Some(9) });
    world
}

#[test]
fn counts_places_and_temperatures_are_those_of_the_cells_asked_for() {
    let mut world = drawn([70, 70], |x, y| match (x, y) {
        (10..30, 25..45) => "iron",
        (69, 69) => "clone",
        (68, 69) => "clone:sand",
        _ => "empty",
    });
    assert_reads(&world, &[("temperature:iron", Some(20.0))]);
    set_celsius(&mut world, rect(10, 25, 20, 10), 820.5);
    assert_reads(
        &world,
        &[
            ("count:iron", Some(400.0)),
            ("count:clone", Some(2.0)),
            ("count:lava", Some(0.0)),
            ("count:0,0,500,500", Some(402.0)),
            ("count:iron@28,31,9,2", Some(4.0)),
            ("x:iron", Some(19.5)),
            ("y:iron", Some(34.5)),
            ("temperature:10,25", Some(820.5)),
            ("temperature:iron", Some(420.25)),
            ("temperature:0,34,70,4", Some(220.125)),
            ("temperature:0,0", None),
            ("temperature:lava", None),
            ("count:70,0", None),
        ],
    );
}

#[test]
fn a_sum_may_outgrow_32_bits() {
    let mut world = drawn([400, 400], |_, _| "rock");
    set_celsius(&mut world, rect(0, 0, 400, 400), 3000.0);
    assert_reads(&world, &[("temperature:rock", Some(3000.0))]);
}

#[test]
fn a_level_is_not_misled_by_spray_bubbles_or_a_hull() {
    let world = picture("w....\n.....\nww33.\nbww3.\nwwww.\n0000.");
    let levels = [("level:0,0,5,5", 3.0), ("level:1,3", 2.0), ("level:2,0,2,5", 2.0)];
    assert_reads(&world, &levels.map(|(measure, level)| (measure, Some(level))));
    assert_reads(&world, &[("level:oil", Some(0.0)), ("level:4,5", Some(0.0))]);
}

#[test]
fn power_is_read_in_wires_lamps_crossings_and_sources() {
    let world = drawn([80, 40], |x, y| match (x, y) {
        (0, 33) => "battery",
        (40, 33) => "crossing",
        (79, 33) => "lamp",
        (_, 33) | (40, _) => "wire",
        _ => "empty",
    });
    let on = ["0,33", "70,33", "40,33", "79,33", "0,0,80,40"].map(|at| (at, 1.0));
    for (at, power) in on.into_iter().chain([("40,0,1,33", 0.0), ("5,5", 0.0)]) {
        assert_reads(&world, &[(&format!("power:{at}"), Some(power))]);
    }
    assert_reads(&drawn([4, 4], |_, _| "wire"), &[("power:1,1", Some(0.0))]);
}

#[test]
fn both_engines_agree_on_a_running_world_which_reading_does_not_change() {
    let size = Size { width: 200, height: 120 };
    let large = crate::gpu::Tuning { longest_small_side: 0, bundle_bytes: 0, ..gpu().tuning };
    let cases = [
        ("volcano", "temperature:lava wind:60,5,80,60 pressure:60,5,80,60 count:smoke y:lava"),
        ("dam", "level:120,0,30,120 x:water"),
    ];
    for ((scene, measures), tuning) in cases.into_iter().zip([large, gpu().tuning]) {
        let world = scenes::find(scene).unwrap().world(size, 1, &Materials::default()).unwrap();
        let (mut lockstep, probes) = (tuned(&world, tuning), probes(measures));
        let first = readings(&mut lockstep, &probes);
        let later = (0..8).map(|_| (lockstep.leap(23), readings(&mut lockstep, &probes)).1);
        let later = Vec::from_iter(later);
        for (n, probe) in probes.iter().enumerate() {
            assert!(later.iter().any(|it| it[n] != first[n]), "{} stays as it is", probe.name);
        }
    }
}

#[test]
fn power_is_read_at_the_very_tick_and_disturbs_no_circuit() {
    let world = drawn([70, 3], |x, y| match (x, y) {
        (0, 1) => "clock",
        (69, 1) => "lamp",
        (_, 1) => "wire",
        _ => "empty",
    });
    let probes = probes("power:50,1");
    for mut lockstep in [
        Lockstep::new(&world),
        tuned(&world, crate::gpu::Tuning { longest_small_side: 0, ..gpu().tuning }),
    ] {
        let all = (0..130).map(|_| (readings(&mut lockstep, &probes)[0], lockstep.leap(1)).0);
        assert!(Vec::from_iter(all).chunk_by(PartialEq::eq).count() > 2, "it never blinks");
    }
}

#[test]
fn an_answer_tells_of_the_tick_at_which_it_was_asked_for() {
    let (mut lockstep, probes) = (Lockstep::new(&picture("s\n.\n.\n.\n.")), probes("y:sand"));
    let world = &mut lockstep.gpu.world;
    let ask = |encoder: &mut _| {
        world.step(encoder, 2)?;
        let answer = world.read_probes(encoder, &probes)?;
        world.step(encoder, 2).map(|()| answer)
    };
    assert_eq!(gpu().ask(ask).block_on().unwrap(), [Some(2.0)]);
}

#[test]
fn instruments_are_saved_and_change_no_hash() {
    let (world, folder) = (labelled(), tempfile::tempdir().unwrap());
    let path = folder.path().join("a.sand");
    world.save(&path).unwrap();
    let opened = World::open(&path, &Materials::default()).unwrap();
    assert_eq!(opened.instruments, world.instruments);
    let bare = World { instruments: Arc::default(), ..world.clone() };
    let [with, without] = [&opened, &bare].map(|it| Lockstep::new(it).leap(20));
    assert_eq!((with.hash(), &with.instruments), (without.hash(), &world.instruments));
}

#[test]
fn instruments_move_with_the_cells_when_a_world_is_resized() {
    let world = labelled();
    let larger = world.resized(Size { width: 60, height: 35 }).unwrap();
    assert_eq!(larger.instruments.labels[0].arrow, Some((12, 30)));
    assert_eq!(larger.probes()[0].read(&larger), Some(9.0));
    assert_eq!(larger.resized(world.size).unwrap().instruments, world.instruments);
    let smaller = world.resized(Size { width: 32, height: 30 }).unwrap();
    assert_eq!((smaller.instruments.labels.len(), smaller.probes().len()), (1, 2));
}

#[test]
fn a_probe_is_typed_loosely_and_a_wrong_one_says_why() {
    let typed: Probe = " Count : Fine Sand @ 1, 2, 3, 4".parse().unwrap();
    assert_eq!(typed.measure.to_string(), "count:fine_sand@1,2,3,4");
    // The window can pin a probe to a material of any name, and its save must open.
    assert_eq!("x:a@b,c@1,2".parse::<Measure>().unwrap().material.unwrap(), "a@b,c");
    let mut world = World::new(2000, 600).unwrap();
    world.add_probe("count:sand".parse().unwrap()).unwrap();
    for (text, cause) in [
        ("temperature", "looks like"),
        ("temperature:", "looks like"),
        ("count:1,2,0,4", "looks like"),
        ("count:-1,2", "looks like"),
        ("temprature:1,2", "did you mean `temperature`"),
        ("count:watre", "did you mean `water`"),
        ("pressure:steam", "read at a place"),
        ("level:sand", "no liquid"),
        ("level:water", "at most 1048576 cells"),
        ("wind:2000,0", "outside"),
        ("count:sand", "already"),
    ] {
        let error = text.parse().and_then(|probe| world.add_probe(probe)).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let names = ["=1+1", "-2", "@A1", "\t=1", "1/2", "a, \"b\"\nc"];
    let probes = names.map(|name| Probe::new(name, "temperature:0,0").unwrap());
    let mut simulation = Simulation::new(picture("s\n."), Backend::Cpu).unwrap();
    let mut csv = Vec::new();
    simulation.log(&probes, 1, 5).unwrap().write_csv(&mut csv).unwrap();
    let wanted =
        "tick,'=1+1,'-2,'@A1,'\t=1,'1/2,\"a, \"\"b\"\"\nc\"\n0,20,20,20,20,20,20\n1,,,,,,\n";
    assert_eq!(String::from_utf8(csv).unwrap(), wanted);
}
