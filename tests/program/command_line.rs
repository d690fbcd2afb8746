use std::io::Read;
use std::process::{Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::sandsweep;

pub struct Shell(pub TempDir);

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl Shell {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, contents)| {
            std::fs::write(folder.path().join(name), contents).unwrap()
        });
        Self(folder)
    }

    pub fn output(&self, arguments: &str) -> Output {
        sandsweep(self.0.path(), arguments).output().unwrap()
    }

    pub fn run(&self, arguments: &str) -> String {
        let output = self.output(arguments);
        assert!(output.status.success(), "{arguments}: {}", text(&output.stderr));
        text(&output.stdout)
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    pub fn file(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_text_scene_comes_back_as_text() {
    let ash = "[material.ash]\nsymbol = '@'\ncolor = '#888'\nmoves = 'down'";
    let shell = Shell::with(&[
        ("a.txt", "\u{feff}# Two\r\nS.s\r\nr.r\r\n"),
        ("b.txt", "@\n."),
        ("ash.toml", ash),
    ]);
    assert_eq!(shell.run("run a.txt --ticks 1 --check"), "s..\nrsr\n");
    assert_eq!(
        shell.run("run a.txt --ticks 0 --size 5x3 --backend cpu -o out.txt"),
        ".....\n.s.s.\n.r.r.\n"
    );
    assert_eq!(shell.file("out.txt"), b".....\n.s.s.\n.r.r.\n");
    assert_eq!(shell.run("run b.txt --ticks 1 --materials ash.toml"), ".\n@\n");
    assert!(shell.run("materials --materials ash.toml").contains("@  ash"));
    assert!(shell.run("scenes").contains("hourglass"));
}

#[test]
fn materials_are_listed_as_json_and_as_the_manuals_tables() {
    let own = "[material.'a|b']\nlike = 'oil'\ndescription = '<i>\"x\"'";
    let shell = Shell::with(&[("own.toml", own)]);
    let list = shell.json("materials --materials own.toml");
    let find = |name: &str| list.as_array().unwrap().iter().find(|it| it["name"] == name);
    assert!(list.as_array().unwrap().len() > 120 && find("lit_lamp").is_none());
    let (water, own) = (find("water").unwrap(), find("a|b").unwrap());
    assert_eq!([&water["symbol"], &water["kind"], &water["color"][0]], ["w", "liquid", "#2470cf"]);
    assert!(own["symbol"].is_null() && own["density"] == 850.0 && own["section"] == "Fuels");

    assert_eq!(shell.run("materials --markdown"), include_str!("../../docs/material-list.md"));
    let tables = shell.run("materials --markdown --materials own.toml");
    assert!(tables.contains(r#"| a\|b |  | \<i\>"x" |"#));
}

#[test]
fn back_ends_saves_and_pictures_agree() {
    let shell = Shell::with(&[]);
    let whole = shell.json("run mix --size 100x70 --ticks 40");
    assert_eq!([&whole["width"], &whole["height"], &whole["tick"]], [100, 70, 40]);
    assert_eq!(whole, shell.json("run mix --size 100x70 --ticks 40 --backend cpu -o all.png"));
    assert_ne!(whole["hash"], shell.json("run mix --size 100x70 --ticks 40 --seed 2")["hash"]);
    assert_ne!(
        whole["hash"],
        shell.json("run mix --size 100x70 --ticks 40 --blocks 2x2 --check")["hash"]
    );
    shell.run("run mix --size 100x70 --ticks 20 -o half.sand --record half.gif --every 5");
    assert_eq!(whole, shell.json("run half.sand --ticks 20"));
    assert_eq!(whole["counts"], shell.json("run all.png --ticks 0")["counts"]);
    assert_eq!(
        gif::DecodeOptions::new()
            .read_info(&shell.file("half.gif")[..])
            .unwrap()
            .into_iter()
            .count(),
        5
    );
}

#[test]
fn bad_input_gets_one_line_and_a_failure() {
    let shell = Shell::with(&[
        ("bad.txt", "..\n.?"),
        ("bad.wgsl", "\nfn walk() {}"),
        ("bad.toml", "[material.a]\ncolr = 1"),
        ("ok.wgsl", ""),
    ]);
    for (arguments, expected) in [
        ("run rain --ticks 1 --size 0x5", "1 to 32768"),
        ("run rain --ticks 1 --size 32769x5", "1 to 32768"),
        ("dam --ticks 10", "sandsweep run SCENE"),
        ("run missing.txt --ticks 1", "missing.txt"),
        ("run rian --ticks 1", "did you mean `rain`?"),
        ("run nonesuch --ticks 1", "the choices are demo, hourglass"),
        ("run - --ticks 1", "standard input: there is no grid"),
        ("run rain --ticks 999999999999 --expect missing.txt", "missing.txt"),
        ("run rain --ticks 1 --probe count:sand", "--probe needs --log"),
        ("run rain --ticks 1 --json --probe count:snad", "did you mean `sand`?"),
        ("run rain --ticks 1 --json --probe heat:1,1", "unknown quantity `heat`"),
        ("run rain --ticks 1 --json --probe pressure:5000,1", "lies outside the 1024x576 world"),
        ("run rain --ticks 1 --log rain.sand --probe count:sand", "must end in .csv"),
        ("run \x1b[2J.txt --ticks 1", "\\u{1b}[2J.txt"),
        ("run bad.txt --ticks 1", "line 2: column 2"),
        ("run rain --ticks 999999999999 -o no/such/place.png", "no/such/place.png"),
        ("run rain --ticks 1 --adapter nonesuch", "this machine has"),
        ("run rain --ticks 1 --materials bad.toml", "bad.toml: line 2"),
        ("run dam --ticks 1 --blocks 2x2", "water"),
        ("critters --ticks 1 --count 800", "too many critters"),
        ("critters --ticks 1 --species bad.wgsl", "bad.wgsl: line 2"),
        ("critters --ticks 1 --species ok.wgsl --backend cpu", "GPU only"),
        ("ball --at 900,5 --velocity 0,0", "inside"),
        #[cfg(target_os = "linux")]
        ("empty", "needs no display"),
    ] {
        let output = shell.output(arguments);
        let message = text(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments}");
        assert!(
            message.contains(expected) && message.lines().count() == 1,
            "{arguments}: {message}"
        );
    }
}

#[test]
fn with_no_adapter_a_run_falls_back_unless_told_not_to() {
    let shell = Shell::with(&[]);
    for (arguments, succeeds) in [
        ("run rain --ticks 1", true),
        ("run rain --ticks 1 --backend gpu", false),
        ("run rain --ticks 1 --check", false),
        ("", false),
    ] {
        // This back end is not built in.
        let output =
            sandsweep(shell.0.path(), arguments).env("WGPU_BACKEND", "gl").output().unwrap();
        assert_eq!(output.status.success(), succeeds);
        assert!(text(&output.stderr).contains("mesa-vulkan-drivers"));
    }
}

#[test]
fn a_closed_pipe_ends_a_run_quietly() {
    let shell = Shell::with(&[("a.txt", "s")]);
    let mut command =
        sandsweep(shell.0.path(), "run a.txt --size 2000x2000 --ticks 0 --backend cpu");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_ball_is_followed_until_it_leaves() {
    let shell = Shell::with(&[]);
    let throw = "ball --at 100,50 --velocity 5,-6 --gravity 2";
    assert!(
        shell
            .run(&format!("{throw} -o a.csv"))
            .starts_with("After step  1 the ball is at (105.00, 44.00)\n")
    );
    assert_eq!(text(&shell.file("a.csv")).lines().nth(10), Some("10,150,80,5,14"));
    assert_eq!(
        shell.json(&format!("{throw} -o a.png"))[0],
        json!({"step": 1, "x": 105.0, "y": 44.0, "vx": 5.0, "vy": -4.0})
    );
    assert_eq!(image::load_from_memory(&shell.file("a.png")).unwrap().width(), 500);
    let leaving = shell.output("ball --at 25,50 --velocity -10,0 --gravity -0.5 --backend cpu");
    assert!(text(&leaving.stdout).lines().count() == 2 && text(&leaving.stderr).contains("left"));
}

#[test]
fn critters_play_without_a_window() {
    let shell = Shell::with(&[]);
    let game = shell.json("critters --ticks 60 --check --list");
    assert_eq!(game, shell.json("critters --ticks 60 --backend cpu --list"));
    let total = |key: &str| {
        game["species"].as_array().unwrap().iter().map(|it| it[key].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!(total("score"), total("alive") + total("eaten") + total("kills"));
    assert_eq!(game["critters"].as_array().unwrap().len() as u64, total("alive"));
    let tournament = shell.json("critters --ticks 60 --games 3 --only stone,TORERO --backend cpu");
    assert_eq!(
        (&tournament["species"][1]["wins"], &tournament["games"][2]["seed"]),
        (&json!(3), &json!(3))
    );
}

#[test]
fn the_benchmark_reports_every_engine() {
    let report =
        Shell::with(&[]).json("--bench --size 96x64 --ticks 2 --scene rain,critters --profile");
    let [rain, critters, full] = &report["results"].as_array().unwrap()[..] else {
        panic!("{report}")
    };
    for key in [
        "cells_per_second",
        "baseline_cells_per_second",
        "cpu_cells_per_second",
        "frame_milliseconds",
        "draw_milliseconds",
        "gpu_bytes_per_cell",
    ] {
        assert!(rain[key].as_f64().unwrap() > 0.0, "{key}");
    }
    assert!(rain["draw_milliseconds"].as_f64() < rain["frame_milliseconds"].as_f64());
    assert_eq!(
        [&rain["width"], &rain["height"], &rain["ticks"], &full["critters"]],
        [96, 64, 2, 5836]
    );
    assert!(
        report["adapter"].is_string()
            && rain["profile"].is_array()
            && critters["baseline_cells_per_second"].is_null()
    );
    assert_eq!(report["agrees_with_cpu"], true);
}

#[test]
fn check_passes_every_system_that_has_a_folder() {
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/systems")).unwrap();
    let folders = folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let names = folders.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned());
    // Only the tests have dye.
    let names: Vec<_> = names.filter(|name| !["tests", "dye"].contains(&name.as_str())).collect();
    assert!(names.len() >= 9);

    let shell = Shell::with(&[]);
    let (report, printed) = (shell.json("check"), shell.run("check --seed 5"));
    let systems: Value = names.iter().map(|name| (name, true)).collect();
    assert_eq!(report, json!({"passed": true, "adapter": report["adapter"], "systems": systems}));
    for name in &names {
        let says_so = |line: &str| line.split_whitespace().take(2).eq([name, "passed"]);
        assert!(printed.lines().any(says_so), "{printed}");
    }
    let (_, summary) = printed.split_once("For a report:\n").expect(&printed);
    assert!(summary.contains(report["adapter"].as_str().unwrap()), "{summary}");
    assert!(summary.contains("GPU against CPU: passed"), "{summary}");
    assert!(text(&shell.output("check --size 9x9").stderr).contains("worlds of its own"));
}

#[test]
fn the_benchmark_ends_with_lines_for_a_report() {
    let printed = Shell::with(&[]).run("--bench --size 96x64 --ticks 2 --scene rain,dam");
    let (_, report) = printed.split_once("For a report:\n").expect(&printed);
    let labels: Vec<_> =
        report.lines().skip(1).filter_map(|line| line.trim().split_once(": ")).collect();
    let [("Adapter", adapter), ("Driver", _), ("GPU against CPU", check), (_, ratios)] = labels[..]
    else {
        panic!("{report}")
    };
    assert!(!adapter.is_empty() && check.starts_with("passed"), "{report}");
    assert!(ratios.starts_with("rain ") && ratios.contains("x, dam "), "{report}");
}
