//! What the user is asked before work would be lost.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::TryRecvError;

use egui::{Key, Ui};

use super::SandMode;
use super::dialogs::Dialog;
use super::file_picker::Purpose;
use super::import_dialog::ImportDialog;
use crate::Result;
use crate::app::editor::{AfterSave, Editor, Joining, Origin, Prompt};
use crate::app::mode::QuitState;
use crate::app::{IN_BROWSER, theme};

/// Two buttons, each with its key: the safe answer and the one that loses something.
fn choice(ui: &mut Ui, safe: &str, (losing, key): (&str, Key)) -> [bool; 2] {
    ui.add_space(6.0);
    let button = |ui: &mut Ui, (label, key): (&str, Key)| {
        let is_pressed = ui.input(|input| input.key_pressed(key) && input.modifiers.is_none());
        ui.button(format!("{label} ({})", key.name())).clicked() || is_pressed
    };
    ui.horizontal(|ui| [(safe, Key::Enter), (losing, key)].map(|it| button(ui, it))).inner
}

impl SandMode {
    /// For a job that is likely to end in a prompt. Until then, clicks are meant for its dialog.
    pub(super) fn run_before_dialog(
        &mut self,
        label: &'static str,
        job: impl AsyncFnOnce(&mut Editor) -> Result<()> + Send + 'static,
    ) {
        let token = self.prompting_jobs.clone();
        self.awaits_prompt = true;
        self.worker.run_slow(label, async move |editor| {
            let _held = token;
            job(editor).await
        });
    }

    pub(super) fn follow_prompts(&mut self) {
        // Before the prompts are read, so that none can come in between.
        self.awaits_prompt = Arc::strong_count(&self.prompting_jobs) > 1;
        match self.prompts.try_recv() {
            // A download has no place to ask for.
            Ok(Prompt::AskForName(then)) if IN_BROWSER => {
                self.use_file(Purpose::Save(then), self.suggested_path())
            }
            Ok(Prompt::AskForName(then)) => self.choose_file(Purpose::Save(then), false),
            Ok(Prompt::AskToReplace(path, then)) => self.dialog = Some(Dialog::Changed(path, then)),
            Ok(Prompt::MapColors(path, import)) => {
                self.dialog = Some(Dialog::Import(ImportDialog::new(path, import)))
            }
            Ok(Prompt::Open(origin)) => self.replace_world_after_asking(origin),
            Ok(Prompt::AskToSave(cause)) => {
                (self.dialog, self.quit_state) = (Some(Dialog::Quit(cause)), QuitState::Asking)
            }
            #[cfg(target_family = "wasm")]
            Ok(Prompt::Share(fragment)) => self.share(fragment),
            Ok(Prompt::Quit) => self.quit_state = QuitState::Ready,
            // A worker that has ended has stored what it could.
            Err(TryRecvError::Disconnected) if self.quit_state == QuitState::Storing => {
                return self.quit_state = QuitState::Ready;
            }
            Err(_) => return,
        }
        self.follow_prompts();
    }

    pub(super) fn discard_dialog(&mut self, ui: &mut Ui, origin: &Origin) -> bool {
        ui.label(format!("Save your changes to {} first?", self.report.document.title));
        let [saves, discards] = choice(ui, "Save", ("Discard", Key::D));
        if saves {
            self.save(Some(AfterSave::Open(origin.clone())));
        } else if discards {
            self.open_now(origin.clone(), true);
        }
        saves || discards
    }

    pub(super) fn join_materials_dialog(
        &mut self,
        ui: &mut Ui,
        path: &Path,
        watches: bool,
    ) -> bool {
        ui.label(format!(
            "This world has materials of its own. Add those of {} to them, or replace them?",
            path.display()
        ));
        let [adds, replaces] = choice(ui, "Add", ("Replace", Key::R));
        let joining = if replaces { Joining::Replace } else { Joining::Add };
        if adds || replaces {
            self.take_materials(path.into(), watches, joining);
        }
        adds || replaces
    }

    pub(super) fn quit_dialog(&mut self, ui: &mut Ui, cause: &str) -> bool {
        let title = &self.report.document.title;
        ui.label(format!("Nothing holds your changes to {title}, because the autosave failed:"));
        ui.colored_label(theme::PROBLEM, cause);
        let [saves, discards] = choice(ui, "Save and quit", ("Discard and quit", Key::D));
        if saves {
            self.save(Some(AfterSave::Quit));
        } else if discards {
            self.worker.run(Editor::quit_without_saving);
        }
        saves || discards
    }

    pub(super) fn changed_dialog(
        &mut self,
        ui: &mut Ui,
        path: &Path,
        then: &Option<AfterSave>,
    ) -> bool {
        ui.label(format!(
            "Another window or program has written {} since you opened or saved it. Replacing it loses what was written.",
            path.display()
        ));
        let [renames, replaces] = choice(ui, "Save as…", ("Replace", Key::R));
        let (path, then) = (path.to_owned(), then.clone());
        if renames {
            self.choose_file(Purpose::Save(then), false);
        } else if replaces {
            self.worker
                .run_slow("Saving…", async move |editor| editor.overwrite(&path, then).await);
        }
        renames || replaces
    }
}
