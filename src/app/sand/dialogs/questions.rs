//! What the user is asked before work would be lost.

use std::path::PathBuf;

use egui::{Key, Ui};

use super::widgets::choice;
use crate::app::editor::{AfterSave, Editor, Joining, Origin};
use crate::app::sand::desk::{Desk, Dialog, Request};
use crate::app::sand::file_picker::Purpose;
use crate::app::theme;

/// Before this world takes the place of an unsaved one.
pub struct Discard(pub Origin);

impl Dialog for Discard {
    fn title(&self) -> &'static str {
        "Unsaved work"
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        ui.label(format!("Save your changes to {} first?", desk.remote.report.document.title));
        let [saves, discards] = choice(ui, "Save", ("Discard", Key::D));
        if saves {
            desk.requests.push(Request::Save(Some(AfterSave::Open(self.0.clone()))));
        } else if discards {
            desk.requests.push(Request::DiscardAndOpen(self.0.clone()));
        }
        saves || discards
    }
}

pub struct JoinMaterials {
    pub path: PathBuf,
    /// The file is to be watched from then on.
    pub watches: bool,
}

impl Dialog for JoinMaterials {
    fn title(&self) -> &'static str {
        "Add or replace materials"
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let (path, watches) = (self.path.clone(), self.watches);
        ui.label(format!(
            "This world has materials of its own. Add those of {} to them, or replace them?",
            path.display()
        ));
        let [adds, replaces] = choice(ui, "Add", ("Replace", Key::R));
        let joining = if replaces { Joining::Replace } else { Joining::Add };
        if adds || replaces {
            desk.requests.push(Request::TakeMaterials { path, watches, joining });
        }
        adds || replaces
    }
}

pub struct Quit {
    /// Why the autosave failed.
    pub cause: String,
}

impl Dialog for Quit {
    fn title(&self) -> &'static str {
        "Unsaved work"
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let title = &desk.remote.report.document.title;
        ui.label(format!("Nothing holds your changes to {title}, because the autosave failed:"));
        ui.colored_label(theme::PROBLEM, &self.cause);
        let [saves, discards] = choice(ui, "Save and quit", ("Discard and quit", Key::D));
        if saves {
            desk.requests.push(Request::Save(Some(AfterSave::Quit)));
        } else if discards {
            desk.remote.worker.run(Editor::quit_without_saving);
        }
        saves || discards
    }
}

/// Before a save replaces what someone else has written.
pub struct Changed {
    pub path: PathBuf,
    pub then: Option<AfterSave>,
}

impl Dialog for Changed {
    fn title(&self) -> &'static str {
        "The file has changed"
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let (path, then) = (self.path.clone(), self.then.clone());
        ui.label(format!(
            "Another window or program has written {} since you opened or saved it. Replacing it \
             loses what was written.",
            path.display()
        ));
        let [renames, replaces] = choice(ui, "Save as…", ("Replace", Key::R));
        if renames {
            desk.requests.push(Request::ChooseFile(Purpose::Save(then)));
        } else if replaces {
            desk.remote
                .worker
                .run_slow("Saving…", async move |editor| editor.overwrite(&path, then).await);
        }
        renames || replaces
    }
}
