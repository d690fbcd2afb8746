//! Choosing files to open and save.

use std::path::{Path, PathBuf};

use super::SandMode;
use super::dialogs::{Dialog, Typed};
use crate::app::IN_BROWSER;
use crate::app::editor::{AfterSave, Editor, Origin, Storage};
use crate::app::file_dialog::{Choice, Filters};
use crate::app::task::Task;
use crate::files::atomic::Draft;
use crate::files::{self, Format};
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
    /// Its answer may open another dialog.
    pub fn has_answer(&self) -> bool {
        self.asking.as_ref().is_some_and(|(_, task)| task.is_finished())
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

impl SandMode {
    fn prepare_to_open(&mut self, origin: &Origin) {
        match origin.plays() {
            Some(true) => self.transport.playing = true,
            Some(false) => {
                self.transport.pause(&mut self.worker);
                self.overlay.tells_of_pause = true;
            }
            None => {}
        }
    }

    pub(super) fn open_now(&mut self, origin: Origin, is_discarded: bool) {
        self.prepare_to_open(&origin);
        self.worker.run_slow("Opening…", async move |editor| {
            editor.open_instead(&origin, is_discarded).await
        });
    }

    pub fn open_after_asking(&mut self, origin: Origin) {
        self.send_materials();
        match origin {
            Origin::File(path) if files::has_extension(&path, "toml") => {
                self.import_materials_after_asking(path)
            }
            Origin::File(path) if files::has_extension(&path, "wgsl") => self
                .notices
                .problem(format!("{} is a species: open it under Critters", path.display())),
            Origin::File(path)
                if matches!(Format::of(&path), Some(Format::Png | Format::Picture)) =>
            {
                self.run_before_dialog("Reading the picture…", async move |editor| {
                    editor.read_picture(&path).await
                })
            }
            _ => self.replace_world_after_asking(origin),
        }
    }

    pub(super) fn replace_world_after_asking(&mut self, origin: Origin) {
        match self.report.document.is_unsaved {
            true => self.dialog = Some(Dialog::Discard(origin)),
            false => self.open_now(origin, false),
        }
    }

    pub(super) fn save(&mut self, then: Option<AfterSave>) {
        self.send_materials();
        if let Some(AfterSave::Open(origin)) = &then {
            self.prepare_to_open(origin);
        }
        let job = async move |editor: &mut Editor| editor.save(then).await;
        match self.report.document.path.is_none() && !IN_BROWSER {
            true => self.run_before_dialog("Saving…", job),
            false => self.worker.run_slow("Saving…", job),
        }
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::Open => self.open_after_asking(Origin::File(path)),
            Purpose::LoadMaterials => self.load_materials_after_asking(path),
            Purpose::Save(then) => self
                .worker
                .run_slow("Saving…", async move |editor| editor.save_as(&path, then).await),
        }
    }

    pub(super) fn suggested_path(&self) -> PathBuf {
        let document = &self.report.document;
        document
            .path
            .clone()
            .unwrap_or_else(|| PathBuf::from(&document.title).with_extension("sand"))
    }

    pub(super) fn choose_file(&mut self, purpose: Purpose, by_typing: bool) {
        let (suggestion, saves) = (self.suggested_path(), matches!(purpose, Purpose::Save(_)));
        if by_typing {
            let text = if saves { suggestion.display().to_string() } else { String::new() };
            return self.dialog = Some(Dialog::Path(purpose, Typed::new(text)));
        }
        // One that a browser has never shown is never answered, and must not block the next.
        let dialog = &self.services.file_dialog;
        if dialog.is_open() {
            return;
        }
        let asking = match purpose {
            Purpose::Open => dialog.open(&suggestion, OPENED),
            Purpose::LoadMaterials => dialog.open(&suggestion, MATERIALS),
            Purpose::Save(_) => dialog.save(&suggestion, SAVED),
        };
        self.file_picker.asking = Some((purpose, asking));
    }

    fn take_choice(&mut self, purpose: Purpose, choice: Option<Choice>) {
        match (purpose, choice) {
            (purpose @ (Purpose::Open | Purpose::LoadMaterials), Some(Choice::File(path))) => {
                self.use_file(purpose, path)
            }
            (purpose, Some(Choice::File(chosen))) => {
                // The dialog asked about replacing the name as it was typed, not as completed.
                let path = purpose.completed(chosen.clone());
                let problem = purpose.check(&path).err().map(|error| error.to_string());
                if problem.is_none() && (path == chosen || !path.exists()) {
                    self.use_file(purpose, path);
                } else {
                    let typed = Typed { problem, ..Typed::new(path.display().to_string()) };
                    self.dialog = Some(Dialog::Path(purpose, typed));
                }
            }
            (purpose, Some(Choice::NoDialog)) => self.choose_file(purpose, true),
            _ => {}
        }
    }

    /// Takes the system dialog's answer, and a dropped file.
    pub(super) fn follow_files(&mut self, context: &egui::Context) {
        if let Some((purpose, task)) = self.file_picker.asking.take_if(|it| it.1.is_finished()) {
            self.take_choice(purpose, task.try_take());
        }
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        if let Some(path) = dropped.last().map(|file| file.path()) {
            if dropped.len() > 1 {
                self.notices.say(format!("One file opens at a time, here {}", path.display()));
            }
            self.open_after_asking(Origin::File(path.into()));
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
