//! The real window, driven as a user would.

mod keeping;

use std::collections::{BTreeMap, BTreeSet};

use sandsweep::{Materials, World};

use crate::desktop::{Desktop, until};

/// The middle shades of classic sand.
const SAND: [u8; 3] = [0xd5, 0xa5, 0x51];
const FINE_SAND: [u8; 3] = [0xe9, 0xd2, 0x9f];
/// Behind a button that is chosen or recommended.
const CHOSEN: [u8; 3] = [0x6b, 0x54, 0x24];
/// The world is to the right of this column.
const PANEL: usize = 300;

/// Types a path into a dialog that `keys` opens.
fn give_path(desktop: &Desktop, keys: &str, path: &str) {
    desktop.input(&format!("key {keys}"));
    until("its field has the focus", || desktop.find([0xff, 0xee, 0xc8], PANEL).len() > 300);
    desktop.input(&format!("type {path}"));
    desktop.input("key Return");
}

#[test]
fn paint_see_it_fall_zoom_undo_save_and_reopen() {
    let desktop = Desktop::new();
    let mut program = desktop.start("empty --size 160x120");
    let sand = || desktop.find(SAND, PANEL);
    draw(&desktop);
    assert!(sand().iter().all(|&(_, y)| y < 200));

    desktop.input("key space");
    until("the sand has fallen", || sand().len() > 2000 && sand().iter().all(|&(_, y)| y > 450));
    let unzoomed = sand().len();
    desktop.input("mousemove 550 540 click --repeat 4 4");
    until("it is larger", || sand().len() > 2 * unzoomed);

    desktop.input("key f 3 mousemove 500 250 click 1 key ctrl+z");
    give_path(&desktop, "ctrl+s", "mine");
    until("it is saved", || desktop.title() == "mine.sand - Sandsweep");
    let saved = World::open(desktop.path("mine.sand"), &Materials::default()).unwrap();
    assert_eq!(saved.counts().into_keys().collect::<Vec<_>>(), ["sand"]);
    desktop.input("key ctrl+q");
    assert!(program.succeeds());

    let _program = desktop.start("empty --size 64x64");
    give_path(&desktop, "ctrl+shift+o", "mine.sand");
    until("it is back", || desktop.title() == "mine.sand - Sandsweep" && sand().len() > 2000);
    desktop.input("key F12");
    let is_screenshot = |entry: std::io::Result<std::fs::DirEntry>| {
        let name = entry.unwrap().file_name().into_string().unwrap();
        name.starts_with("mine-2") && name.ends_with(".png")
    };
    until("the screenshot is written", || desktop.path("").read_dir().unwrap().any(is_screenshot));
}

#[test]
fn keys_paint_in_a_world_that_fills_the_view_and_undo_leaves_it_running() {
    let desktop = Desktop::new();
    let mut program = desktop.start("empty");
    let sand = || desktop.find(SAND, PANEL);
    desktop.input("key 2 sleep 1 key Return sleep 1 keydown Return");
    until("it pours", || sand().len() > 300);
    desktop.input("keyup Return sleep 0.5 key Return sleep 0.5 key ctrl+z");
    desktop.input("sleep 1 key Left Up Return");
    until("all has fallen", || sand().len() > 300 && sand().iter().all(|&(_, y)| y > 450));

    desktop.input("key Escape space");
    give_path(&desktop, "ctrl+s", "mine");
    until("it is saved", || desktop.title() == "mine.sand - Sandsweep");
    desktop.input("key ctrl+q");
    assert!(program.succeeds());
    let saved = World::open(desktop.path("mine.sand"), &Materials::default()).unwrap();
    // The view is 650 by about 540.
    assert!((1.15..1.25).contains(&(f64::from(saved.width()) / f64::from(saved.height()))));
}

