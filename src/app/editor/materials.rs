//! Changing the open world's table of materials: from a file, from the built-in editor, or to today's.

use std::path::{Path, PathBuf};

use super::Editor;
use crate::app::source_text::{self, Verdict};
use crate::gpu::GpuEngine;
use crate::materials::MAX_SOURCE;
use crate::{Error, Materials, Result};

/// A file of materials, as it was when it was read.
#[derive(Clone)]
pub struct MaterialsFile {
    pub path: PathBuf,
    pub table: Materials,
}

impl MaterialsFile {
    async fn read(path: &Path) -> Result<Self> {
        let source = source_text::read(path, MAX_SOURCE).await?;
        let table = Materials::from_toml(&source, &path.display().to_string())?;
        Ok(Self { path: path.into(), table })
    }
}

/// What a file does to the materials that a world has of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Joining {
    Add,
    Replace,
}

impl Editor {
    /// Whoever goes on with their last world wants its materials in the next one too.
    pub(super) fn inherit_table(&mut self) {
        let own = self.materials();
        if self.watched.is_none()
            && !own.source().is_empty()
            && let Ok(table) = Materials::from_toml(own.source(), "")
        {
            self.table = table;
        }
    }

    pub(super) fn mention_old_materials(&self) {
        if let Ok(Some(_)) = self.materials().updated() {
            self.notices.say(
                "This world has the materials that it was saved with. The World menu can give it today's.",
            );
        }
    }

    /// If the table lacks a material that is in the world, nothing changes.
    async fn change_table(&mut self, table: &Materials) -> Result<()> {
        self.finish_captures().await?;
        if self.gpu.record(|encoder| self.engine.world.change_table(encoder, table))?.0 {
            self.autosaver.edited();
            self.timeline.clear();
            (self.revision, self.has_stale_nets) = (self.revision + 1, true);
            return Ok(());
        }
        // It lacks one that the world may hold, and only the cells can tell whether it does.
        let mut world = self.snapshot().await?.world()?;
        world.remap(table)?;
        self.install(GpuEngine::load(&self.gpu, &world).await?).await
    }

    /// Swaps the built-in materials that the world was saved with for this release's.
    pub async fn use_todays_materials(&mut self) -> Result<()> {
        let Some(table) = self.materials().updated()? else {
            self.notices.say("This world has today's materials already");
            return Ok(());
        };
        let before = self.current().await?;
        self.change_table(&table).await?;
        self.history.record(before);
        self.document.touch();
        self.notices.say("This world now has today's materials");
        Ok(())
    }

    /// If this fails, the last good table stays.
    async fn take_table(&mut self, table: &Materials) -> Result<()> {
        self.change_table(&table.over_base_of(&self.materials())).await?;
        self.document.table = Some(table.clone());
        self.verdict = table.warnings().first().cloned().map_or(Verdict::Good, Verdict::Warning);
        Ok(())
    }

    /// Takes the built-in editor's text, and keeps it even if it has a mistake.
    pub async fn edit_materials(&mut self, source: &str) -> Result<()> {
        let taken = async {
            let table = Materials::from_toml(source, "materials")?;
            self.take_table(&table).await.map(|()| table)
        };
        match taken.await {
            Ok(table) => (self.table, self.document.draft) = (table, None),
            Err(error) => {
                (self.verdict, self.document.draft) = (Verdict::of(&error), Some(source.into()))
            }
        }
        self.note_edit();
        self.add_watched_materials().await;
        Ok(())
    }

    /// Adds a file's materials to the world's own, and tells of any clash. What an `earlier` text of
    /// the file brought gives way.
    async fn add_materials(&mut self, file: &MaterialsFile, earlier: &str) -> Result<()> {
        let addition = self.materials().adding(&file.table, earlier)?;
        if addition.table.source() != self.materials().source() {
            self.take_table(&addition.table).await?;
            self.table_loads += 1;
        }
        let remedy = "To take the file's instead, choose File, Load materials, and Replace";
        self.notices.set_problem("clash", addition.clash(&file.path.display().to_string(), remedy));
        Ok(())
    }

    /// Puts a file's text in the built-in editor.
    pub async fn import_materials(&mut self, path: &Path, joining: Joining) -> Result<()> {
        if joining == Joining::Add {
            if self.document.draft.is_some() {
                return Err(Error::Invalid(
                    "Mend the mistake in the world's materials first".into(),
                ));
            }
            self.add_materials(&MaterialsFile::read(path).await?, "").await?;
            self.inherit_table();
            self.note_edit();
        } else {
            self.edit_materials(&source_text::read(path, MAX_SOURCE).await?).await?;
            self.table_loads += 1;
        }
        Ok(())
    }

    async fn follow_file(&mut self, file: MaterialsFile, joining: Joining) -> Result<()> {
        if joining == Joining::Replace {
            self.take_table(&file.table).await?;
            (self.document.draft, self.table_loads) = (None, self.table_loads + 1);
            self.notices.set_problem("clash", None);
        } else if self.document.draft.is_some() {
            // The typed text would take the file's entries away again.
            let waits = "is added once the mistake in the world's materials is mended";
            self.notices.set_problem("clash", Some(format!("{} {waits}", file.path.display())));
            return Ok(());
        } else {
            let earlier = self.document.added.clone().filter(|it| it.path == file.path);
            self.add_materials(&file, earlier.as_ref().map_or("", |it| it.table.source())).await?;
        }
        self.document.added = Some(file);
        Ok(())
    }

    /// For a world that has just been opened or returned to, or whose typed text has been mended.
    pub(super) async fn add_watched_materials(&mut self) {
        let Some(file) = self.watched.clone() else { return };
        let is_known = |it: &MaterialsFile| it.table.source() == file.table.source();
        if !self.document.added.as_ref().is_some_and(is_known)
            && let Err(error) = self.follow_file(file, Joining::Add).await
        {
            self.notices.problem(error);
        }
    }

    pub async fn reload_materials(&mut self, path: &Path) {
        self.watch_materials(path, Joining::Add, "Reloaded").await;
    }

    /// As if the program had been started with this file.
    pub async fn load_materials(&mut self, path: &Path, joining: Joining) {
        self.watch_materials(path, joining, "Loaded").await;
    }

    async fn watch_materials(&mut self, path: &Path, joining: Joining, done: &str) {
        let taken = async {
            let file = MaterialsFile::read(path).await?;
            self.follow_file(file.clone(), joining).await.map(|()| file)
        };
        let taken = taken.await;
        let news = taken.as_ref().map(|_| format!("{done} {}", path.display()));
        self.notices.outcome("materials", news);
        if let Ok(file) = taken {
            (self.table, self.watched) = (file.table.clone(), Some(file));
            self.show_table_warning();
        }
    }

    pub(super) fn show_table_warning(&self) {
        if let Some(warning) = self.table.warnings().first() {
            self.notices.outcome("materials", Err(warning));
        }
    }
}
