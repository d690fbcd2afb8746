//! Users' species files.

use std::path::PathBuf;

use pollster::FutureExt;

use crate::critters::script::Script;
use crate::critters::{Entrant, GpuArena, Roster, Setup};
use crate::testing::gpu;

fn files(folder: &tempfile::TempDir, sources: &[(&str, &str)]) -> Vec<PathBuf> {
    let write = |(name, source): &(&str, &str)| {
        let path = folder.path().join(name);
        std::fs::write(&path, source).map(|()| path).unwrap()
    };
    sources.iter().map(write).collect()
}

fn game(only: &[&str], files: &[PathBuf]) -> GpuArena {
    let roster =
        Roster::choose(&only.iter().map(|&it| it.into()).collect::<Vec<_>>(), files).unwrap();
    GpuArena::new(&gpu(), &Setup { roster, ..Setup::usual(1) }.arena().unwrap()).block_on().unwrap()
}

fn glyphs(game: &GpuArena, species: &str) -> Vec<String> {
    let mut glyphs: Vec<_> = game
        .read()
        .block_on()
        .unwrap()
        .critters()
        .filter(|it| it.species == species)
        .map(|it| it.glyph)
        .collect();
    glyphs.dedup();
    glyphs
}

#[test]
fn mistakes_are_told_by_the_users_own_line() {
    let doubling: String =
        (1..20).map(|n| format!("fn f{n}() {{ f{0}(); f{0}(); }} ", n - 1)).collect();
    for (line, expected) in [
        ("fn walk() -> u32 { return NORHT; }", "NORHT"),
        (
            "fn walk() -> u32 { return true; }",
            "The `return` expression does not match the declared return type",
        ),
        ("fn eat() -> u32 { return 1; }", "`fn eat() -> bool`"),
        ("fn colour() -> u32 { return 1; }", "did you mean `color`?"),
        ("fn move() -> u32 { return 1; }", "`walk`"),
        ("fn walk() -> u32 { return NORTH;", "ends early"),
        ("var n: u32;", "write `var<private>`"),
        ("fn walk() -> u32 { let a = 1; }", "must end in a `return`"),
        ("fn glyph() -> u32 { return 'W'; }", "`CHAR_W`"),
        ("fn random() {}", "redefinition"),
        ("fn born() { sites[0].status = 0u; }", "sites"),
        (
            "@group(0) @binding(0) var<storage, read_write> all: array<u32, 4>;",
            "`var<private>` only",
        ),
        ("var<workgroup> common_to_all: u32;", "`var<private>` only"),
        ("var<private> notes: array<u32, 9>;", "at most 8"),
        ("fn born() { var notes: array<u32, 99999999>; }", "at most 1024 bytes"),
        ("@compute @workgroup_size(1) fn main() { return; }", "entry point"),
        ("fn born() { workgroupBarrier(); }", "barriers"),
        ("fn born() { born(); }", "recursive"),
        (&format!("fn f0() {{}} {doubling}"), "operations long"),
    ] {
        let message = Script::compile(&format!("// Mine\r\n\r\n{line}\r\n"), "mine.wgsl")
            .err()
            .expect(line)
            .to_string();
        assert!(
            message.starts_with("mine.wgsl: line 3: ") && message.contains(expected),
            "{message}"
        );
    }
}

#[test]
fn a_deep_species_runs_or_is_refused_by_its_line() {
    let chain = |links| format!("if a == 9 {{}}{}", "else if a<1{}".repeat(links));
    let sum = |terms| format!("a = a{};", "+a".repeat(terms));
    let negations = format!("a = {}a;", "~".repeat(30_000));
    let folder = tempfile::tempdir().unwrap();
    let file = |line: &str| {
        let source =
            format!("// Mine\rfn walk() -> u32 {{ var a = random(4);\r{line}\rreturn a; }}");
        files(&folder, &[("mine.wgsl", &source)])
    };
    for (line, expected) in [
        (chain(130), "a `switch`"),
        (chain(2400), "a `switch`"),
        (sum(200), "with `let`"),
        (sum(4000), "with `let`"),
    ] {
        let message = Entrant::open(&file(&line)[0]).err().unwrap().to_string();
        assert!(message.contains("mine.wgsl: line 3: ") && message.contains(expected), "{message}");
    }
    for line in [sum(16_000), negations] {
        assert!(
            Entrant::open(&file(&line)[0]).err().unwrap().to_string().contains("operations long")
        );
    }
    // The deepest that are taken must run.
    let shapes: [&dyn Fn(usize) -> String; 2] = [&chain, &sum];
    for shape in shapes {
        let depths: Vec<_> = (0..200).collect();
        let refused =
            depths.partition_point(|&depth| Entrant::open(&file(&shape(depth))[0]).is_ok());
        assert!(refused > 100);
        game(&["mine"], &file(&shape(refused - 1))).step(1).block_on().unwrap();
    }
}

