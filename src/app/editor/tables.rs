//! Changing the world's table of materials: from a file, from the built-in editor, or to today's.

use std::path::Path;

use super::materials_file::MaterialsFile;
use super::work::Work;
use crate::app::notices::Notices;
use crate::app::source_text::{self, Verdict};
use crate::gpu::GpuEngine;
use crate::materials::MAX_SOURCE;
use crate::{Error, Materials, Result};

/// What a file does to the materials that a world has of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Joining {
    Add,
    Replace,
}

pub struct Tables {
    pub(super) for_new_worlds: Materials,
    /// The last good text of the file whose materials are added to every world.
    watched: Option<MaterialsFile>,
    /// What came of the last text that was given for the materials.
    pub(super) verdict: Verdict,
    /// Goes up whenever a file has replaced that text.
    pub(super) loads: u64,
}

/// If the table lacks a material that is in the world, nothing changes.
async fn change_table(work: &mut Work, table: &Materials) -> Result<()> {
    work.finish_captures().await?;
    let GpuEngine { gpu, world } = &mut work.world.engine;
    if gpu.record(|encoder| world.change_table(encoder, table))?.0 {
        work.autosaver.edited();
        work.past.timeline.clear();
        work.world.note_change();
        return Ok(());
    }
    // It lacks one that the world may contain, and only the cells can tell whether it does.
    let mut world = work.snapshot().await?.world()?;
    world.remap(table)?;
    work.install(GpuEngine::load(work.world.gpu(), &world).await?).await
}

impl Tables {
    pub(super) fn new(watched: Option<MaterialsFile>) -> Self {
        let for_new_worlds = watched.as_ref().map(|file| file.table.clone()).unwrap_or_default();
        Self { for_new_worlds, watched, verdict: Verdict::Good, loads: 0 }
    }

    /// For a world that has just been opened.
    pub(super) async fn meet_world(&mut self, work: &mut Work, is_restored: bool) {
        if is_restored {
            self.inherit(&work.world.materials());
        }
        self.add_watched(work).await;
        if let Ok(Some(_)) = work.world.materials().updated() {
            work.notices.say(
                "This world has the materials that it was saved with. The World menu can give it \
                 today's.",
            );
        }
    }

    /// Whoever goes on with their last world wants its materials in the next one too.
    fn inherit(&mut self, own: &Materials) {
        if self.watched.is_none()
            && !own.source().is_empty()
            && let Ok(table) = Materials::from_toml(own.source(), "")
        {
            self.for_new_worlds = table;
        }
    }

    /// Swaps the built-in materials that the world was saved with for this release's.
    pub async fn use_todays(&self, work: &mut Work) -> Result<()> {
        let Some(table) = work.world.materials().updated()? else {
            work.notices.say("This world has today's materials already");
            return Ok(());
        };
        let before = work.current().await?;
        change_table(work, &table).await?;
        work.past.history.record(before);
        work.document.touch();
        work.notices.say("This world now has today's materials");
        Ok(())
    }

    /// If this fails, the last good table stays.
    async fn take_table(&mut self, work: &mut Work, table: &Materials) -> Result<()> {
        change_table(work, &table.over_base_of(&work.world.materials())).await?;
        work.document.table = Some(table.clone());
        self.verdict = table.warnings().first().cloned().map_or(Verdict::Good, Verdict::Warning);
        Ok(())
    }

    /// Takes the built-in editor's text, and keeps it even if it has a mistake.
    pub async fn edit(&mut self, work: &mut Work, source: &str) -> Result<()> {
        let taken = async {
            let table = Materials::from_toml(source, "materials")?;
            self.take_table(work, &table).await.map(|()| table)
        };
        match taken.await {
            Ok(table) => (self.for_new_worlds, work.document.draft) = (table, None),
            Err(error) => {
                (self.verdict, work.document.draft) = (Verdict::of(&error), Some(source.into()))
            }
        }
        work.note_edit();
        self.add_watched(work).await;
        Ok(())
    }

    /// Adds a file's materials to the world's own, and tells of any clash. What an `earlier` text
    /// of the file brought gives way.
    async fn add(&mut self, work: &mut Work, file: &MaterialsFile, earlier: &str) -> Result<()> {
        let addition = work.world.materials().adding(&file.table, earlier)?;
        if addition.table.source() != work.world.materials().source() {
            self.take_table(work, &addition.table).await?;
            self.loads += 1;
        }
        let remedy = "To take the file's instead, choose File, Load materials, and Replace";
        work.notices.set_problem("clash", addition.clash(&file.path.display().to_string(), remedy));
        Ok(())
    }

    /// Puts a file's text in the built-in editor.
    pub async fn import(&mut self, work: &mut Work, path: &Path, joining: Joining) -> Result<()> {
        if joining == Joining::Add {
            if work.document.draft.is_some() {
                return Err(Error::Invalid(
                    "Mend the mistake in the world's materials first".into(),
                ));
            }
            self.add(work, &MaterialsFile::read(path).await?, "").await?;
            self.inherit(&work.world.materials());
            work.note_edit();
        } else {
            self.edit(work, &source_text::read(path, MAX_SOURCE).await?).await?;
            self.loads += 1;
        }
        Ok(())
    }

    async fn follow_file(
        &mut self,
        work: &mut Work,
        file: MaterialsFile,
        joining: Joining,
    ) -> Result<()> {
        if joining == Joining::Replace {
            self.take_table(work, &file.table).await?;
            (work.document.draft, self.loads) = (None, self.loads + 1);
            work.notices.set_problem("clash", None);
        } else if work.document.draft.is_some() {
            // The typed text would take the file's entries away again.
            let waits = "is added once the mistake in the world's materials is mended";
            work.notices.set_problem("clash", Some(format!("{} {waits}", file.path.display())));
            return Ok(());
        } else {
            let earlier = work.document.added.clone().filter(|it| it.path == file.path);
            self.add(work, &file, earlier.as_ref().map_or("", |it| it.table.source())).await?;
        }
        work.document.added = Some(file);
        Ok(())
    }

    /// For a world that has just been opened or returned to, or whose typed text has been mended.
    pub(super) async fn add_watched(&mut self, work: &mut Work) {
        let Some(file) = self.watched.clone() else { return };
        let is_known = |it: &MaterialsFile| it.table.source() == file.table.source();
        if !work.document.added.as_ref().is_some_and(is_known)
            && let Err(error) = self.follow_file(work, file, Joining::Add).await
        {
            work.notices.problem(error);
        }
    }

    pub async fn reload(&mut self, work: &mut Work, path: &Path) {
        self.watch(work, path, Joining::Add, "Reloaded").await;
    }

    /// As if the program had been started with this file.
    pub async fn load(&mut self, work: &mut Work, path: &Path, joining: Joining) {
        self.watch(work, path, joining, "Loaded").await;
    }

    async fn watch(&mut self, work: &mut Work, path: &Path, joining: Joining, done: &str) {
        let taken = async {
            let file = MaterialsFile::read(path).await?;
            self.follow_file(work, file.clone(), joining).await.map(|()| file)
        };
        let taken = taken.await;
        let news = taken.as_ref().map(|_| format!("{done} {}", path.display()));
        work.notices.outcome("materials", news);
        if let Ok(file) = taken {
            (self.for_new_worlds, self.watched) = (file.table.clone(), Some(file));
            self.show_warning(&work.notices);
        }
    }

    pub(super) fn show_warning(&self, notices: &Notices) {
        if let Some(warning) = self.for_new_worlds.warnings().first() {
            notices.outcome("materials", Err(warning));
        }
    }
}
