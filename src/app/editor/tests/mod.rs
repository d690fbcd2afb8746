//! Tools and history, without a window.

mod air;
mod autosaves;
mod controls;
mod figures;
mod heat;
mod instruments;
mod keeping;
mod lighting;
mod materials;
mod pictures;
mod playing;
mod sharing;
mod stepping_back;

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use pollster::FutureExt;

use super::HistoryStep::{Redo, Undo};
use super::history::{BUDGET_BYTES, History};
use super::*;
use crate::Materials;
use crate::app::sand::settings;
use crate::app::sand::tools::for_tests::*;
use crate::engine::Engine;
use crate::testing::{cells_of, column_counts, count, fill, gpu, picture, rect};
use crate::world::flight::real;
use crate::world::{Point, Rect, Size, shapes};

struct Fixture {
    editor: Editor,
    prompts: Receiver<Prompt>,
    toolbox: Toolbox,
    playing: bool,
    folder: tempfile::TempDir,
}

impl Fixture {
    fn on(gpu: &Arc<Gpu>, world: &World) -> Self {
        Self::sharing(gpu, world, None)
    }

    /// With another's data folder, or else one of its own.
    fn sharing(gpu: &Arc<Gpu>, world: &World, storage: Option<Storage>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let own =
            Storage { folder: folder.path().join("data"), refuges: vec![folder.path().into()] };
        let storage = storage.unwrap_or(own);
        let (editor, prompts) = Editor::new(
            gpu,
            &Notices::new(|| {}),
            storage,
            None,
            (world, Note::titled("untitled")),
        )
        .block_on()
        .unwrap();
        let mut toolbox = Toolbox::new(0);
        toolbox.hand.material = "rock".into();
        Self { editor, prompts, toolbox, playing: false, folder }
    }

    fn new(world: &World) -> Self {
        Self::on(&gpu(), world)
    }

    fn blank(width: u32, height: u32) -> Self {
        Self::new(&World::new(width, height).unwrap())
    }

    fn gesture(&mut self, gesture: impl FnOnce(&mut Toolbox, &ToolContext)) {
        let (view, playing) = (self.editor.work.world.engine.world.view(), self.playing);
        let now = ToolContext {
            parameters: &view.parameters,
            materials: view.materials(),
            playing,
            grab_distance: 3.0,
        };
        gesture(&mut self.toolbox, &now);
        self.toolbox
            .hand
            .jobs
            .drain(..)
            .for_each(|(_, job)| job(&mut self.editor).block_on().unwrap());
    }

    fn step_history(&mut self, steps: &[HistoryStep]) -> &mut Self {
        self.editor.step_history(steps).block_on().unwrap();
        self
    }

    fn drag_with(&mut self, secondary: bool, tool: &'static Tool, points: &[Point]) -> &mut Self {
        self.toolbox.choose(tool);
        self.gesture(|toolbox, now| {
            toolbox.press(points[0], secondary, now);
            points.iter().for_each(|&at| toolbox.move_to(at, now));
            toolbox.release(now);
        });
        self
    }

    fn drag(&mut self, tool: &'static Tool, points: &[Point]) -> &mut Self {
        self.drag_with(false, tool, points)
    }

    fn world(&mut self) -> World {
        self.editor.work.world.engine.read().unwrap()
    }

    fn rows(&mut self) -> String {
        self.world().to_text().trim_end().replace('\n', "/")
    }

    fn autosaves(&self) -> Vec<World> {
        let open = |item: &Shelved| World::open(&item.path, &Materials::default()).unwrap();
        self.editor.storage.autosaves().list().block_on().unwrap().iter().map(open).collect()
    }
}

