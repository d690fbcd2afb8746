//! Changing the open world's table of materials: from a file, from the built-in editor, or to today's.

use std::path::Path;

use super::{Document, Editor, Prompt};
use crate::app::code_editor::{self, Verdict};
use crate::gpu::GpuEngine;
use crate::materials::MAX_SOURCE;
use crate::{Materials, Result};

impl Editor {
    /// The table that has been `edited` for a document, or else the user's file, if a world with
    /// `materials` does not have it yet.
    pub(super) fn overruling(
        &self,
        materials: &Materials,
        edited: Option<&Materials>,
    ) -> Option<Materials> {
        let table = edited.or(self.table.1.then_some(&self.table.0))?;
        (table.source() != materials.source()).then(|| table.over_base_of(materials))
    }

    /// Whoever goes on with their last world wants its materials in the next one too.
    pub(super) fn inherit_table(&mut self) {
        let own = self.materials();
        if !self.table.1
            && !own.source().is_empty()
            && let Ok(table) = Materials::from_toml(own.source(), "")
        {
            self.table.0 = table;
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
    async fn take_source(&mut self, source: &str, file: &str) -> Result<()> {
        let table = Materials::from_toml(source, file)?;
        self.change_table(&table.over_base_of(&self.materials())).await?;
        (self.document.table, self.document.draft) = (Some(table.clone()), None);
        self.verdict = table.warnings().first().cloned().map_or(Verdict::Good, Verdict::Warning);
        self.table.0 = table;
        Ok(())
    }

    /// Takes the built-in editor's text, and keeps it even if it has a mistake.
    pub async fn edit_materials(&mut self, source: &str) -> Result<()> {
        if let Err(error) = self.take_source(source, "materials").await {
            (self.verdict, self.document.draft) = (Verdict::of(&error), Some(source.into()));
        }
        self.note_edit();
        Ok(())
    }

    /// Puts a file's text in the built-in editor.
    pub async fn import_materials(&mut self, path: &Path) -> Result<()> {
        self.edit_materials(&code_editor::read(path, MAX_SOURCE).await?).await?;
        self.table_loads += 1;
        Ok(())
    }

    /// Takes the materials file that has changed, or asks if typed text would be lost.
    pub async fn follow_materials(&mut self, path: &Path) -> Result<()> {
        let Document { draft, table, .. } = &self.document;
        if let Some(typed) = draft.as_deref().or(table.as_ref().map(Materials::source))
            && code_editor::read(path, MAX_SOURCE).await.is_ok_and(|source| source != typed)
        {
            return self.prompt(Prompt::AskToReplaceMaterials(path.into()));
        }
        self.reload_materials(path).await;
        Ok(())
    }

    pub async fn reload_materials(&mut self, path: &Path) {
        self.take_materials_file(path, "Reloaded").await;
    }

    /// As if the program had been started with this file.
    pub async fn load_materials(&mut self, path: &Path) {
        self.take_materials_file(path, "Loaded").await;
    }

    async fn take_materials_file(&mut self, path: &Path, done: &str) {
        let file = path.display().to_string();
        let reloaded = match code_editor::read(path, MAX_SOURCE).await {
            Ok(source) => self.take_source(&source, &file).await,
            Err(error) => Err(error),
        };
        let is_reloaded = reloaded.is_ok();
        self.notices.outcome("materials", reloaded.map(|()| format!("{done} {file}")));
        if is_reloaded {
            (self.table.1, self.document.table) = (true, None);
            self.table_loads += 1;
            self.show_table_warning();
        }
    }

    pub(super) fn show_table_warning(&self) {
        if let Some(warning) = self.table.0.warnings().first() {
            self.notices.outcome("materials", Err(warning));
        }
    }
}
