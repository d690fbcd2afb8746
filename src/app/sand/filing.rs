//! Choosing files to open and save.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use super::SandMode;
use super::dialogs::Dialog;
use crate::app::sandbox::{Origin, Storage};

/// No person answers this quickly: a dialog that ends sooner was never shown.
const NEVER_SHOWN: Duration = Duration::from_millis(600);

#[derive(Clone)]
pub enum Purpose {
    Open,
    /// With what to open once the save has worked.
    Save(Option<Origin>),
}

enum Answer {
    Chosen(PathBuf),
    Cancelled,
    NoDialogService,
}

#[derive(Default)]
pub struct Filing {
    /// The platform's dialog, while it is open.
    asking: Option<(Purpose, Receiver<Answer>)>,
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

/// A name without an extension is a `.sand` file.
pub fn with_extension(path: PathBuf) -> PathBuf {
    if path.extension().is_none() { path.with_extension("sand") } else { path }
}

impl SandMode {
    pub(super) fn open_now(&mut self, origin: Origin) {
        self.transport.playing |= matches!(origin, Origin::Scene(..));
        self.worker.run_slow("Opening…", move |sandbox| sandbox.open(&origin));
    }

    pub(super) fn open_after_asking(&mut self, origin: Origin) {
        match self.report.document.is_unsaved {
            true => self.dialog = Some(Dialog::Discard(origin)),
            false => self.open_now(origin),
        }
    }

    pub(super) fn save(&mut self, then: Option<Origin>) {
        match self.report.document.path.clone() {
            Some(path) => self.use_file(Purpose::Save(then), path),
            None => self.choose_file(Purpose::Save(then), false),
        }
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::Open => self.open_after_asking(Origin::File(path)),
            Purpose::Save(then) => self.worker.run_slow("Saving…", move |sandbox| {
                sandbox.save(&path)?;
                then.map_or(Ok(()), |origin| sandbox.open(&origin))
            }),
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
            return self.dialog = Some(Dialog::Path { purpose, text, is_new: true });
        }
        if self.filing.asking.is_some() {
            return;
        }
        let mut dialog = rfd::AsyncFileDialog::new();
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
            let dialog =
                dialog.add_filter("Worlds and pictures", &["sand", "png", "jpg", "jpeg", "txt"]);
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
        });
        self.filing.asking = Some((purpose, answered));
    }

    /// Takes the platform dialog's answer, and a dropped file.
    pub(super) fn follow_files(&mut self, context: &egui::Context) {
        if let Some(answer) =
            self.filing.asking.as_ref().and_then(|(_, answered)| answered.try_recv().ok())
        {
            match (self.filing.asking.take(), answer) {
                (Some((Purpose::Open, _)), Answer::Chosen(path)) => {
                    self.use_file(Purpose::Open, path)
                }
                // The dialog asked about replacing the name as it was typed, not this one.
                (Some((purpose, _)), Answer::Chosen(path))
                    if with_extension(path.clone()) != path
                        && with_extension(path.clone()).exists() =>
                {
                    self.dialog = Some(Dialog::Path {
                        purpose,
                        text: with_extension(path).display().to_string(),
                        is_new: true,
                    });
                }
                (Some((purpose, _)), Answer::Chosen(path)) => {
                    self.use_file(purpose, with_extension(path))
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