#[test]
fn twenty_files_with_the_same_names_inside_play_together() {
    let source = |n| {
        format!(
            "\u{feff}struct Site {{ look: vec2<i32>, status: array<f32, 2> }}\r\nconst SPECIES = {n};
            var<private> asked = Site(vec2(-1, SPECIES), array(0.5, 1.5));
            fn act(cell: i32) -> u32 {{ let sites = modf(asked.status[1]); return u32(cell + asked.look.x + i32(sites.whole)); }}
            fn walk() -> u32 {{ asked.status[1] += 1.0; return STAY; }}
            fn glyph() -> u32 {{ return CHAR_a + act(asked.look.y); }}"
        )
    };
    let sources: Vec<_> = (0..20).map(|n| (format!("kind {n}.wgsl"), source(n))).collect();
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(
        &["stone"],
        &files(&folder, &sources.iter().map(|(a, b)| (&**a, &**b)).collect::<Vec<_>>()),
    );
    game.step(2).block_on().unwrap();
    for n in 0..20 {
        assert_eq!(glyphs(&game, &format!("kind {n}")), [char::from(b'c' + n).to_string()]);
    }
}

#[test]
fn an_endless_loop_is_stopped_and_an_empty_file_has_the_defaults() {
    let endless =
        "fn walk() -> u32 { var n = 0u; loop { while true { n++; continue; } } return STAY; }";
    let folder = tempfile::tempdir().unwrap();
    let mut game =
        game(&["blank", "spin"], &files(&folder, &[("blank.wgsl", ""), ("spin.wgsl", endless)]));
    let before = game.read().block_on().unwrap();
    game.step(5).block_on().unwrap();
    let warnings: Vec<_> = game.warnings().collect();
    let [(0, blank), (1, spin)] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(blank.contains("blank.wgsl: it defines no behaviour") && spin.contains("was stopped"));
    assert_eq!(game.read().block_on().unwrap().sites, before.sites);
    assert_eq!(
        (glyphs(&game, "blank"), game.colors().block_on().unwrap()[0]),
        (vec!["?".into()], [0; 3])
    );
    assert!(before.on_cpu().unwrap_err().to_string().contains("GPU only"));
}

#[test]
fn a_taken_or_unknown_name_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let taken = Roster::choose(&[], &files(&folder, &[("bear.wgsl", "")])).err().unwrap();
    assert!(taken.to_string().contains("already a species named `bear`"));
    assert!(
        Roster::choose(&["Loin".into()], &[])
            .err()
            .unwrap()
            .to_string()
            .contains("did you mean `Lion`?")
    );
}

#[test]
fn the_manuals_species_competes_and_a_reload_keeps_the_game() {
    let examples: Vec<_> = include_str!("../../../docs/critters.md")
        .split("```wgsl")
        .skip(1)
        .map(|it| it.split("```").next().unwrap())
        .collect();
    examples.iter().for_each(|source| drop(Script::compile(source, "manual").unwrap()));
    let folder = tempfile::tempdir().unwrap();
    let path = files(&folder, &[("wolf.wgsl", examples.last().unwrap())]);
    let mut game = game(&["bear", "lion", "cheetah"], &path);
    game.step(200).block_on().unwrap();
    assert_eq!(game.scores().iter().max_by_key(|it| it.score).unwrap().name, "wolf");

    std::fs::write(
        &path[0],
        "var<private> notes: array<u32, 8>; fn glyph() -> u32 { return CHAR_X; }",
    )
    .unwrap();
    let changed =
        game.read().block_on().unwrap().with_entrant(3, Entrant::open(&path[0]).unwrap()).unwrap();
    let mut reloaded = GpuArena::new(&gpu(), &changed).block_on().unwrap();
    assert_eq!((reloaded.turn(), reloaded.scores()), (200, game.scores()));
    reloaded.step(45).block_on().unwrap();
    assert_eq!(glyphs(&reloaded, "wolf"), ["X"]);
}
