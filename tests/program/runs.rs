//! `sandsweep run` in scripts: pipes, expectations, signals and limits.

use std::io::{Read, Write};
use std::process::Stdio;

use crate::command_line::{Shell, text};
use crate::sandsweep;

#[test]
fn a_scene_comes_through_a_pipe_and_goes_out_frame_by_frame() {
    let mut command = sandsweep(".".as_ref(), "run - --ticks 3 --every 2");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"#: @ = sand\r@\r.\r.\r.\r").unwrap();
    let frames = [(0, "@..."), (2, "..@."), (3, "...@")].map(|(tick, column)| {
        let rows: String = column.chars().flat_map(|cell| [cell, '\n']).collect();
        format!("# tick {tick}\n#: @ = sand\n{rows}")
    });
    assert_eq!(text(&child.wait_with_output().unwrap().stdout), frames.concat());
}

#[test]
fn an_expectation_passes_or_shows_the_difference() {
    let shell = Shell::with(&[("a.txt", "#: @ = flower\ns@\n.."), ("after.txt", ".@\r\nS")]);
    shell.run("run a.txt --ticks 1 --expect after.txt");
    let failed = shell.output("run a.txt --ticks 0 --expect after.txt -o out.txt");
    let message = text(&failed.stderr);
    assert_eq!((failed.status.code(), &failed.stdout), (Some(1), &shell.file("out.txt")));
    assert!(
        message.contains("cell is 0,0") && message.contains("# expected") && message.contains("s@")
    );
}

#[test]
fn temperatures_are_reported_and_recorded() {
    let shell = Shell::with(&[("a.txt", "#: @ = iron at 800\n#: % = iron\n@0%\n000")]);
    let iron = serde_json::json!({ "min": 20.0, "mean": 410.0, "max": 800.0 });
    assert_eq!(shell.json("run a.txt --ticks 5 --check")["temperatures"]["iron"], iron);
    for backend in ["gpu", "cpu"] {
        shell.run(&format!("run a.txt --ticks 0 --record a.gif --view heat --backend {backend}"));
        let frame = image::load_from_memory(&shell.file("a.gif")).unwrap().into_rgb8();
        let pixel = frame[(frame.width() / 6, frame.height() / 4)];
        assert!(
            (0..3).all(|n| pixel[n].abs_diff([0xf5, 0x78, 0x14][n]) < 12),
            "{backend}: {pixel:?}"
        );
    }
}

#[test]
fn a_plain_recording_has_no_glow() {
    let shell = Shell::with(&[("a.txt", "v.")]);
    let [usual, plain] = ["materials", "plain"].map(|view| {
        shell.run(&format!("run a.txt --ticks 0 --record a.gif --view {view}"));
        let frame = image::load_from_memory(&shell.file("a.gif")).unwrap().into_rgb8();
        frame[(frame.width() * 3 / 4, frame.height() / 2)].0
    });
    assert!(plain == [0x12, 0x15, 0x1d] && usual[0] > plain[0] + 8, "{plain:?} {usual:?}");
}

#[test]
fn collapse_is_asked_for_by_a_flag_and_kept_by_a_save() {
    let shell = Shell::with(&[("a.txt", "3\n.\n.\n.")]);
    assert_eq!(shell.run("run a.txt --ticks 1"), "3\n.\n.\n.\n");
    assert_eq!(shell.run("run --collapse a.txt --ticks 8 --check -o a.sand"), ".\n3\n.\n.\n");
    for (flag, collapse, rows) in
        [("", true, ".\n.\n3\n.\n"), ("--collapse=false", false, ".\n3\n.\n.\n")]
    {
        let report = shell.json(&format!("run a.sand --ticks 3 -o b.txt {flag}"));
        assert!(report["collapse"] == collapse && text(&shell.file("b.txt")) == rows, "{flag}");
    }
}

#[test]
fn air_and_edges_are_set_by_flags_and_kept_by_a_save() {
    let shell = Shell::with(&[]);
    let run = |rest: &str| shell.json(&format!("run {rest} --ticks 30 --backend cpu"));
    let windy = run("wind_tunnel --size 96x48");
    let air = |report: &serde_json::Value, key: &str| report["air"][key].as_f64().unwrap();
    assert!(
        air(&windy, "max_speed") > 0.5 && air(&windy, "max_pressure") > air(&windy, "min_pressure")
    );
    assert_eq!(windy["edges"], "open");
    run("wind_tunnel --size 96x48 --air=false --edges Walls -o a.sand");
    let still = run("a.sand");
    assert!(air(&still, "max_speed") == 0.0 && still["edges"] == "walls");
    assert!(air(&run("a.sand --air --record a.gif --view air"), "max_speed") > 0.5);
}

#[test]
fn what_is_in_flight_is_counted_by_material() {
    let shell = Shell::with(&[("a.txt", &format!("{}sswqwss", ".......\n".repeat(30)))]);
    let report = shell.json("run a.txt --ticks 6");
    let amount = |key: &str, name: &str| report[key][name].as_u64().unwrap_or(0);
    let flying = ["sand", "water"].map(|name| amount("in_flight", name));
    assert!(flying[0] > 0 && flying[1] > 0 && report["balls"] == flying[0] + flying[1], "{report}");
    assert_eq!(
        [amount("counts", "sand") + flying[0], amount("counts", "water") + flying[1]],
        [4, 2]
    );
    assert_eq!(shell.json("run a.txt --ticks 0")["in_flight"].to_string(), "{}");
}

