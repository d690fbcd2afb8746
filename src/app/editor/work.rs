//! The user's work. Every change to the world comes through here, so that undo, stepping back and
//! the autosave all learn of it.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use web_time::Instant;

use super::autosave::Autosaver;
use super::captures::{Captures, Purpose};
use super::document::Document;
use super::history::Checkpoint;
use super::live_world::LiveWorld;
use super::logbook::Logbook;
use super::note::Note;
use super::past::Past;
use super::shelf::Shelf;
use crate::app::notices::Notices;
use crate::gpu::{Gpu, GpuEngine, Snapshot, Submission};
use crate::systems::collapse::Handling;
use crate::systems::collapse::PartKind;
use crate::world::Edit;
use crate::{Error, Result, World};

/// So little is copied sooner than anyone could notice.
const AT_ONCE_BYTES: u64 = 2 << 20;

pub struct Work {
    pub world: LiveWorld,
    pub notices: Notices,
    /// For what tools leave to chance.
    pub random: Xoshiro256PlusPlus,
    pub(super) document: Document,
    /// Goes up whenever another world is opened.
    pub(super) generation: u64,
    pub(super) past: Past,
    pub(super) captures: Captures,
    pub(super) autosaver: Autosaver,
    pub(super) logbook: Logbook,
}

impl Work {
    pub(super) async fn new(
        gpu: &Arc<Gpu>,
        notices: &Notices,
        autosaves: Shelf,
        world: &World,
        note: Note,
    ) -> Result<Self> {
        let mut engine = GpuEngine::load(gpu, world).await?;
        let past = Past::new(&mut engine).await?;
        let mut autosaver = Autosaver::new(autosaves, notices);
        Ok(Self {
            world: LiveWorld::new(engine),
            notices: notices.clone(),
            random: Xoshiro256PlusPlus::seed_from_u64(world.seed),
            document: Document::new(autosaver.find_slot(note).await, &past.latest),
            generation: 0,
            past,
            captures: Captures::default(),
            autosaver,
            logbook: Logbook::default(),
        })
    }

    /// Begins a change that one undo takes back.
    pub async fn checkpoint(&mut self) -> Result<()> {
        // Undo must not bring back a body that hangs from no hand.
        super::gripping::release(self)?;
        self.begin_capture(Purpose::Undo).await?;
        self.document.touch();
        Ok(())
    }

    /// Works out an edit from a copy of the world, and makes it a step of undo if there is one.
    /// The caller then makes that edit.
    pub async fn checkpoint_if<T>(
        &mut self,
        plan: impl AsyncFnOnce(World) -> Option<T>,
    ) -> Result<Option<T>> {
        let before = self.current().await?;
        let planned = plan(before.snapshot.world()?).await;
        if planned.is_some() {
            self.past.history.record(before);
        }
        Ok(planned)
    }