#[test]
fn a_world_that_was_paused_is_opened_and_restored_paused() {
    let desktop = Desktop::new();
    let hangs = || {
        until("it shows", || desktop.find(SAND, PANEL).len() > 2000);
        desktop.input("sleep 2");
        assert!(desktop.find(SAND, PANEL).iter().all(|&(_, y)| y < 200));
    };
    let mut program = desktop.start("empty --size 160x120");
    draw(&desktop);
    give_path(&desktop, "ctrl+s", "mine");
    until("it is saved", || desktop.title() == "mine.sand - Sandsweep");
    desktop.input("key ctrl+q");
    assert!(program.succeeds());

    let program = desktop.start("mine.sand");
    hangs();
    drop(program);

    let _program = desktop.start("empty --size 64x64");
    restore(&desktop);
    hangs();
    desktop.input("key space");
    until("it falls", || desktop.find(SAND, PANEL).iter().any(|&(_, y)| y > 300));
}

#[test]
fn an_earlier_releases_default_size_is_timed_again_and_compiled_shaders_are_kept() {
    let desktop = Desktop::new();
    let file = desktop.path(&format!("{DATA}/default-size.json"));
    let sizes = || -> BTreeMap<String, String> {
        serde_json::from_slice(&std::fs::read(&file).unwrap_or_default()).unwrap_or_default()
    };
    let run_until_timed = || {
        let mut program = desktop.start("--paused");
        until("the size is stored", || sizes().keys().any(|key| key.starts_with("demo on ")));
        desktop.input("key ctrl+q");
        assert!(program.succeeds());
        sizes().pop_first().unwrap()
    };
    let (key, _) = run_until_timed();
    let caches = std::env::var_os("XDG_CACHE_HOME").map_or(desktop.path(".cache"), Into::into);
    assert!(caches.join("sandsweep").read_dir().unwrap().count() > 0);

    // No software driver runs that smoothly.
    let earlier = BTreeMap::from([(key.trim_start_matches("demo on "), "2048x1152")]);
    std::fs::write(&file, serde_json::to_vec(&earlier).unwrap()).unwrap();
    assert_ne!(run_until_timed().1, "2048x1152");
}

#[test]
fn the_help_menu_checks_the_gpu_and_the_window_may_close_meanwhile() {
    const FAILED: [u8; 3] = [0xff, 0x9a, 0x85];
    let desktop = Desktop::new();
    let mut program = desktop.start("empty --size 64x64 --paused");
    let begin = || {
        desktop.input(
            "mousemove 175 15 sleep 0.5 click 1 sleep 1 mousemove 200 106 sleep 0.5 click 1",
        );
        until("its dialog shows", || shows_dialog(&desktop));
    };
    begin();
    // The progress bar has the same colour, but it is only a few rows high.
    let rows = || BTreeSet::from_iter(desktop.find(CHOSEN, 0).into_iter().map(|(_, y)| y)).len();
    until("it offers to copy its report", || rows() > 12);
    assert!(desktop.find(FAILED, 0).len() < 10);

    desktop.input("key Escape");
    until("it has closed", || !shows_dialog(&desktop));
    begin();
    desktop.input("key ctrl+q");
    assert!(program.succeeds());
}

#[test]
fn the_warm_tool_shows_in_the_heat_view() {
    /// Room temperature, and the top of the scale.
    const ROOM: [u8; 3] = [0x4c, 0x58, 0x62];
    const HOTTEST: [u8; 3] = [0xff, 0xe6, 0xf0];
    let desktop = Desktop::new();
    std::fs::write(desktop.path("rock.txt"), format!("{}\n", "r".repeat(160)).repeat(120)).unwrap();
    let _program = desktop.start("rock.txt");
    desktop.input("key v");
    until("all is at room temperature", || desktop.find(ROOM, PANEL).len() > 100_000);
    let before = desktop.find(HOTTEST, PANEL).len();
    desktop.input("key w mousemove 500 300 mousedown 1");
    until("it is white hot", || desktop.find(HOTTEST, PANEL).len() > before + 200);
    desktop.input("mouseup 1");
}

#[test]
fn a_click_on_a_switch_lights_a_lamp_and_the_net_view_follows_the_pointer() {
    const OPEN_SWITCH: [u8; 3] = [0xae, 0x35, 0x44];
    const LIVE_WIRE: [u8; 3] = [0xf0, 0xcc, 0x69];
    let desktop = Desktop::new();
    let legend = "#: $ = battery\n#: / = switch\n#: - = wire\n#: @ = blue_lamp\n";
    std::fs::write(desktop.path("lamp.txt"), format!("{legend}{}", "$//--@\n".repeat(4))).unwrap();
    let _program = desktop.start("lamp.txt");
    let shows = |color| desktop.find(color, PANEL).len() > 20_000;
    until("the switch shows", || shows(OPEN_SWITCH));
    assert!(!shows(LIVE_WIRE));
    desktop.input("mousemove 480 330 click 1");
    until("the wire is live", || shows(LIVE_WIRE));
    desktop.input("mousemove 680 330 key n");
    until("its net is white", || shows([0xff; 3]));
    desktop.input("mousemove 290 330");
    until("it is not", || !shows([0xff; 3]));
}

