//! Changes to the whole world at once: opening, undoing, resizing, and changing its materials.

use std::path::Path;

use super::history::{Checkpoint, HistoryStep};
use super::{Document, Editor, Note, Origin};
use crate::app::theme;
use crate::files::Opening;
use crate::gpu::{GpuEngine, Snapshot};
use crate::world::Size;
use crate::{Materials, Result, scenes};

impl Editor {
    /// The user's file, if there is one and a world with `materials` does not have it yet.
    fn overruling(&self, materials: &Materials) -> Option<Materials> {
        let (table, overrules) = &self.table;
        (*overrules && table.source() != materials.source()).then(|| table.over_base_of(materials))
    }

    /// An engine for a snapshot, under the user's table if that has changed since and still fits.
    fn revive(&self, snapshot: &Snapshot) -> Result<GpuEngine> {
        if let Some(table) = self.overruling(snapshot.materials()) {
            let mut world = snapshot.world()?;
            if world.remap(&table).is_ok() {
                return GpuEngine::new(&self.gpu, &world);
            }
        }
        GpuEngine::restore(&self.gpu, snapshot)
    }

    /// Another world is about to take the place of the one that `last` shows.
    fn leave(&mut self, last: &Checkpoint) {
        if self.autosaver.is_behind(&self.document, self.revision) {
            self.autosaver.start(last.clone(), self.revision);
        }
    }

    pub(super) fn mention_old_materials(&self) {
        if let Ok(Some(_)) = self.materials().updated() {
            self.notices.say(
                "This world has the materials that it was saved with. The World menu can give it today's.",
            );
        }
    }

    /// If this fails, the open world stays as it is.
    pub fn open(&mut self, origin: &Origin) -> Result<()> {
        let (table, note) = (&self.table.0, Note::of(origin));
        let (admit, warn) = (|size| self.gpu.check_fits(size), |it| self.notices.problem(it));
        let mut world = match origin {
            Origin::Scene(name, size) => {
                admit(*size)?;
                scenes::find(name)?.world(*size, self.latest.parameters.seed, table)?
            }
            Origin::File(path) | Origin::Autosave(path) => {
                Opening { admit: &admit, warn: &warn, ..Opening::new(table) }.open(path)?
            }
        };
        if let Some(table) = self.overruling(&world.materials) {
            // A world that needs its own materials keeps them.
            _ = world.remap(&table);
        }
        let mut engine = GpuEngine::new(&self.gpu, &world)?;
        drop(world);
        let (before, beginning) =
            (self.current()?, engine.snapshot(Some(self.latest.clone()))?.into());
        self.leave(&before);
        self.history.record(before);
        self.install(engine)?;
        (self.document, self.latest) = (Document::new(note, &beginning), beginning);
        self.generation += 1;
        if let Origin::File(path) = origin {
            self.storage.note_recent(path);
        }
        self.mention_old_materials();
        Ok(())
    }

    /// Undoes and redoes, restores only where that ends, and says how far it went.
    pub fn step_history(&mut self, steps: &[HistoryStep]) -> Result<()> {
        let (verb, done) = match steps.last() {
            Some(HistoryStep::Undo) => ("undo", "Undone"),
            _ => ("redo", "Redone"),
        };
        let (here, mut history) = (self.current()?, self.history.clone());
        let Some(goal) = history.take_steps(steps, here.clone()) else {
            self.notices.say(format!("Nothing to {verb}"));
            return Ok(());
        };
        let engine = self.revive(&goal.snapshot)?;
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
            self.leave(&here);
        }
        self.install(engine)?;
        (self.history, self.latest, self.document) = (history, goal.snapshot, goal.document);
        Ok(())
    }

    fn replace_with(&mut self, engine: GpuEngine) -> Result<()> {
        self.checkpoint()?;
        self.install(engine)
    }

    pub fn restart(&mut self) -> Result<()> {
        let was = self.document.clone();
        self.replace_with(self.revive(&was.beginning)?)?;
        if !was.is_touched {
            self.document = was;
        }
        Ok(())
    }

    /// Removes cells, balls and stars.
    pub fn clear(&mut self) -> Result<()> {
        let parameters = self.engine.world.view().parameters;
        let mut world = parameters.empty_world(&self.materials())?;
        world.sky.stars.clear();
        self.replace_with(GpuEngine::new(&self.gpu, &world)?)
    }

    pub fn resize(&mut self, size: Size) -> Result<()> {
        self.gpu.check_fits(size)?;
        let world = self.snapshot()?.world()?.resized(size)?;
        self.replace_with(GpuEngine::new(&self.gpu, &world)?)
    }

    /// If the table lacks a material that is in the world, nothing changes.
    fn change_table(&mut self, table: &Materials) -> Result<()> {
        self.finish_captures()?;
        if self.gpu.record(|encoder| self.engine.world.change_table(encoder, table))?.0 {
            self.autosaver.edited();
            self.revision += 1;
            return Ok(());
        }
        // It lacks one that the world may hold, and only the cells can tell whether it does.
        let mut world = self.snapshot()?.world()?;
        world.remap(table)?;
        self.install(GpuEngine::new(&self.gpu, &world)?)
    }

    /// Swaps the built-in materials that the world was saved with for this release's.
    pub fn use_todays_materials(&mut self) -> Result<()> {
        let Some(table) = self.materials().updated()? else {
            self.notices.say("This world has today's materials already");
            return Ok(());
        };
        let before = self.current()?;
        self.change_table(&table)?;
        self.history.record(before);
        self.document.touch();
        self.notices.say("This world now has today's materials");
        Ok(())
    }

    /// Takes a changed materials file. If that fails, the last good table stays.
    pub fn reload_materials(&mut self, path: &Path) {
        let reloaded = Materials::open(path).and_then(|table| {
            self.change_table(&table.over_base_of(&self.materials()))?;
            self.table = (table, true);
            Ok(format!("Reloaded {}", path.display()))
        });
        let is_reloaded = reloaded.is_ok();
        self.notices.outcome("materials", reloaded);
        if is_reloaded {
            self.show_table_warning();
        }
    }

    pub(super) fn show_table_warning(&self) {
        if let Some(warning) = self.table.0.warnings().first() {
            self.notices.outcome("materials", Err(warning));
        }
    }
}