    pub(super) fn note_edit(&mut self) {
        self.world.note_change();
        self.document.touch();
        self.autosaver.edited();
    }

    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        self.edit_all(vec![edit])
    }

    pub fn edit_all(&mut self, edits: Vec<Edit>) -> Result<()> {
        self.note_edit();
        edits.iter().try_for_each(|edit| self.captures.preserve(self.world.gpu(), edit))?;
        self.world.engine.edit_all(&edits)?;
        let view = self.world.view();
        let is_part = |id| view.materials().get(id).solidity.part.kind != PartKind::None;
        if !view.parameters.settings.collapse && edits.iter().flat_map(Edit::materials).any(is_part)
        {
            self.notices
                .outcome("parts", Ok::<_, &str>("Turn on Collapse to make parts move".into()));
        }
        let tick = self.world.tick();
        edits.into_iter().for_each(|edit| self.past.timeline.note(tick, edit));
        Ok(())
    }

    pub(super) async fn prepare_for_ticks(&mut self) -> Result<()> {
        if self.captures.is_empty() && self.past.timeline.take_need_for_keyframe() {
            // A lack of memory must not stop the world, and the ticks tell of a lost GPU.
            _ = self.begin_capture_in_passing(Purpose::Keyframe).await;
        }
        while !self.captures.have_asked_for_all() {
            self.continue_capture().await?;
        }
        self.world.revision += 1;
        Ok(())
    }

    /// Submits a tick after each edit.
    pub(super) async fn start_editing(&mut self, edits: Vec<Edit>) -> Result<Submission> {
        self.note_edit();
        let first = self.world.tick();
        let submission = self.world.engine.start(edits.len() as u64, &edits).await?;
        (first..).zip(edits).for_each(|(tick, edit)| self.past.timeline.note(tick, edit));
        Ok(submission)
    }

    /// For a world that does not follow from the open one by ticks and edits.
    pub(super) async fn install(&mut self, engine: GpuEngine) -> Result<()> {
        self.finish_captures().await?;
        self.past.timeline.clear();
        self.swap_engine(engine).await?;
        self.world.engine.edit_all(&[Edit::Handle(Handling::Release)])
    }

    pub(super) async fn swap_engine(&mut self, engine: GpuEngine) -> Result<()> {
        self.finish_captures().await?;
        self.logbook.finish(self.world.gpu()).await?;
        self.autosaver.edited();
        self.world.replace(engine).await
    }

    pub(super) async fn snapshot(&mut self) -> Result<Arc<Snapshot>> {
        self.finish_captures().await?;
        self.past.snapshot(&mut self.world.engine).await
    }

    pub(super) async fn current(&mut self) -> Result<Checkpoint> {
        Ok(Checkpoint { snapshot: self.snapshot().await?, document: self.document.clone() })
    }

    async fn begin_capture(&mut self, purpose: Purpose) -> Result<()> {
        while self.captures.is_full() {
            self.continue_capture().await?;
        }
        self.captures.begin(purpose, &mut self.world.engine, &self.document, &self.past).await?;
        if self.world.engine.plane_bytes() <= AT_ONCE_BYTES {
            self.finish_captures().await?;
        }
        Ok(())
    }

    /// For a world that plays, which should not stop for it.
    async fn begin_capture_in_passing(&mut self, purpose: Purpose) -> Result<()> {
        if self.captures.begin_in_passing(purpose, &self.world, &self.document, &self.past)? {
            return Ok(());
        }
        self.begin_capture(purpose).await
    }

    pub(super) async fn continue_capture(&mut self) -> Result<()> {
        let outcome = self.captures.advance(&self.world.engine, &mut self.past).await;
        self.take_capture(outcome)
    }

    /// Takes in what has arrived, without waiting. Says whether a capture has ended.
    pub(super) fn collect_captures(&mut self) -> Result<bool> {
        if self.captures.is_empty() {
            return Ok(false);
        }
        let (count, outcome) = (self.captures.count(), self.captures.collect(&mut self.past));
        self.take_capture(outcome).map(|()| self.captures.count() < count)
    }

    /// A capture that fails is given up, which only a lost GPU makes an error.
    fn take_capture(&mut self, outcome: Result<Option<(Purpose, Checkpoint)>>) -> Result<()> {
        match outcome {
            // It may have been an autosave, which should soon be tried again.
            Ok(None) if self.captures.must_count => self.autosaver.edited(),
            Ok(None | Some((Purpose::Keyframe, _))) => {}
            Ok(Some((Purpose::Undo, checkpoint))) => self.past.history.record(checkpoint),
            Ok(Some((Purpose::Autosave { revision }, checkpoint))) => {
                self.autosaver.write(checkpoint, revision)
            }
            Err(error @ Error::Gpu(_)) => return Err(error),
            Err(error) => {
                self.notices
                    .problem(format!("No copy could be kept for undo or autosave: {error}"));
            }
        }
        Ok(())
    }

    /// Comes before whatever reads the history or replaces the engine.
    pub(super) async fn finish_captures(&mut self) -> Result<()> {
        while !self.captures.is_empty() {
            self.continue_capture().await?;
        }
        Ok(())
    }

    /// When to begin the next, or else to ask again.
    pub(super) async fn autosave_due(&mut self) -> Option<Instant> {
        self.autosaver.due(&self.document, self.world.revision).await
    }

    pub(super) async fn begin_autosave(&mut self, now: Instant, is_playing: bool) -> Result<()> {
        self.autosaver.began(&self.document, now).await;
        let purpose = Purpose::Autosave { revision: self.world.revision };
        if is_playing {
            return self.begin_capture_in_passing(purpose).await;
        }
        self.begin_capture(purpose).await
    }

    /// Brings the autosave up to date. Fails only if no other file has the work.
    pub(super) async fn store(&mut self) -> Result<()> {
        // If this or the snapshot fails the GPU is lost, and the last whole snapshot must do.
        _ = self.finish_captures().await;
        let revision = self.world.revision;
        // Asking also waits for an earlier world's autosave.
        if self.autosaver.has_stored(&self.document, revision).await || !self.document.is_touched {
            return Ok(());
        }
        _ = self.snapshot().await;
        let checkpoint =
            Checkpoint { snapshot: self.past.latest.clone(), document: self.document.clone() };
        let written = self.autosaver.write_now(checkpoint, revision).await;
        if self.document.is_unsaved { written } else { Ok(()) }
    }
}
