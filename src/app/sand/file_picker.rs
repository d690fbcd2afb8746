//! Choosing files to open and save.

use std::path::{Path, PathBuf};

use crate::app::editor::{AfterSave, Storage};
use crate::app::file_dialog::{Choice, FileDialog, Filters};
use crate::app::task::Task;
use crate::files::Format;
use crate::files::atomic::Draft;
use crate::{Error, Result};

const OPENED: Filters = &[
    (
        "Worlds and pictures",
        &["sand", "txt", "csv", "tsv", "png", "jpg", "jpeg", "jfif", "gif", "bmp", "webp"],
    ),
    ("Materials", &["toml"]),
];
pub const MATERIALS: Filters = &[("Materials", &["toml"])];
const SAVED: Filters = &[("World", &["sand"]), ("Picture", &["png"]), ("Text", &["txt"])];

#[derive(Clone)]
pub enum Purpose {
    Open,
    LoadMaterials,
    Save(Option<AfterSave>),
}

#[derive(Default)]
pub struct FilePicker {
    /// The system's dialog, while it is open.
    asking: Option<(Purpose, Task<Choice>)>,
}

impl FilePicker {
    pub fn ask(&mut self, dialog: &FileDialog, purpose: Purpose, suggestion: &Path) {
        // One that a browser has never shown is never answered, and must not block the next.
        if dialog.is_open() {
            return;
        }
        let asking = match purpose {
            Purpose::Open => dialog.open(suggestion, OPENED),
            Purpose::LoadMaterials => dialog.open(suggestion, MATERIALS),
            Purpose::Save(_) => dialog.save(suggestion, SAVED),
        };
        self.asking = Some((purpose, asking));
    }

    /// Its answer may open another dialog.
    pub fn has_answer(&self) -> bool {
        self.asking.as_ref().is_some_and(|(_, task)| task.is_finished())
    }

    pub fn take_answer(&mut self) -> Option<(Purpose, Choice)> {
        let (purpose, task) = self.asking.take_if(|(_, task)| task.is_finished())?;
        Some((purpose, task.try_take()?))
    }
}

pub fn recent_files(ui: &mut egui::Ui, storage: &Storage) -> Option<PathBuf> {
    let recent = storage.recent();
    if recent.is_empty() {
        ui.weak("No recent files");
    }
    let is_clicked =
        |path: &PathBuf| ui.add(egui::Button::new(path.display().to_string()).truncate()).clicked();
    recent.into_iter().filter(is_clicked).last()
}

impl Purpose {
    /// A name that tells no format stands for a `.sand` file, unless there is one to open as it is.
    pub fn completed(&self, path: PathBuf) -> PathBuf {
        let is_whole = match self {
            Self::LoadMaterials => true,
            _ => Format::of(&path).is_some() || matches!(self, Self::Open) && path.exists(),
        };
        if is_whole { path } else { path.with_added_extension("sand") }
    }

    /// Finds what would go wrong while the name can still be mended.
    pub fn check(&self, path: &Path) -> Result<()> {
        match self {
            Self::Open | Self::LoadMaterials => path.metadata().map(drop).map_err(Error::io(path)),
            Self::Save(Some(_)) if Format::of(path) != Some(Format::Save) => {
                Err(Error::Invalid("only a .sand file keeps the whole world".into()))
            }
            Self::Save(_) => Format::for_writing(path).and(Draft::new(path)).map(drop),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_completed_and_checked_before_anything_is_lost() {
        let folder = tempfile::tempdir().unwrap();
        let before_quitting = Purpose::Save(Some(AfterSave::Quit));
        assert_eq!(Purpose::Save(None).completed("one v1.2".into()), Path::new("one v1.2.sand"));
        assert_eq!(
            Purpose::Open.completed(folder.path().join("one")),
            folder.path().join("one.sand")
        );
        assert!(Purpose::Save(None).check(&folder.path().join("a.png")).is_ok());
        for (name, cause) in [("a.png", "only a .sand"), ("none/a.sand", "folder does not exist")] {
            assert!(
                before_quitting
                    .check(&folder.path().join(name))
                    .unwrap_err()
                    .to_string()
                    .contains(cause)
            );
        }
    }
}
