//! Opening, saving and quitting, from the first request to the last question.
//!
//! Each step either gives the editor its job, or gives back the dialog that must come first.

use std::path::PathBuf;
use std::sync::mpsc::TryRecvError;

use super::desk::{Dialog, Request};
use super::dialogs::import::ImportDialog;
use super::dialogs::path::PathDialog;
use super::dialogs::questions::{Changed, Discard, JoinMaterials, Quit};
use super::file_picker::{FilePicker, Purpose};
use super::own_materials::OwnMaterials;
use super::remote::Remote;
use crate::app::IN_BROWSER;
use crate::app::editor::{AfterSave, Document, Editor, Joining, Origin, Prompt};
use crate::app::file_dialog::Choice;
use crate::app::mode::{QuitState, Services};
use crate::files::{self, Format};

/// The dialog to show next, if any.
pub type Question = Option<Box<dyn Dialog>>;

fn ask(dialog: impl Dialog + 'static) -> Question {
    Some(Box::new(dialog))
}

pub struct Errands {
    services: Services,
    picker: FilePicker,
    /// What has been typed must reach the editor before a world is saved or left.
    pub materials: OwnMaterials,
    quit_state: QuitState,
}

impl Errands {
    pub fn new(services: &Services) -> Self {
        Self {
            services: services.clone(),
            picker: FilePicker::default(),
            materials: OwnMaterials::new(services),
            quit_state: QuitState::Staying,
        }
    }

    pub fn carry_out(&mut self, request: Request, remote: &mut Remote) -> Question {
        match request {
            Request::Show(dialog) => return Some(dialog),
            Request::Open(origin) => return self.open(origin, remote),
            Request::TypePath(purpose) => return type_path(purpose, remote),
            Request::UseFile(purpose, path) => return self.use_file(purpose, path, remote),
            Request::ImportMaterials(path) => return self.import_materials(path, remote),
            Request::DiscardAndOpen(origin) => open_now(origin, true, remote),
            Request::Save(then) => self.save(then, remote),
            Request::ChooseFile(purpose) => {
                let suggestion = suggested_path(&remote.report.document);
                self.picker.ask(&self.services.file_dialog, purpose, &suggestion);
            }
            Request::TakeMaterials { path, watches, joining } => {
                self.materials.take_file(remote, &self.services.notices, path, watches, joining)
            }
        }
        None
    }

    fn open(&mut self, origin: Origin, remote: &mut Remote) -> Question {
        self.materials.send_change(remote);
        match origin {
            Origin::File(path) if files::has_extension(&path, "toml") => {
                return self.import_materials(path, remote);
            }
            Origin::File(path) if files::has_extension(&path, "wgsl") => self
                .services
                .notices
                .problem(format!("{} is a species: open it under Critters", path.display())),
            Origin::File(path)
                if matches!(Format::of(&path), Some(Format::Png | Format::Picture)) =>
            {
                remote.run_before_dialog("Reading the picture…", async move |editor| {
                    editor.read_picture(&path).await
                })
            }
            _ => return replace_world(origin, remote),
        }
        None
    }

    fn save(&mut self, then: Option<AfterSave>, remote: &mut Remote) {
        self.materials.send_change(remote);
        if let Some(AfterSave::Open(origin)) = &then {
            remote.prepare_to_open(origin);
        }
        let job = async move |editor: &mut Editor| editor.save(then).await;
        match remote.report.document.path.is_none() && !IN_BROWSER {
            true => remote.run_before_dialog("Saving…", job),
            false => remote.worker.run_slow("Saving…", job),
        }
    }

    fn use_file(&mut self, purpose: Purpose, path: PathBuf, remote: &mut Remote) -> Question {
        match purpose {
            Purpose::Open => self.open(Origin::File(path), remote),
            // A page cannot watch a file, so there its text goes into the editor.
            Purpose::LoadMaterials => self.take_materials(path, !IN_BROWSER, remote),
            Purpose::Save(then) => {
                let job = async move |editor: &mut Editor| editor.save_as(&path, then).await;
                remote.worker.run_slow("Saving…", job);
                None
            }
        }
    }

    fn import_materials(&mut self, path: PathBuf, remote: &Remote) -> Question {
        let is_watched = self.materials.watched_path() == Some(&path);
        self.take_materials(path, is_watched, remote)
    }

    fn take_materials(&mut self, path: PathBuf, watches: bool, remote: &Remote) -> Question {
        self.materials.send_change(remote);
        if !self.materials.is_blank(&remote.report) {
            return ask(JoinMaterials { path, watches });
        }
        self.materials.take_file(remote, &self.services.notices, path, watches, Joining::Replace);
        None
    }

