//! The editor under a runner, on a real GPU whose every wait is pretended to be slow.

use super::*;
use crate::app::pacing::tests::{Latency, Machine, SLICE, millis};
use crate::app::runner::Runner;
use crate::gpu::lock;

/// Its ticks are real, but they are reported as the machine says.
struct Lagging(Editor, Machine);

impl Model for Lagging {
    type Report = Report;

    async fn step(&mut self, ticks: u64) -> Result<()> {
        self.0.step(ticks).await
    }

    async fn start(&mut self, ticks: u64) -> Result<Answer<Instant>> {
        let mut real_end = self.0.start(ticks).await?;
        self.1.free_of_charge(|| gpu().flush().block_on().unwrap());
        while real_end()?.is_none() {}
        Ok(self.1.submit(ticks))
    }

    fn ping(&mut self) -> Answer<Instant> {
        self.1.submit(0)
    }

    fn note_run_time(&mut self, time: Duration) {
        self.0.note_run_time(time);
    }

    fn can_step(&self) -> bool {
        self.0.can_step()
    }

    fn ask_whether_at_rest(&mut self) -> Result<Option<Answer<bool>>> {
        self.0.ask_whether_at_rest()
    }

    async fn do_chores(&mut self, now: Instant, is_playing: bool) -> Result<Chores> {
        // A keyframe is due as often as it can be, however slow this machine is.
        self.0.work.past.timeline.snapshot_time = Duration::ZERO;
        self.0.do_chores(now, is_playing).await
    }

    fn report(&self) -> Report {
        self.0.report()
    }
}

/// Water runs from a spout to a drain for ever, and may splash.
fn stream() -> World {
    let mut world = World::new(24, 24).unwrap();
    fill(&mut world, "spout", rect(10, 0, 3, 1));
    fill(&mut world, "drain", rect(0, 23, 24, 1));
    world
}

#[test]
fn readouts_keyframes_and_autosaves_never_make_a_playing_world_wait() {
    // On the shared one, this thread might be the one to wait for another test's kernels.
    let gpu = Arc::new(gpu().with_no_kernels());
    for latency in [4, 16, 100].map(millis).map(Latency::Added) {
        let mut fixture = Fixture::on(&gpu, &stream());
        fixture.drag(BRUSH, &[(2, 2)]).editor.step(1).block_on().unwrap();
        let close_up = Some(Rect::sized((0, 0), (24, 24)));
        fixture.editor.readouts.inquiry =
            Inquiry { cell: Some((2, 23)), counts: true, nets: false, air: false, close_up };
        let Fixture { mut editor, folder: _folder, .. } = fixture;
        // The autosave comes two seconds after an edit, and so after the lead-in.
        editor.work.note_edit();
        let (machine, notices) = (Machine::new(latency, millis(1)), editor.work.notices.clone());
        let mut runner = Runner::new(Lagging(editor, machine.clone()), SLICE, &notices);
        machine.play(&mut runner, 72.0, millis(4000)).assert_smooth(72.0, latency);

        let (report, work) = (lock(&runner.published).0.clone(), &runner.model.0.work);
        assert_eq!(report.readout.pointed.as_deref(), Some("drain"));
        assert!(report.readout.counts.iter().any(|(name, _)| name == "water"));
        assert!(report.close_up.unwrap().subject.0 + 2 >= work.world.revision);
        assert!(work.past.latest.parameters.tick > 200, "no keyframe was taken");
        let shelf = runner.model.0.storage.autosaves();
        runner.model.0.work.autosaver.finish().block_on();
        assert_eq!(shelf.list().block_on().unwrap().len(), 1);
    }
}

#[test]
fn nets_are_traced_only_once_their_kernels_are_compiled() {
    let world = World::scene("counter", 256, 144, 1, &Materials::default()).unwrap();
    let mut fixture = Fixture::on(&Arc::new(gpu().with_no_kernels()), &world);
    let (editor, now) = (&mut fixture.editor, Instant::now());
    editor.do_chores(now, false).block_on().unwrap();
    assert!(editor.work.world.has_stale_nets);
    assert_eq!(editor.preparation(false).unwrap(), Some(COMPILING));
    while editor.work.world.gpu().compiling().is_some() {
        editor.prepare_some().block_on().unwrap();
    }
    editor.do_chores(now, false).block_on().unwrap();
    assert!(!editor.work.world.has_stale_nets);
}

#[test]
fn the_first_world_is_drawn_again_at_the_timed_size_unless_it_has_been_touched() {
    let demo = |width| World::scene("demo", width, 72, 7, &Materials::default()).unwrap();
    let size = Size { width: 160, height: 72 };
    let mut fixture = Fixture::new(&demo(128));
    fixture.editor.draw_again("demo", size).block_on().unwrap();
    assert_eq!(fixture.world().hash(), demo(160).hash());
    assert!(!fixture.editor.report().can_undo);

    let mut fixture = Fixture::new(&demo(128));
    fixture.drag(BRUSH, &[(2, 2)]).editor.draw_again("demo", size).block_on().unwrap();
    assert_eq!(fixture.world().width(), 128);
}

#[test]
fn a_keyframe_that_has_no_room_for_the_balls_is_taken_again_with_a_count() {
    let world = World::scene("orbit", 400, 400, 1, &Materials::default()).unwrap();
    let mut fixture = Fixture::new(&world);
    let mut keyframe_after_a_tick = || {
        fixture.editor.note_run_time(Duration::from_secs(3600));
        fixture.editor.step(1).block_on().unwrap();
        fixture.editor.work.past.latest.world().unwrap()
    };
    keyframe_after_a_tick();
    let whole = keyframe_after_a_tick();
    assert!(fixture.editor.work.notices.problems().is_empty() && whole.balls.len() > 10_000);
    assert_eq!(whole.hash(), crate::testing::later(&world, 1).hash());
}
