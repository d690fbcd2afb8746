//! `sandsweep run` with probes.

use sandsweep::{Probe, World};
use serde_json::{Value, json};

use crate::command_line::{Shell, text};

/// A labelled save with a probe of its own, in which a grain falls beside hot iron.
fn laboratory() -> Shell {
    let shell = Shell::with(&[("a.txt", "#: @ = iron at 800\ns0@\n.00\n...\n...\n...\n...")]);
    let path = |name| shell.0.path().join(name);
    let mut world = World::open(path("a.txt"), &Default::default()).unwrap();
    world.add_probe(Probe::new("=grain", "y:sand").unwrap()).unwrap();
    world.add_label("A grain", (1, 4), None).unwrap();
    world.save(path("a.sand")).unwrap();
    shell
}

#[test]
fn both_back_ends_write_the_same_log() {
    let shell = laboratory();
    let probes = "--probe Temperature:2,0 --probe count:sand --probe temperature:lava";
    for backend in ["gpu", "cpu"] {
        let flags = format!("--ticks 5 --every 2 --log a.csv --backend {backend}");
        let printed = shell.run(&format!("run a.sand {flags} {probes} --probe pressure:0,4"));
        assert!(printed.starts_with("3x6 at tick 5"), "{printed}");
        assert_eq!(
            text(&shell.file("a.csv")),
            "tick,'=grain,\"Temperature:2,0\",count:sand,temperature:lava,\"pressure:0,4\"\n\
             0,0,800,1,,0\n2,2,800,1,,0\n4,4,800,1,,0\n5,5,800,1,,0\n"
        );
    }
}

#[test]
fn json_comes_as_one_object_a_line() {
    let shell = laboratory();
    let printed = shell.run("run a.sand --ticks 4 --every 2 --json --probe count:sand");
    let objects = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let wanted = [0, 2, 4].map(|n| json!([n, { "=grain": f64::from(n), "count:sand": 1.0 }]));
    assert_eq!(Vec::from_iter(objects.map(|it| json!([it["tick"], it["probes"]]))), wanted);
    // There the interval is that of the frames.
    assert_eq!(shell.json("run a.sand --ticks 4 --every 2 --record a.gif")["tick"], 4);
}

#[test]
fn a_recording_shows_the_labels_with_or_without_a_gpu() {
    let shell = laboratory();
    for backend in ["gpu", "cpu"] {
        shell.run(&format!("run a.sand --ticks 0 --record a.gif --backend {backend}"));
        let frame = image::load_from_memory(&shell.file("a.gif")).unwrap().into_rgb8();
        let lower = frame.enumerate_pixels().filter(|(_, y, _)| *y > frame.height() * 2 / 3);
        let ink = lower.filter(|(.., pixel)| pixel.0.iter().all(|&it| it > 200)).count();
        assert!((50..1000).contains(&ink), "{backend}: {ink}");
    }
}