    /// Takes the answer of the system's dialog.
    pub fn follow_picker(&mut self, remote: &mut Remote) -> Question {
        match self.picker.take_answer()? {
            (purpose @ (Purpose::Open | Purpose::LoadMaterials), Choice::File(path)) => {
                self.use_file(purpose, path, remote)
            }
            (purpose, Choice::File(chosen)) => {
                // The dialog asked about replacing the name as it was typed, not as completed.
                let path = purpose.completed(chosen.clone());
                let problem = purpose.check(&path).err().map(|error| error.to_string());
                if problem.is_none() && (path == chosen || !path.exists()) {
                    self.use_file(purpose, path, remote)
                } else {
                    ask(PathDialog::new(purpose, path.display().to_string(), problem))
                }
            }
            (purpose, Choice::NoDialog) => type_path(purpose, remote),
            (_, Choice::Cancelled) => None,
        }
    }

    pub fn follow_drop(&mut self, context: &egui::Context, remote: &mut Remote) -> Question {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        let path = dropped.last()?.path();
        if dropped.len() > 1 {
            self.services.notices.say(format!("One file opens at a time, here {}", path.display()));
        }
        self.open(Origin::File(path.into()), remote)
    }

    /// Does all that the editor has asked for. Of several questions, the last is put.
    pub fn follow_prompts(&mut self, remote: &mut Remote) -> Question {
        let mut question = None;
        loop {
            match remote.next_prompt() {
                Ok(prompt) => question = self.follow_prompt(prompt, remote).or(question),
                // A worker that has ended has stored what it could.
                Err(TryRecvError::Disconnected) if self.quit_state == QuitState::Storing => {
                    self.quit_state = QuitState::Ready
                }
                Err(_) => return question,
            }
        }
    }

    fn follow_prompt(&mut self, prompt: Prompt, remote: &mut Remote) -> Question {
        match prompt {
            // A download has no place to ask for.
            Prompt::AskForName(then) if IN_BROWSER => {
                self.use_file(Purpose::Save(then), suggested_path(&remote.report.document), remote)
            }
            Prompt::AskForName(then) => {
                self.carry_out(Request::ChooseFile(Purpose::Save(then)), remote)
            }
            Prompt::AskToReplace(path, then) => ask(Changed { path, then }),
            Prompt::MapColors(path, import) => ask(ImportDialog::new(path, import)),
            Prompt::Open(origin) => replace_world(origin, remote),
            Prompt::AskToSave(cause) => {
                self.quit_state = QuitState::Asking;
                ask(Quit { cause })
            }
            Prompt::Quit => {
                self.quit_state = QuitState::Ready;
                None
            }
        }
    }

    /// Whether one may be about to put a question.
    pub fn awaits_dialog(&self, remote: &Remote) -> bool {
        remote.awaits_prompt || self.picker.has_answer() || self.quit_state == QuitState::Storing
    }

    pub fn begin_to_quit(&mut self, remote: &mut Remote) {
        remote.pause();
        remote.worker.run_slow("Keeping your work…", Editor::quit);
        self.quit_state = QuitState::Storing;
    }

    pub fn is_quitting(&self) -> bool {
        self.quit_state != QuitState::Staying
    }

    /// Says only once that it is asking.
    pub fn take_quit_state(&mut self) -> QuitState {
        let quit_state = self.quit_state;
        if quit_state == QuitState::Asking {
            self.quit_state = QuitState::Staying;
        }
        quit_state
    }
}

fn replace_world(origin: Origin, remote: &mut Remote) -> Question {
    if remote.report.document.is_unsaved {
        return ask(Discard(origin));
    }
    open_now(origin, false, remote);
    None
}

fn open_now(origin: Origin, is_discarded: bool, remote: &mut Remote) {
    remote.prepare_to_open(&origin);
    remote.worker.run_slow("Opening…", async move |editor| {
        editor.open_instead(&origin, is_discarded).await
    });
}

fn suggested_path(document: &Document) -> PathBuf {
    document.path.clone().unwrap_or_else(|| PathBuf::from(&document.title).with_extension("sand"))
}

fn type_path(purpose: Purpose, remote: &Remote) -> Question {
    let text = match purpose {
        Purpose::Save(_) => suggested_path(&remote.report.document).display().to_string(),
        Purpose::Open | Purpose::LoadMaterials => String::new(),
    };
    ask(PathDialog::new(purpose, text, None))
}