#[test]
fn a_probe_gets_a_curve_and_a_label_is_typed_and_saved() {
    const FIRST_PROBE: [u8; 3] = [0xff, 0xb3, 0x47];
    let desktop = Desktop::new();
    std::fs::write(desktop.path("hot.txt"), "#: @ = iron at 300\n....\n@@@@\n@@@@\n").unwrap();
    crate::sandsweep(&desktop.path(""), "run hot.txt --ticks 0 -o hot.sand").output().unwrap();
    let _program = desktop.start("hot.sand --paused");
    let in_plot = || desktop.find(FIRST_PROBE, PANEL + 330).iter().filter(|it| it.1 > 440).count();
    desktop.input("key shift+p mousemove 560 330 sleep 0.5 click 1");
    until("the plot has its first point", || in_plot() > 0);
    desktop.input("key space");
    until("it has a curve", || in_plot() > 150);
    desktop.input("key space shift+l mousemove 560 100 sleep 0.5 click 1");
    until("the dialog has dimmed it", || in_plot() == 0);
    desktop.input("sleep 1 key a shift+Return b sleep 0.5 key Return");
    until("the dialog has closed", || in_plot() > 150);
    desktop.input("key ctrl+s");
    until("it is saved", || !desktop.title().starts_with('*'));
    let arguments = "run hot.sand --ticks 0 -o hot.png";
    let told = crate::sandsweep(&desktop.path(""), arguments).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&told).contains("1 label and 1 probe"));
}

#[test]
fn a_text_scene_opens_paused_with_its_symbols_and_steps_both_ways() {
    /// The shade that this grain has, and that of the symbol on it.
    const GRAIN: [u8; 3] = [0xc4, 0x92, 0x3f];
    const INK: [u8; 3] = [0x27, 0x1d, 0x0d];
    let desktop = Desktop::new();
    std::fs::write(desktop.path("grain.txt"), "...\n.s.\n...\n...\n").unwrap();
    let _program = desktop.start("grain.txt");
    let top = || desktop.find(GRAIN, PANEL).get(500).map(|&(_, y)| y);
    desktop.input("key shift+v");
    until("the symbol shows", || desktop.find(INK, PANEL).len() > 50 && top().is_some());
    desktop.input("key shift+g");
    until("it is gone", || desktop.find(INK, PANEL).len() < 10);
    let first = top().unwrap();
    assert!(first < 200);
    for (keys, cells) in [("period period", 2), ("comma", 1), ("comma", 0)] {
        desktop.input(&format!("key {keys}"));
        until("the grain has moved", || top().is_some_and(|y| (y + 70 - first) / 137 == cells));
    }
}

#[test]
fn a_picture_is_previewed_and_a_click_does_not_pass_through_an_opening_dialog() {
    let desktop = Desktop::new();
    let drawing = image::RgbImage::from_fn(40, 30, |_, y| [if y < 20 { 255 } else { 0 }; 3].into());
    drawing.save(desktop.path("ground.png")).unwrap();
    let _program = desktop.start("empty --size 160x120 --paused");
    desktop.input("mousemove 880 500 sleep 0.5 key ctrl+n click 1");
    // Unless the click came late enough to close it.
    desktop.input("sleep 1 key Escape sleep 1");
    give_path(&desktop, "ctrl+shift+o", "ground.png");
    until("it is previewed", || desktop.find([0xff; 3], 0).len() > 10_000);
    assert_eq!(desktop.title(), "untitled - Sandsweep");
    desktop.input("key Return");
    until("it is open", || desktop.title() == "ground.png - Sandsweep");
}

