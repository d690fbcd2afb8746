//! Pictures from elsewhere, whose colours the user maps to materials first.

use std::path::Path;

use super::{Clip, Editor, Origin, Prompt};
use crate::Result;
use crate::app::system;
use crate::files::Opening;
use crate::files::picture::Import;

impl Editor {
    /// Changes nothing yet. One of our own pictures needs no preview.
    pub async fn read_picture(&mut self, path: &Path) -> Result<()> {
        let admit = |size| self.gpu.check_fits(size);
        let opening = Opening { admit: &admit, ..Opening::new(&self.table) };
        let import =
            Import::read(system::read(path).await?, &path.display().to_string(), &opening)?;
        self.prompt(match import {
            Some(import) => Prompt::MapColors(path.into(), import),
            None => Prompt::Open(Origin::File(path.into())),
        })
    }

    /// For pasting. It is shrunk to fit the world.
    pub fn take_picture(&mut self, import: &Import) -> Result<()> {
        self.clip = Some(Clip::new(import.world(self.size())?));
        Ok(())
    }
}