#[test]
fn shapes_and_fast_strokes_are_whole_and_clipped() {
    assert_eq!(
        Fixture::blank(5, 3).drag(BRUSH, &[(-90, 0), (3, 0), (3, 99)]).rows(),
        "rrrr./...r./...r."
    );
    assert_eq!(
        Fixture::blank(3, 3).drag(LINE, &[(0, 0), (0, 2), (2, 2)]).rows().matches('r').count(),
        5
    );
    assert_eq!(Fixture::blank(4, 3).drag(RECTANGLE, &[(9, 9), (2, 1)]).rows(), "..../..rr/..rr");
    assert_eq!(
        Fixture::blank(5, 5).drag(ELLIPSE, &[(0, 0), (4, 4)]).rows(),
        ".rrr./rrrrr/rrrrr/rrrrr/.rrr."
    );
    let mut fixture = Fixture::blank(5, 5);
    fixture.toolbox.hand.tip = shapes::Tip { radius: 2, square: true };
    assert_eq!(count(&fixture.drag(BRUSH, &[(2, 2)]).world(), "rock"), 25);
    fixture.toolbox.hand.tip.square = false;
    assert_eq!(fixture.drag_with(true, BRUSH, &[(2, 2)]).rows(), "r...r/...../...../...../r...r");
    assert_eq!(fixture.drag(RECTANGLE, &[(-9, -9), (-5, 70)]).rows().matches('r').count(), 4);
}

#[test]
fn the_switches_decide_what_a_tool_may_change() {
    for (tool, paints_over, only, after) in [
        (LINE, false, None, "r3m"),
        (LINE, true, None, "rrr"),
        (LINE, false, Some("wood"), ".rm"),
        (ERASER, false, None, "..."),
        (ERASER, false, Some("metal"), ".3."),
    ] {
        let mut fixture = Fixture::new(&picture(".3m"));
        (fixture.toolbox.hand.paints_over, fixture.toolbox.hand.only) =
            (paints_over, only.map(Into::into));
        assert_eq!(fixture.drag(tool, &[(0, 0), (2, 0)]).rows(), after);
    }
}

#[test]
fn a_held_brush_pours_a_cone_until_focus_is_lost() {
    for material in ["sand", "fine_sand"] {
        let mut fixture = Fixture::blank(300, 200);
        (fixture.playing, fixture.toolbox.hand.material, fixture.toolbox.hand.tip.radius) =
            (true, material.into(), 8);
        fixture.gesture(|toolbox, now| toolbox.press((150, 20), false, now));
        fixture.editor.step(900).block_on().unwrap();
        let grains = cells_of(&fixture.world(), material);
        assert!(
            (40..100).step_by(4).all(|top| grains.iter().any(|&(_, y)| y / 4 == top / 4)),
            "it pours in dashes"
        );
        let pile = column_counts(&fixture.world());
        assert!(
            *pile.iter().max().unwrap() < pile.iter().filter(|&&it| it > 0).count(),
            "{material} makes a pillar"
        );
        fixture.gesture(|toolbox, _| toolbox.finish());
        fixture.editor.step(50).block_on().unwrap();
        assert_eq!(count(&fixture.world(), material), grains.len() as u64);
    }
}

#[test]
fn a_spray_speckles_and_a_paused_brush_is_solid() {
    let mut fixture = Fixture::blank(41, 41);
    (fixture.toolbox.hand.material, fixture.toolbox.hand.tip.radius) = ("sand".into(), 20);
    assert!((20..200).contains(&count(&fixture.drag(SPRAY, &[(20, 20)]).world(), "sand")));
    assert!(count(&fixture.drag(BRUSH, &[(20, 20)]).world(), "sand") > 1250);
}

#[test]
fn a_fill_stops_at_diagonal_walls_and_can_be_cancelled() {
    let mut fixture = Fixture::new(&picture("..3../.3.3./..3.m"));
    assert_eq!(fixture.drag(FILL, &[(0, 0)]).rows(), "rr3../r3.3./rr3.m");
    assert_eq!(fixture.drag_with(true, FILL, &[(4, 2)]).rows(), "rr3../r3.3./rr3..");
    fixture.gesture(|toolbox, now| {
        toolbox.press((4, 0), false, now);
        toolbox.cancel();
    });
    fixture.step_history(&[Undo]);
    assert_eq!(fixture.rows(), "rr3../r3.3./rr3.m");
}

#[test]
fn the_eyedropper_takes_a_material_and_hands_back_the_tool() {
    let mut fixture = Fixture::new(&picture(".m"));
    fixture.toolbox.choose(LINE);
    fixture.drag(EYEDROPPER, &[(1, 0)]).gesture(|toolbox, now| toolbox.update(now, 0.0));
    assert_eq!((fixture.toolbox.hand.material.as_str(), fixture.toolbox.tool), ("metal", LINE));
}

