//! No work may be lost, however the window ends.

use super::*;

fn worlds_in(desktop: &Desktop, folder: &str) -> Vec<World> {
    let paths = desktop.path(folder).read_dir().into_iter().flatten().flatten().map(|it| it.path());
    let saves = paths.filter(|path| path.extension().is_some_and(|it| it == "sand"));
    saves.map(|path| World::open(path, &Materials::default()).unwrap()).collect()
}

#[test]
fn a_killed_window_offers_its_world_and_file_unless_another_is_named() {
    let desktop = Desktop::new();
    World::new(160, 120).unwrap().save(desktop.path("mine.sand")).unwrap();
    let program = desktop.start("mine.sand");
    draw(&desktop);
    until("it is autosaved", || !worlds_in(&desktop, &format!("{DATA}/autosaves")).is_empty());
    drop(program);

    let program = desktop.start("mine.sand");
    desktop.input("mousemove 600 400 sleep 2");
    assert_eq!(restore_button(&desktop), None);
    drop(program);

    let _program = desktop.start("empty --size 64x64");
    restore(&desktop);
    until("it is restored", || {
        desktop.title() == "*mine.sand - Sandsweep" && desktop.find(SAND, PANEL).len() > 2000
    });

    World::new(1, 1).unwrap().save(desktop.path("mine.sand")).unwrap();
    desktop.input("key ctrl+s");
    until("it asks", || shows_dialog(&desktop));
    assert_eq!(worlds_in(&desktop, "")[0].width(), 1);
    desktop.input("key r");
    until("it is saved", || desktop.title() == "mine.sand - Sandsweep");
    assert_eq!(worlds_in(&desktop, "")[0].width(), 160);
}

/// With the data folder out of order, no autosave can be what kept the work.
fn desktop_without_autosaves() -> Desktop {
    let desktop = Desktop::new();
    std::fs::create_dir_all(desktop.path(".local/share")).unwrap();
    std::fs::write(desktop.path(DATA), "in the way").unwrap();
    desktop
}

fn drawings_kept(desktop: &Desktop) -> usize {
    worlds_in(desktop, "").iter().filter(|world| world.counts()["sand"] > 100).count()
}

#[test]
fn work_is_kept_on_every_way_out() {
    let desktop = desktop_without_autosaves();
    let start = || {
        let program = desktop.start("empty --size 160x120");
        draw(&desktop);
        program
    };

    let mut program = start();
    desktop.input("key F2");
    until("it shows the arena", || !desktop.title().starts_with('*'));
    desktop.input("key ctrl+q");
    until("it asks", || shows_dialog(&desktop) && desktop.title().starts_with('*'));
    give_path(&desktop, "Return", "mine");
    assert_eq!((program.succeeds(), drawings_kept(&desktop)), (true, 1));

    let mut program = start();
    program.signal("TERM");
    assert_eq!((program.succeeds(), drawings_kept(&desktop)), (false, 2));

    let mut program = start();
    desktop.server.signal("TERM");
    assert_eq!((program.succeeds(), drawings_kept(&desktop)), (false, 3));
}

/// Each size has its own zoom, and so new glyphs on their way to the GPU. Where in a frame the
/// server goes is chance, hence the rounds.
#[test]
fn work_is_kept_when_the_display_goes_in_the_middle_of_a_frame() {
    let sizes = (0..90).map(|n| format!(" windowsize {} 460 sleep 0.03", 690 - 44 * (n % 9)));
    let resizing = format!("search --name Sandsweep{}", sizes.collect::<String>());
    for round in 0..8 {
        let desktop = desktop_without_autosaves();
        let mut program = desktop.start("empty --size 160x120");
        draw(&desktop);
        std::thread::scope(|scope| {
            scope.spawn(|| desktop.input(&resizing));
            std::thread::sleep(std::time::Duration::from_millis(150 + 50 * round));
            desktop.server.signal("TERM");
        });
        assert_eq!((program.succeeds(), drawings_kept(&desktop)), (false, 1), "round {round}");
    }
}

#[test]
fn on_wayland_the_world_is_still_autosaved_while_the_window_gets_no_frames() {
    let desktop = Desktop::new();
    let (mut program, compositor) = desktop.start_on_wayland("empty --size 160x120");
    until("the brush pours", || {
        desktop
            .input("mouseup 1 mousemove 500 200 sleep 0.2 mousemove 510 200 mousedown 1 sleep 1");
        desktop.find(FINE_SAND, PANEL).len() > 200
    });
    // A stopped compositor asks for no frames, just like one that hides the window. The brush is
    // still down, so a world that goes on gains sand.
    compositor.signal("STOP");
    let ticks = || worlds_in(&desktop, &format!("{DATA}/autosaves")).first().map(World::tick);
    for _ in 0..2 {
        let before = ticks();
        until("another autosave is written", || ticks() > before);
    }
    compositor.signal("CONT");
    until("the pile shows", || desktop.find(FINE_SAND, PANEL).len() > 5000);
    program.signal("TERM");
    assert!(program.succeeds());
}