#[test]
fn a_materials_file_adds_to_those_of_a_save_unless_it_is_to_replace_them() {
    let shell = Shell::with(&[
        ("a.txt", "#: @ = putty\n@\n."),
        ("own.toml", "[material.putty]\ncolor = '#888'\n[material.unused]\ncolor = '#888'"),
        (
            "other.toml",
            "[material.putty]\ncolor = '#888'\nmoves = 'down'\n[material.soot]\ncolor = '#444'",
        ),
    ]);
    shell.run("run a.txt --materials own.toml --ticks 0 -o a.sand");
    for (flag, clashes, row) in [("", true, 0), ("--replace-materials", false, 1)] {
        let output =
            shell.output(&format!("run a.sand --materials other.toml {flag} --ticks 1 -o b.sand"));
        assert_eq!(text(&output.stderr).contains("the world keeps its own `putty`"), clashes);
        let saved = sandsweep::World::from_bytes(&shell.file("b.sand")).unwrap();
        let has = |name| saved.materials().handle(name).is_ok();
        assert!(
            saved.material_at(0, row) == Some("putty") && has("soot") && has("unused") == clashes
        );
    }
}

#[test]
fn a_closed_pipe_does_not_cost_the_output_or_hide_a_difference() {
    let shell = Shell::with(&[("a.txt", "s")]);
    let arguments =
        "run a.txt --size 600x600 --ticks 3 --every 1 --backend cpu -o b.sand --expect a.txt";
    let mut command = sandsweep(shell.0.path(), arguments);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(shell.json("run b.sand --ticks 0 --backend cpu")["tick"], 3);
}

#[test]
fn losses_and_doubts_are_told_once() {
    let shell = Shell::with(&[
        ("mine.toml", "[material.paper]\ncolor = '#fff'\ngroups = 'flamable'"),
        ("idle.wgsl", "// Nothing yet"),
    ]);
    for (arguments, expected) in [
        ("run orbit --size 64x64 --ticks 0 -o a.png", "a.png: a picture leaves out"),
        ("run empty --size 9x9 --ticks 0 --materials mine.toml", "mine.toml: line 3: `flamable`"),
        ("critters --ticks 1 --games 2 --species idle.wgsl", "idle.wgsl: it defines no behaviour"),
    ] {
        let output = shell.output(arguments);
        let message = text(&output.stderr);
        assert!(output.status.success() && message.lines().count() == 1, "{arguments}: {message}");
        assert!(message.contains(expected), "{message}");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::ffi::OsStrExt;
    use std::process::Command;

    use super::*;
    use crate::desktop::{Process, until};

    #[test]
    fn file_names_need_not_be_utf_8() {
        let shell = Shell::with(&[]);
        let [scene, save] = [b"\xe9.txt".as_slice(), b"\xe9.sand"].map(std::ffi::OsStr::from_bytes);
        std::fs::write(shell.0.path().join(scene), "s\n.").unwrap();
        let run = |arguments: &[_]| {
            text(
                &sandsweep(shell.0.path(), "run --ticks 1")
                    .args(arguments)
                    .output()
                    .unwrap()
                    .stdout,
            )
        };
        assert_eq!(run(&[scene, "-o".as_ref(), save]), ".\ns\n");
        assert!(run(&[save]).starts_with("1x2 at tick 2"));
    }

    #[test]
    fn an_interrupted_run_writes_what_it_has_and_a_killed_ones_draft_is_cleared() {
        let shell = Shell::with(&[]);
        let names = || {
            let names = shell.0.path().read_dir().unwrap().map(|it| it.unwrap().file_name());
            let names = names.map(|name| name.into_string().unwrap());
            names.filter(|name| name != ".cache").collect::<std::collections::BTreeSet<_>>()
        };
        let start = || {
            let (earlier, scene) = (names(), "run mix --size 64x64 --backend cpu");
            let arguments = format!("{scene} --ticks 999999999999 --record a.gif -o a.sand");
            let child =
                sandsweep(shell.0.path(), &arguments).stderr(Stdio::piped()).spawn().unwrap();
            let has_frames =
                |name: &String| shell.0.path().join(name).metadata().is_ok_and(|it| it.len() > 0);
            let program = Process(child);
            until("it records", || names().difference(&earlier).any(has_frames));
            program
        };
        drop(start());
        assert_eq!(names().len(), 1);

        for signal in ["INT", "TERM"] {
            let (mut program, mut message) = (start(), String::new());
            program.signal(signal);
            program.0.stderr.take().unwrap().read_to_string(&mut message).unwrap();
            assert_eq!(program.0.wait().unwrap().code(), Some(130));
            assert_eq!(Vec::from_iter(names()), ["a.gif", "a.sand"]);
            let saved = shell.json("run a.sand --ticks 0 --backend cpu");
            let tick = saved["tick"].as_u64().unwrap();
            assert_eq!(
                saved,
                shell.json(&format!("run mix --size 64x64 --backend cpu --ticks {tick}"))
            );
            assert!(
                message.contains(&format!("interrupted at tick {tick}; wrote a.gif and a.sand"))
            );
            let gif = shell.file("a.gif");
            let frames = gif::DecodeOptions::new().read_info(&gif[..]).unwrap().into_iter();
            assert_eq!(frames.map(Result::unwrap).count() as u64, tick + 1);
        }
    }

    #[test]
    fn running_out_of_memory_is_one_line() {
        for arguments in [
            "run empty --size 32768x32768 --ticks 1",
            "run empty --size 32768x8192 --ticks 0",
            "critters --size 8192x8192 --count 1 --ticks 1",
        ] {
            let script = format!("ulimit -v 900000 && exec \"$0\" {arguments} --backend cpu");
            let output = Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_sandsweep")])
                .output()
                .unwrap();
            let message = text(&output.stderr);
            assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
            assert!(message.contains("out of memory"));
        }
    }
}