#[test]
fn clips_flip_rotate_and_carry_to_another_world() {
    let mut fixture = Fixture::new(&picture("3mh/r../..."));
    let area = fixture.drag(SELECT, &[(-5, -5), (2, 1)]).toolbox.hand.selection.unwrap();
    fixture.editor.keep_stamp(area, "").block_on().unwrap();
    for (turn, after) in [(Turn::Mirror, "hm3/..r/..."), (Turn::Upend, "..r/hm3/...")] {
        fixture.gesture(|toolbox, _| toolbox.turn(turn));
        assert_eq!(fixture.rows(), after);
    }
    (0..5).for_each(|_| fixture.gesture(|toolbox, _| toolbox.turn(Turn::Clockwise)));
    assert_eq!(fixture.drag(PASTE, &[(1, 1)]).rows(), "h../m../3r.");
    fixture
        .editor
        .clipboard
        .copy(&fixture.editor.work.world, Rect::sized((0, 2), (2, 1)))
        .block_on()
        .and_then(|()| {
            brush::erase(&mut fixture.editor.work, Rect::sized((0, 2), (2, 1))).block_on()
        })
        .unwrap();
    assert_eq!(fixture.drag(PASTE, &[(3, 0)]).rows(), "h.3/m../...");

    let mut other = Fixture::new(&picture("0../..0"));
    other
        .editor
        .take_stamp(&fixture.editor.storage.stamps().list().block_on().unwrap()[0].path)
        .block_on()
        .unwrap();
    assert_eq!(other.drag(PASTE, &[(1, 1)]).rows(), "0mh/r.0");
}

#[test]
fn undo_then_ticks_equals_never_having_edited_and_redo_returns() {
    let world = World::scene("fountain", 200, 120, 1, &Materials::default()).unwrap();
    let (mut fixture, mut untouched) = (Fixture::new(&world), Fixture::new(&world));
    let changes: [fn(&mut Fixture); 6] = [
        |fixture| _ = fixture.drag(BRUSH, &[(0, 50), (190, 60)]),
        |fixture| _ = fixture.drag(STAR, &[(50, 20)]),
        |fixture| _ = fixture.drag(THROW, &[(50, 20), (90, 0)]),
        |fixture| replacing::clear(&mut fixture.editor.work).block_on().unwrap(),
        |fixture| {
            replacing::resize(&mut fixture.editor.work, Size { width: 90, height: 300 })
                .block_on()
                .unwrap()
        },
        |fixture| {
            fixture
                .editor
                .open(&Origin::Scene("slab", Size { width: 40, height: 40 }))
                .block_on()
                .unwrap()
        },
    ];
    for change in changes {
        change(&mut fixture);
        fixture.editor.step(7).block_on().unwrap();
        let edited = fixture.world().hash();
        for step in [Undo, Redo, Undo] {
            fixture.step_history(&[step]);
            assert_eq!(fixture.world().hash() == edited, step == Redo);
        }
        fixture.editor.step(10).block_on().and(untouched.editor.step(10).block_on()).unwrap();
        assert_eq!(fixture.world().hash(), untouched.world().hash());
    }
    replacing::restart(&mut fixture.editor.work).block_on().unwrap();
    assert_eq!(fixture.world().hash(), world.hash());
}

#[test]
fn the_budget_holds_fifty_strokes_on_a_huge_world_and_drops_the_oldest_beyond() {
    let mut world = World::new(8192, 8192).unwrap();
    fill(&mut world, "rock", rect(0, 4096, 8192, 4096));
    let mut fixture = Fixture::new(&world);
    (0..50)
        .for_each(|n| _ = fixture.drag(BRUSH, &[(100 * n, 70 * n), (100 * n + 90, 70 * n + 40)]));
    assert!(fixture.editor.work.past.history.bytes() < BUDGET_BYTES / 8);

    let mut fixture = Fixture::blank(3, 1);
    fixture.editor.work.past.history = History::new(0);
    fixture.drag(BRUSH, &[(0, 0)]).drag(BRUSH, &[(1, 0)]);
    fixture.step_history(&[Undo]).step_history(&[Undo]);
    assert_eq!(fixture.rows(), "r..");
}

