//! Saving and quitting, and what must be asked first.
//!
//! The worker decides, since the window's idea of the document may be some jobs out of date.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::history::Checkpoint;
use super::{Editor, Origin};
use crate::Result;
use crate::files::Format;
use crate::files::picture::Import;
use crate::gpu::Snapshot;

/// What is to happen once the work is safe.
#[derive(Clone, Debug, PartialEq)]
pub enum AfterSave {
    Open(Origin),
    Quit,
}

/// What the window must do next.
#[derive(Debug, PartialEq)]
pub enum Prompt {
    AskForName(Option<AfterSave>),
    /// Someone else has written this file.
    AskToReplace(PathBuf, Option<AfterSave>),
    /// A picture has been read, and its materials guessed.
    MapColors(PathBuf, Import),
    /// As if the user had just asked for it.
    Open(Origin),
    /// Quitting would lose the work, because the autosave failed for this reason.
    AskToSave(String),
    Quit,
    /// The fragment of a link to the world, or why it has none.
    #[cfg(target_family = "wasm")]
    Share(Result<String, String>),
}

impl Editor {
    /// A window that has gone has nobody to ask.
    pub(super) fn prompt(&self, prompt: Prompt) -> Result<()> {
        _ = self.prompts.send(prompt);
        self.notices.wake();
        Ok(())
    }

    pub async fn save(&mut self, then: Option<AfterSave>) -> Result<()> {
        match self.document.path.clone() {
            Some(path) => self.save_as(&path, then).await,
            None => self.prompt(Prompt::AskForName(then)),
        }
    }

    pub async fn save_as(&mut self, path: &Path, then: Option<AfterSave>) -> Result<()> {
        if self.document.was_changed_at(path) {
            return self.prompt(Prompt::AskToReplace(path.into(), then));
        }
        self.overwrite(path, then).await
    }

    /// A picture or text is an export: it cannot hold everything, so the world stays unsaved.
    pub async fn overwrite(&mut self, path: &Path, then: Option<AfterSave>) -> Result<()> {
        let (format, world) = (Format::for_writing(path)?, self.snapshot().await?.world()?);
        world.save(path)?;
        if format == Format::Save {
            self.document.saved(path, &self.latest);
            // The autosave must learn the new name.
            self.revision += 1;
            self.autosaver.edited();
        }
        self.storage.note_recent(path);
        match format.left_out(&world) {
            Some(loss) => self.notices.problem(format!("Saved {}, but {loss}", path.display())),
            None => self.notices.say(format!("Saved {}", path.display())),
        }
        drop(world);
        match then {
            Some(AfterSave::Open(origin)) => self.open(&origin).await,
            Some(AfterSave::Quit) => self.prompt(Prompt::Quit),
            None => Ok(()),
        }
    }

    /// The world as it is or, if the GPU is lost, as it last was.
    async fn last_snapshot(&mut self) -> Arc<Snapshot> {
        // On a lost GPU this fails before it has changed anything.
        _ = self.snapshot().await;
        self.latest.clone()
    }

    /// Brings the autosave up to date. Fails only if no other file holds the work.
    async fn store(&mut self) -> Result<()> {
        // If that fails the GPU is lost, and the last whole snapshot must do.
        _ = self.finish_captures().await;
        // Asking also waits for an earlier world's autosave.
        if self.autosaver.holds(&self.document, self.revision).await || !self.document.is_touched {
            return Ok(());
        }
        let checkpoint =
            Checkpoint { snapshot: self.last_snapshot().await, document: self.document.clone() };
        let written = self.autosaver.write_now(checkpoint, self.revision).await;
        if self.document.is_unsaved { written } else { Ok(()) }
    }

    pub async fn quit(&mut self) -> Result<()> {
        let stored = self.store().await;
        self.prompt(stored.map_or_else(|it| Prompt::AskToSave(it.to_string()), |()| Prompt::Quit))
    }

    pub async fn quit_without_saving(&mut self) -> Result<()> {
        self.document.is_unsaved = false;
        self.document.is_touched = false;
        self.prompt(Prompt::Quit)
    }

    #[cfg(target_family = "wasm")]
    pub fn hurry_autosave(&mut self) {
        self.autosaver.hurry();
    }

    /// For the ways out on which nobody can be asked.
    pub(super) async fn store_somewhere(&mut self) {
        let Err(error) = self.store().await else { return };
        let name = format!("sandsweep-rescued-{}.sand", self.document.slot);
        let mut paths = self.storage.refuges.iter().map(|folder| folder.join(&name));
        let rescued =
            self.latest.world().ok().and_then(|world| paths.find(|path| world.save(path).is_ok()));
        self.notices.problem(match rescued {
            Some(path) => {
                format!("The autosave failed ({error}), so the world is in {}", path.display())
            }
            None => {
                format!("The autosave failed ({error}), and no other folder could take the world")
            }
        });
    }
}
