//! Choosing files to open and save.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use winit::window::Window;

use super::SandMode;
use super::dialogs::{Dialog, Typed};
use crate::app::editor::{AfterSave, Origin, Storage};
use crate::files::Format;
use crate::files::atomic::Draft;
use crate::{Error, Result};

/// No person answers this quickly: a dialog that ends sooner was never shown.
const NEVER_SHOWN: Duration = Duration::from_millis(600);

#[derive(Clone)]
pub enum Purpose {
    Open,
    Save(Option<AfterSave>),
}

enum Answer {
    Chosen(PathBuf),
    Cancelled,
    NoDialogService,
}

pub struct FilePicker {
    parent: Arc<Window>,
    /// The platform's dialog, while it is open.
    asking: Option<(Purpose, Receiver<Answer>)>,
}

impl FilePicker {
    pub fn new(parent: &Arc<Window>) -> Self {
        Self { parent: parent.clone(), asking: None }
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
        let is_whole = Format::of(&path).is_some() || matches!(self, Self::Open) && path.exists();
        if is_whole { path } else { path.with_added_extension("sand") }
    }

    /// Finds what would go wrong while the name can still be mended.
    pub fn check(&self, path: &Path) -> Result<()> {
        match self {
            Self::Open => path.metadata().map(drop).map_err(Error::io(path)),
            Self::Save(Some(_)) if Format::of(path) != Some(Format::Save) => {
                Err(Error::Invalid("only a .sand file keeps the whole world".into()))
            }
            Self::Save(_) => Format::for_writing(path).and(Draft::new(path)).map(drop),
        }
    }
}

impl SandMode {
    pub(super) fn open_now(&mut self, origin: Origin) {
        self.transport.playing |= matches!(origin, Origin::Scene(..));
        self.worker.run_slow("Opening…", move |editor| editor.open(&origin));
    }

    pub(super) fn open_after_asking(&mut self, origin: Origin) {
        match self.report.document.is_unsaved {
            true => self.dialog = Some(Dialog::Discard(origin)),
            false => self.open_now(origin),
        }
    }

    pub(super) fn save(&mut self, then: Option<AfterSave>) {
        self.transport.playing |= matches!(then, Some(AfterSave::Open(Origin::Scene(..))));
        self.worker.run_slow("Saving…", move |editor| editor.save(then));
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::Open => self.open_after_asking(Origin::File(path)),
            Purpose::Save(then) => {
                self.worker.run_slow("Saving…", move |editor| editor.save_as(&path, then))
            }
        }
    }

    fn suggested_path(&self) -> PathBuf {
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
        if self.file_picker.asking.is_some() {
            return;
        }
        let parent = self.file_picker.parent.clone();
        let mut dialog = rfd::AsyncFileDialog::new().set_parent(&*parent);
        if let Some(folder) = suggestion.parent().filter(|folder| folder.is_dir()) {
            dialog = dialog.set_directory(folder);
        }
        let chosen: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = if saves {
            let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
            let dialog = dialog
                .add_filter("World", &["sand"])
                .add_filter("Picture", &["png"])
                .add_filter("Text", &["txt"]);
            Box::pin(dialog.set_file_name(name).save_file())
        } else {
            let known = ["sand", "txt", "png", "jpg", "jpeg", "jfif", "gif", "bmp", "webp"];
            let dialog = dialog.add_filter("Worlds and pictures", &known);
            Box::pin(dialog.add_filter("All files", &["*"]).pick_file())
        };
        let ((answer, answered), notices, asked) =
            (channel(), self.notices.clone(), Instant::now());
        std::thread::spawn(move || {
            _ = answer.send(match pollster::block_on(chosen) {
                Some(file) => Answer::Chosen(file.path().into()),
                None if asked.elapsed() < NEVER_SHOWN => Answer::NoDialogService,
                None => Answer::Cancelled,
            });
            notices.wake();
            // The dialog has only the window's raw handle, which must stay valid until here.
            drop(parent);
        });
        self.file_picker.asking = Some((purpose, answered));
    }

    /// Takes the platform dialog's answer, and a dropped file.
    pub(super) fn follow_files(&mut self, context: &egui::Context) {
        if let Some(answer) =
            self.file_picker.asking.as_ref().and_then(|(_, answered)| answered.try_recv().ok())
        {
            match (self.file_picker.asking.take(), answer) {
                (Some((purpose, _)), Answer::Chosen(chosen)) => {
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
                (Some((purpose, _)), Answer::NoDialogService) => self.choose_file(purpose, true),
                _ => {}
            }
        }
        let dropped = context
            .input(|input| input.raw.dropped_files.last().map(|file| file.path().to_owned()));
        if let Some(path) = dropped {
            self.open_after_asking(Origin::File(path));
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