#[test]
fn materials_that_the_menu_loads_are_watched() {
    let desktop = Desktop::new();
    let save = |color: &str| {
        let rock = format!("[material.rock]\ncolor = ['{color}', '{color}']");
        std::fs::write(desktop.path("mine.toml"), rock).unwrap();
    };
    std::fs::write(desktop.path("scene.txt"), "r.r").unwrap();
    save("#0f0");
    let _program = desktop.start("scene.txt");
    give_path(&desktop, "ctrl+l", "mine.toml");
    until("it is green", || desktop.find([0, 255, 0], PANEL).len() > 300);
    save("#f0f");
    until("it is magenta", || desktop.find([255, 0, 255], PANEL).len() > 300);
}

const STROKE: &str = "key space 2 mousemove 450 150 mousedown 1 mousemove 650 150 mouseup 1";
const DATA: &str = ".local/share/sandsweep";

fn draw(desktop: &Desktop) {
    desktop.input(STROKE);
    until("the stroke shows", || {
        desktop.find(SAND, PANEL).len() > 2000 && desktop.title().starts_with('*')
    });
}

fn restore_button(desktop: &Desktop) -> Option<(usize, usize)> {
    desktop.find(CHOSEN, PANEL).into_iter().find(|&(_, y)| y > 40)
}

fn restore(desktop: &Desktop) {
    until("it is offered", || restore_button(desktop).is_some());
    let (x, y) = restore_button(desktop).unwrap();
    desktop.input(&format!("mousemove {} {} sleep 0.5 click 1", x + 10, y + 8));
}

fn shows_dialog(desktop: &Desktop) -> bool {
    // The chosen tool is dimmed behind it.
    desktop.find(CHOSEN, 0).iter().filter(|&&(x, y)| x < 45 && y < 75).count() < 200
}

#[test]
fn materials_and_species_reload_when_an_editor_replaces_their_files() {
    let desktop = Desktop::new();
    let save = |name: &str, contents: &str| {
        std::fs::write(desktop.path("draft"), contents)
            .and_then(|()| std::fs::rename(desktop.path("draft"), desktop.path(name)))
            .unwrap();
    };
    let rock = |color| format!("[material.rock]\ncolor = ['{color}', '{color}']");
    let blob = |color| format!("fn color() -> u32 {{ return {color}; }}");
    save("scene.txt", "r.r");
    for (arguments, file, [green, magenta]) in [
        ("scene.txt --materials mine.toml", "mine.toml", ["#0f0", "#f0f"].map(rock)),
        (
            "critters --only blob --species blob.wgsl",
            "blob.wgsl",
            ["0x00ff00", "0xff00ff"].map(blob),
        ),
    ] {
        save(file, &green);
        let _program = desktop.start(arguments);
        until("it is green", || desktop.find([0, 255, 0], PANEL).len() > 300);
        save(file, "broken");
        until("the error shows", || desktop.find([0xff, 0x9a, 0x85], PANEL).len() > 30);
        assert!(desktop.find([0, 255, 0], PANEL).len() > 300);
        save(file, &magenta);
        until("it is magenta", || desktop.find([255, 0, 255], PANEL).len() > 300);
    }
}

#[test]
fn what_is_typed_in_the_editors_applies() {
    let desktop = Desktop::new();
    std::fs::write(desktop.path("scene.txt"), "r.r").unwrap();
    std::fs::write(desktop.path("blob.wgsl"), "fn color() -> u32 { return 1; }").unwrap();
    for (arguments, key, text) in [
        ("scene.txt", "d", "material.rock.color=['#0f0','#0f0']"),
        ("critters --only blob --species blob.wgsl", "n", "fn color() -> u32 { return 0xff00; }"),
    ] {
        let _program = desktop.start(arguments);
        desktop.input(&format!("key {key}"));
        until("the editor shows", || desktop.find([0xf0, 0xc6, 0x74], 500).len() > 20);
        desktop.input("key ctrl+a");
        for word in text.split(' ') {
            desktop.input(&format!("type -- {word}"));
            desktop.input("key space");
        }
        until("it is green", || desktop.find([0, 255, 0], PANEL).len() > 100);
    }
    until("the species is in its file", || {
        std::fs::read_to_string(desktop.path("blob.wgsl")).unwrap().contains("0xff00")
    });
}
