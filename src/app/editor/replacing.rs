//! Changes to the whole world at once: opening, undoing and resizing.

use super::history::{Checkpoint, HistoryStep};
use super::{Document, Editor, Origin, Shelf, Start};
use crate::Result;
use crate::app::source_text::Verdict;
use crate::app::theme;
use crate::gpu::{GpuEngine, Snapshot};
use crate::world::Size;

impl Editor {
    /// An engine for a snapshot, under the table that its document has been given since, if that fits.
    async fn revive(&self, snapshot: &Snapshot, document: &Document) -> Result<GpuEngine> {
        let own = snapshot.materials();
        if let Some(table) = document.table.as_ref().filter(|it| it.source() != own.source()) {
            let mut world = snapshot.world()?;
            if world.remap(&table.over_base_of(own)).is_ok() {
                return GpuEngine::load(&self.gpu, &world).await;
            }
        }
        GpuEngine::restore(&self.gpu, snapshot).await
    }

    /// Another world is about to take the place of the one that `last` shows.
    async fn leave(&mut self, last: &Checkpoint) {
        if self.autosaver.is_behind(&self.document, self.revision) {
            self.autosaver.start(last.clone(), self.revision).await;
        }
    }

    /// If this fails, the open world stays as it is.
    pub async fn open(&mut self, origin: &Origin) -> Result<()> {
        self.open_instead(origin, false).await
    }

    /// The open world `is_discarded` if the user has been asked, and has given up its changes.
    pub async fn open_instead(&mut self, origin: &Origin, is_discarded: bool) -> Result<()> {
        let seed = self.latest.parameters.seed;
        let Start { world, note, .. } =
            origin.load(&self.gpu, &self.table, seed, &self.notices).await?;
        let is_restored = note.is_restored;
        let mut engine = GpuEngine::load(&self.gpu, &world).await?;
        drop(world);
        let (before, beginning) =
            (self.current().await?, engine.snapshot(Some(self.latest.clone())).await?.into());
        if is_discarded && self.document.is_touched {
            let mut last = before.clone();
            last.document.is_discarded = true;
            self.autosaver.start(last, self.revision).await;
        } else {
            self.leave(&before).await;
        }
        self.history.record(before);
        self.install(engine).await?;
        self.autosaver.release_slots(|slot| !self.history.has_slot(slot));
        let note = self.autosaver.find_slot(note).await;
        (self.document, self.latest) = (Document::new(note, &beginning), beginning);
        self.timeline.return_to(&self.latest);
        self.generation += 1;
        self.verdict = Verdict::Good;
        if let Origin::File(path) | Origin::Picture(path, _) = origin {
            self.storage.note_recent(path);
        }
        if is_restored {
            self.inherit_table();
        }
        self.add_watched_materials().await;
        self.mention_old_materials();
        Ok(())
    }

    /// Undoes and redoes, restores only where that ends, and says how far it went.
    pub async fn step_history(&mut self, steps: &[HistoryStep]) -> Result<()> {
        let (verb, done) = match steps.last() {
            Some(HistoryStep::Undo) => ("undo", "Undone"),
            _ => ("redo", "Redone"),
        };
        let (here, mut history) = (self.current().await?, self.history.clone());
        let Some(goal) = history.take_steps(steps, here.clone()) else {
            self.notices.say(format!("Nothing to {verb}"));
            return Ok(());
        };
        let engine = self.revive(&goal.snapshot, &goal.document).await?;
        let (from, to) = (here.snapshot.parameters.tick, goal.snapshot.parameters.tick);
        let is_same_world = goal.document.is_same_as(&here.document);
        self.notices.say(match from.abs_diff(to) {
            _ if !is_same_world => format!("{done}: this is {} again", goal.document.title),
            0 => done.to_owned(),
            ticks => {
                let (plural, way) =
                    (if ticks == 1 { "" } else { "s" }, if to < from { "back" } else { "forward" });
                format!("{done}: {} tick{plural} {way}", theme::count(ticks))
            }
        });
        if !is_same_world {
            self.leave(&here).await;
        }
        self.swap_engine(engine).await?;
        (self.history, self.latest, self.document) = (history, goal.snapshot, goal.document);
        if self.latest.materials().source() == self.materials().source() {
            self.timeline.return_to(&self.latest);
        } else {
            self.timeline.clear();
        }
        self.add_watched_materials().await;
        Ok(())
    }

    async fn replace_with(&mut self, engine: GpuEngine) -> Result<()> {
        self.checkpoint().await?;
        self.install(engine).await
    }

    pub async fn restart(&mut self) -> Result<()> {
        let was = self.document.clone();
        self.replace_with(self.revive(&was.beginning, &was).await?).await?;
        if !was.is_touched {
            self.document = was;
        }
        Ok(())
    }

    /// Removes cells, balls and stars.
    pub async fn clear(&mut self) -> Result<()> {
        let parameters = self.engine.world.view().parameters;
        let mut world = parameters.empty_world(&self.materials())?;
        world.sky.stars.clear();
        let engine = GpuEngine::load(&self.gpu, &world).await?;
        // Whoever clears a restored world begins another, which must not take its autosave.
        if std::mem::take(&mut self.document.has_earlier_work) && self.document.is_unsaved {
            let last = self.current().await?;
            self.leave(&last).await;
            self.document.slot = Shelf::new_name();
        }
        self.replace_with(engine).await
    }

    pub async fn resize(&mut self, size: Size) -> Result<()> {
        self.gpu.check_fits(size)?;
        let world = self.snapshot().await?.world()?.resized(size)?;
        self.replace_with(GpuEngine::load(&self.gpu, &world).await?).await
    }
}
