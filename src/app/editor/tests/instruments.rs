//! The tools that place instruments, and the curves that follow the world through time.

use super::*;
use crate::app::laboratory::marks::stopwatch_reading;
use crate::instruments::{Label, Quantity};
use crate::{Backend, Simulation};

impl Fixture {
    /// Those of the first probe, once all have arrived.
    fn curve(&mut self) -> Vec<(u64, Option<f64>)> {
        for _ in 0..2 {
            self.editor.do_chores(Instant::now(), false).block_on().unwrap();
            let work = &mut self.editor.work;
            work.logbook.finish(work.world.gpu()).block_on().unwrap();
        }
        let work = &self.editor.work;
        work.document.curves.look_at(&work.world.instruments().probes[0], <[_]>::to_vec)
    }
}

fn falling_grain() -> Fixture {
    let mut fixture = Fixture::new(&picture(&format!("s{}", "\n.".repeat(99))));
    fixture.toolbox.state::<Probes>().0.quantity = Quantity::Y;
    fixture.drag(PROBE, &[(0, 0), (0, 99)]);
    fixture
}

fn fall_until(last: u64) -> Vec<(u64, Option<f64>)> {
    (0..=last).step_by(10).map(|tick| (tick, Some(tick as f64))).collect()
}

#[test]
fn a_curve_has_exact_ticks_however_they_are_batched() {
    let mut fixture = falling_grain();
    let start = fixture.world();
    for ticks in [3, 1, 37, 9, 15] {
        drop(fixture.editor.start(ticks).block_on().unwrap());
    }
    assert_eq!(fixture.curve(), fall_until(60));
    let (curves, probes) = (&fixture.editor.work.document.curves, start.probes().to_vec());
    assert_eq!(curves.latest(&probes[0]), Some(65.0));
    let reference = Simulation::new(start, Backend::Cpu).unwrap().log(&probes, 60, 10).unwrap();
    assert_eq!(curves.log(&probes), reference);
}

#[test]
fn a_curve_follows_steps_back_a_restart_and_undo() {
    let mut fixture = falling_grain();
    fixture.editor.step(55).block_on().unwrap();
    fixture.editor.step_back(20).block_on().unwrap();
    assert_eq!(fixture.curve(), fall_until(30));
    fixture.editor.step(10).block_on().unwrap();
    assert_eq!(fixture.curve(), fall_until(40));
    replacing::restart(&mut fixture.editor.work).block_on().unwrap();
    assert_eq!(fixture.curve(), fall_until(0));
    fixture.editor.step(20).block_on().unwrap();
    assert_eq!(fixture.step_history(&[Undo]).curve(), fall_until(40));
    assert_eq!(fixture.step_history(&[Redo]).curve(), fall_until(20));
}

#[test]
fn each_instrument_is_a_step_of_undo_and_changes_no_cell() {
    let mut fixture = Fixture::blank(40, 40);
    let hash = fixture.world().hash();
    fixture.drag(PROBE, &[(3, 3)]).drag(PROBE, &[(20, 20), (50, 25)]);
    fixture.drag(RULER, &[(0, 0), (3, 4)]).drag(LABEL, &[(10, 10), (30, 5)]);
    let (old, label) = fixture.toolbox.hand.label_to_write.take().unwrap();
    let label = Label { text: "Here".into(), ..label };
    fixture.gesture(|toolbox, _| toolbox.hand.replace_label(old, Some(label)));
    fixture.toolbox.hand.label_areas = vec![Rect::spanning((6, 8), (14, 12))];
    fixture.drag(LABEL, &[(7, 9), (7, 19)]).drag_with(true, PROBE, &[(3, 4)]);

    let world = fixture.world();
    let moved = Label { text: "Here".into(), at: (10, 20), arrow: Some((30, 5)) };
    assert_eq!((world.hash(), &world.instruments.labels), (hash, &vec![moved]));
    assert_eq!(world.instruments.ruler, Some([(0, 0), (3, 4)]));
    let [probe] = world.probes() else { panic!("{:?}", world.probes()) };
    assert_eq!(probe.name(), "temperature 2");
    assert_eq!(probe.measure.to_string(), "temperature:20,20,20,6");

    assert_eq!(fixture.step_history(&[Undo; 5]).world().probes().len(), 1);
    assert_eq!(fixture.step_history(&[Undo]).world().instruments, Default::default());
    assert_eq!(fixture.step_history(&[Redo; 6]).world().instruments, world.instruments);
    fixture.editor.work.store().block_on().unwrap();
    assert_eq!(fixture.autosaves()[0].instruments, world.instruments);
}

#[test]
fn the_stopwatch_counts_the_ticks_between_two_presses() {
    let mut fixture = Fixture::blank(4, 4);
    let mut shown = Vec::new();
    for ticks in [12, 5, 1] {
        fixture.editor.work.press_stopwatch().block_on().unwrap();
        fixture.editor.step(ticks).block_on().unwrap();
        let world = fixture.world();
        shown.push(world.instruments.stopwatch.map(|it| stopwatch_reading(it, world.tick)));
    }
    assert_eq!(shown, [Some("12 ticks".into()), Some("12 ticks".into()), None]);
}

#[test]
fn a_lesson_that_has_been_cleared_restarts_with_its_instruments() {
    let lesson = falling_grain().world();
    let mut fixture = Fixture::new(&lesson);
    replacing::clear(&mut fixture.editor.work).block_on().unwrap();
    assert!(fixture.world().probes().is_empty());
    replacing::restart(&mut fixture.editor.work).block_on().unwrap();
    assert_eq!(fixture.world().instruments, lesson.instruments);
}
