//! Stepping back, and how it meets undo.

use super::*;
use crate::testing::{collapsing, drawn};

impl Fixture {
    fn of_scene(name: &str) -> Self {
        Self::new(&World::scene(name, 200, 120, 1, &Materials::default()).unwrap())
    }

    fn run(&mut self, ticks: u64) -> &mut Self {
        self.editor.step(ticks).block_on().unwrap();
        self
    }

    fn back(&mut self, ticks: u64) -> &mut Self {
        self.editor.step_back(ticks).block_on().unwrap();
        self
    }
}

#[test]
fn each_step_back_gives_the_world_exactly_as_it_was() {
    for scene in ["volcano", "demolition", "factory"] {
        let mut fixture = Fixture::of_scene(scene);
        (fixture.playing, fixture.toolbox.hand.material, fixture.toolbox.hand.tip.radius) =
            (true, "water".into(), 4);
        let mut hashes = Vec::new();
        for tick in 0..70 {
            match tick {
                10 => _ = fixture.drag(THROW, &[(50, 20), (90, 0)]),
                20 => _ = fixture.drag(WARM, &[(50, 110), (150, 110)]),
                25 => settings::COLLAPSE.toggle(&mut fixture.editor.work).block_on().unwrap(),
                30 => _ = fixture.drag(LINE, &[(20, 5), (60, 5)]),
                _ => {}
            }
            hashes.push(fixture.world().hash());
            fixture.run(1);
        }
        for ticks in [1, 1, 1, 30, 6, 1, 1, 9, 19, 1] {
            hashes.truncate(hashes.len() + 1 - ticks);
            assert_eq!(Some(fixture.back(ticks as u64).world().hash()), hashes.pop(), "{scene}");
        }
        assert!(!fixture.editor.report().can_step_back);
        assert_eq!(fixture.back(1).world().tick(), 0);
    }
}

#[test]
fn what_a_held_brush_poured_is_poured_again() {
    let [mut fixture, mut shorter] = [40, 39].map(|ticks| {
        let mut fixture = Fixture::blank(40, 60);
        (fixture.playing, fixture.toolbox.hand.material, fixture.toolbox.hand.tip.radius) =
            (true, "sand".into(), 5);
        fixture.gesture(|toolbox, now| toolbox.press((20, 8), false, now));
        fixture.run(ticks).gesture(|toolbox, _| toolbox.finish());
        fixture
    });
    // One brush has poured for a tick more, which is also the last moment of the tick before.
    assert_eq!(fixture.back(2).world().hash(), shorter.back(1).world().hash());
    assert!(count(&fixture.world(), "sand") > 30);
}

#[test]
fn undo_brings_back_an_edit_that_was_stepped_past_and_earlier_ticks_outlast_an_undo() {
    let mut fixture = Fixture::new(&picture("s./../../../.."));
    assert_eq!(fixture.run(3).back(1).rows(), "../../s./../..");
    assert!(!fixture.editor.report().can_undo && !fixture.editor.work.document.is_unsaved);

    fixture.drag(BRUSH, &[(1, 0)]).run(1).drag(BRUSH, &[(1, 1)]);
    assert_eq!(fixture.back(1).rows(), ".r/../s./../..");
    assert_eq!(fixture.back(1).rows(), "../s./../../..");
    assert_eq!(fixture.step_history(&[Undo]).rows(), ".r/.r/../s./..");

    let mut fixture = Fixture::new(&picture("s./../../../.."));
    fixture.run(2).drag(BRUSH, &[(1, 0)]).drag(BRUSH, &[(1, 1)]).step_history(&[Undo, Undo]);
    assert_eq!(fixture.back(1).rows(), "../s./../../..");
    assert!(fixture.editor.report().can_redo);
}

#[test]
fn it_goes_no_further_than_a_resize_or_a_change_of_materials() {
    let mut fixture = Fixture::new(&picture("s/./././././."));
    replacing::resize(&mut fixture.run(1).editor.work, Size { width: 1, height: 6 })
        .block_on()
        .unwrap();
    assert_eq!(fixture.run(2).back(9).rows(), "s/././././.");
    fixture.run(1);
    fixture
        .editor
        .tables
        .edit(&mut fixture.editor.work, "material.sand.color = '#888'")
        .block_on()
        .unwrap();
    assert_eq!(fixture.run(2).back(9).rows(), "./s/./././.");
}

#[test]
fn old_keyframes_are_forgotten_with_their_edits() {
    let mut fixture = Fixture::blank(50, 1);
    (0..50).for_each(|x| _ = fixture.drag(BRUSH, &[(x, 0)]).run(1));
    let world = fixture.back(1000).world();
    assert!((10..30).contains(&world.tick()));
    assert_eq!(count(&world, "rock"), world.tick() + 1);
}

#[test]
fn the_close_up_follows_ticks_and_uses_the_scenes_own_symbols() {
    let scene = World::from_text("#: @ = sand\n@r\n.r\n", &Materials::default()).unwrap();
    let mut fixture = Fixture::new(&scene);
    fixture.editor.readouts.inquiry.close_up = Some(Rect::sized((-3, 1), (9, 9)));
    let symbols = |fixture: &mut Fixture| {
        fixture.editor.do_chores(Instant::now(), false).block_on().unwrap();
        let close_up = fixture.editor.report().close_up.unwrap();
        Vec::from_iter(close_up.cells.iter().map(|&(at, _, symbol)| (at, symbol)))
    };
    assert_eq!(symbols(fixture.run(1)), [((0, 1), '@'), ((1, 1), 'r')]);
    assert_eq!(symbols(fixture.back(1)), [((1, 1), 'r')]);
}

#[test]
fn a_grabbed_body_follows_the_pointer_and_no_step_back_or_undo_leaves_it_hanging() {
    let is_crate = |x, y| (10..20).contains(&x) && y >= 90;
    let world = drawn([100, 100], |x, y| if is_crate(x, y) { "wood" } else { "empty" });
    let mut fixture = Fixture::new(&collapsing(world));
    let height = |fixture: &mut Fixture| 100 - cells_of(&fixture.world(), "wood")[0].1;
    fixture.run(5).gesture(|toolbox, now| {
        toolbox.choose(GRAB);
        toolbox.press((15, 91), false, now);
        toolbox.move_to((60, 20), now);
    });
    assert!(height(fixture.run(60)) > 75);
    fixture.gesture(|toolbox, now| toolbox.release(now));
    assert!(height(fixture.run(100)) < 15);
    assert!(height(fixture.back(110)) > 75);
    assert!(height(fixture.run(100)) < 15);
    // That is the world from before the step back, and then the one from before the grab.
    fixture.step_history(&[Undo, Undo]);
    assert_eq!(cells_of(&fixture.run(50).world(), "wood")[0], (10, 90));
}