#[test]
fn a_throw_follows_its_predicted_arc_and_takes_its_time() {
    let mut fixture = Fixture::blank(800, 400);
    let (parameters, drag) =
        (fixture.editor.work.world.engine.world.view().parameters, ((0, 390), (5000, -4000)));
    let arc: Vec<_> = predicted_arc(&parameters, drag).collect();
    assert!(arc.len() as u32 >= 2 * parameters.speed);
    fixture.toolbox.state::<Throw>().0.volley = Volley::Stream { count: 5, every: 10 };
    fixture.drag(THROW, &[drag.0, drag.1]).editor.step(60).block_on().unwrap();
    let balls: Vec<_> = fixture.world().balls.iter().map(|ball| ball.position.map(real)).collect();
    assert_eq!(balls, [60, 50, 40, 30, 20].map(|tick| arc[tick]));
    fixture.toolbox.state::<Throw>().0.volley = Volley::Brushful;
    fixture.toolbox.hand.tip.radius = 2;
    assert_eq!(fixture.drag(THROW, &[(50, 50), (60, 40)]).world().balls.len(), 5 + 21);
}

#[test]
fn the_switch_of_collapse_is_undone_with_what_fell() {
    let mut fixture = Fixture::new(&picture("33/../.."));
    settings::COLLAPSE
        .toggle(&mut fixture.editor.work)
        .block_on()
        .and_then(|()| fixture.editor.work.world.engine.step(20))
        .unwrap();
    let fallen = fixture.world();
    assert!(fallen.settings.collapse && fallen.material_at(0, 2) == Some("wood"));
    fixture.step_history(&[Undo]);
    assert_eq!(fixture.world().hash(), picture("33/../..").hash());
    fixture.step_history(&[Redo]);
    assert_eq!(fixture.world().hash(), fallen.hash());
}

#[test]
fn stars_are_placed_moved_and_removed() {
    let mut fixture = Fixture::blank(100, 100);
    fixture.drag(STAR, &[(20, 20)]).drag(STAR, &[(70, 70)]).drag(STAR, &[(21, 21), (40, 30)]);
    fixture.gesture(|toolbox, _| {
        let (stars, hand) = toolbox.state::<Stars>();
        stars.change(hand, |star| star.mass = 512);
    });
    let stars = fixture.drag_with(true, STAR, &[(71, 69)]).world().sky.stars;
    assert_eq!(stars, [crate::world::Star::new([40.5, 30.5], 2.0)]);
}

#[test]
fn quick_undo_presses_restore_only_the_last_and_keep_their_order() {
    let mut fixture = Fixture::blank(200, 1);
    (0..200).for_each(|x| _ = fixture.drag(BRUSH, &[(x, 0)]));
    let (before, notices) =
        (fixture.editor.work.world.revision, fixture.editor.work.notices.clone());
    let worker =
        crate::app::worker::Worker::new(fixture.editor, Duration::from_millis(50), &notices);
    let (release, held) = std::sync::mpsc::channel();
    let (tell, told) = std::sync::mpsc::channel();
    worker.ask(move |_| held.recv().unwrap());
    // More than there is to undo.
    for step in [[Undo; 205].as_slice(), &[Redo; 3], &[Undo]].concat() {
        worker.ask(move |editor| editor.backlog.queue_history_step(step));
    }
    worker.run(async move |editor| {
        _ = tell.send((
            editor.work.world.revision - before,
            count(&editor.work.world.engine.read()?, "rock"),
        ));
        Ok(())
    });
    release.send(()).unwrap();
    assert_eq!(told.recv().unwrap(), (1, 2));
}

#[test]
fn strokes_on_a_large_world_do_not_wait_for_their_copies_and_are_still_undone_exactly() {
    let world = World::scene("rain", 4096, 2048, 1, &Materials::default()).unwrap();
    let mut fixture = Fixture::new(&world);
    fixture.toolbox.hand.paints_over = true;
    let mut before = Vec::new();
    for (material, stroke) in [("rock", [(9, 9), (4000, 2000)]), ("water", [(9, 2000), (4000, 9)])]
    {
        before.push(fixture.world().hash());
        fixture.toolbox.hand.material = material.into();
        assert!(count(&fixture.drag(BRUSH, &stroke).world(), material) > 4000);
        assert_eq!(fixture.editor.work.captures.count(), before.len());
        assert!(fixture.editor.report().can_undo);
    }
    fixture.editor.step(3).block_on().unwrap();
    for hash in before.into_iter().rev() {
        fixture.step_history(&[Undo]);
        assert_eq!(fixture.world().hash(), hash);
    }
}
