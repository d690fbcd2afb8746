//! Opening, saving and quitting, and what must be asked first.
//!
//! The worker decides, since the window's idea of the document may be some jobs out of date.

use std::path::Path;

use super::clip::Clip;
use super::note::Note;
use super::origin::{Origin, Start};
use super::prompts::{AfterSave, Prompt};
use super::shelf::Shelf;
use super::{Editor, replacing};
use crate::Result;
use crate::app::source_text::Verdict;
use crate::app::system;
use crate::files::picture::Import;
use crate::files::{Format, Opening, atomic, write_save};
use crate::world::Rect;

impl Editor {
    fn prompt(&self, prompt: Prompt) -> Result<()> {
        self.prompter.send(prompt);
        Ok(())
    }

    /// If this fails, the open world stays as it is.
    pub async fn open(&mut self, origin: &Origin) -> Result<()> {
        self.open_instead(origin, false).await
    }

    /// The open world `is_discarded` if the user has been asked, and has given up its changes.
    pub async fn open_instead(&mut self, origin: &Origin, is_discarded: bool) -> Result<()> {
        let Self { work, tables, storage, .. } = self;
        let seed = work.past.latest.parameters.seed;
        let Start { world, note, is_paused, .. } =
            origin.load(work.world.gpu(), &tables.for_new_worlds, seed, &work.notices).await?;
        let is_restored = note.is_restored;
        replacing::open(work, world, note, is_discarded).await?;
        self.awaits_pause = is_paused;
        if let Origin::File(path) | Origin::Picture(path, _) = origin {
            storage.note_recent(path);
        }
        tables.verdict = Verdict::Good;
        tables.meet_world(work, is_restored).await;
        Ok(())
    }

    /// Changes nothing yet. One of our own pictures needs no preview.
    pub async fn read_picture(&mut self, path: &Path) -> Result<()> {
        let admit = |size| self.work.world.gpu().check_fits(size);
        let warn = |warning| self.work.notices.problem(warning);
        let opening =
            Opening { admit: &admit, warn: &warn, ..Opening::new(&self.tables.for_new_worlds) };
        let import =
            Import::read(system::read(path).await?, &path.display().to_string(), &opening)?;
        self.prompt(match import {
            Some(import) => Prompt::MapColors(path.into(), import),
            None => Prompt::Open(Origin::File(path.into())),
        })
    }

    /// Puts a stamp's file on the clipboard.
    pub async fn take_stamp(&mut self, path: &Path) -> Result<()> {
        let admit = |size| self.work.world.gpu().check_fits(size);
        let opening = Opening { admit: &admit, ..Opening::new(&self.tables.for_new_worlds) };
        let stamp = opening.read(system::read(path).await?, path)?;
        self.clipboard.clip = Some(Clip::new(stamp));
        Ok(())
    }

    pub async fn keep_stamp(&mut self, area: Rect, title: &str) -> Result<()> {
        let (stamp, note) = (self.work.world.excerpt(area).await?, Note::titled(title).to_json());
        self.storage.stamps().put(&Shelf::new_name(), &stamp, &note).await?;
        self.work.notices.say("Kept as a stamp: K shows them");
        Ok(())
    }

    pub async fn save(&mut self, then: Option<AfterSave>) -> Result<()> {
        match self.work.document.path.clone() {
            Some(path) => self.save_as(&path, then).await,
            None => self.prompt(Prompt::AskForName(then)),
        }
    }

    pub async fn save_as(&mut self, path: &Path, then: Option<AfterSave>) -> Result<()> {
        if self.work.document.was_changed_at(path) {
            return self.prompt(Prompt::AskToReplace(path.into(), then));
        }
        self.overwrite(path, then).await
    }

    /// A picture or text is an export: it cannot contain everything, so the world stays unsaved.
    pub async fn overwrite(&mut self, path: &Path, then: Option<AfterSave>) -> Result<()> {
        let (format, world) = (Format::for_writing(path)?, self.work.snapshot().await?.world()?);
        if format == Format::Save && self.work.autosaver.is_paused {
            let note = Note { paused: true, ..Note::default() }.to_json();
            atomic::write(path, |out| write_save(&world, Some(&note), out))?;
        } else {
            world.save(path)?;
        }
        if format == Format::Save {
            self.work.document.saved(path, &self.work.past.latest);
            // The autosave must learn the new name.
            self.work.world.revision += 1;
            self.work.autosaver.edited();
        }
        self.storage.note_recent(path);
        match format.left_out(&world) {
            Some(loss) => {
                self.work.notices.problem(format!("Saved {}, but {loss}", path.display()))
            }
            None => self.work.notices.say(format!("Saved {}", path.display())),
        }
        drop(world);
        match then {
            Some(AfterSave::Open(origin)) => self.open(&origin).await,
            Some(AfterSave::Quit) => self.prompt(Prompt::Quit),
            None => Ok(()),
        }
    }

    pub async fn quit(&mut self) -> Result<()> {
        let stored = self.work.store().await;
        self.prompt(stored.map_or_else(|it| Prompt::AskToSave(it.to_string()), |()| Prompt::Quit))
    }

    pub async fn quit_without_saving(&mut self) -> Result<()> {
        self.work.document.is_unsaved = false;
        self.work.document.is_touched = false;
        self.prompt(Prompt::Quit)
    }

    #[cfg(target_family = "wasm")]
    pub fn hurry_autosave(&mut self) {
        self.work.autosaver.hurry();
    }

    /// For the ways out on which nobody can be asked.
    pub(super) async fn store_somewhere(&mut self) {
        let Err(error) = self.work.store().await else { return };
        let name = format!("sandsweep-rescued-{}.sand", self.work.document.slot);
        let mut paths = self.storage.refuges.iter().map(|folder| folder.join(&name));
        let world = self.work.past.latest.world().ok();
        let rescued = world.and_then(|world| paths.find(|path| world.save(path).is_ok()));
        self.work.notices.problem(match rescued {
            Some(path) => {
                format!("The autosave failed ({error}), so the world is in {}", path.display())
            }
            None => {
                format!("The autosave failed ({error}), and no other folder could take the world")
            }
        });
    }
}
