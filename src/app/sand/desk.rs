//! What panels and dialogs are, and what they get to work with.

use std::path::PathBuf;

use egui::Ui;

use super::file_picker::Purpose;
use super::own_materials::OwnMaterials;
use super::remote::Remote;
use super::tools::Toolbox;
use crate::app::actions::{Action, Command};
use crate::app::editor::{AfterSave, Inquiry, Joining, Origin};
use crate::app::mode::Services;
use crate::app::theme::Icon;

pub struct Desk<'a> {
    pub services: &'a Services,
    pub remote: &'a mut Remote,
    pub toolbox: &'a mut Toolbox,
    pub materials: &'a mut OwnMaterials,
    /// They are carried out as soon as the panel or the dialog has been shown.
    pub requests: Vec<Request>,
}

/// What may lead to another dialog. It is asked for, so that no dialog need know what comes next.
pub enum Request {
    Show(Box<dyn Dialog>),
    /// Asks first if that would lose work.
    Open(Origin),
    /// The user has given up the open world's changes.
    DiscardAndOpen(Origin),
    Save(Option<AfterSave>),
    /// In the system's dialog.
    ChooseFile(Purpose),
    TypePath(Purpose),
    UseFile(Purpose, PathBuf),
    /// Asks first if the world has materials of its own.
    ImportMaterials(PathBuf),
    TakeMaterials {
        path: PathBuf,
        watches: bool,
        joining: Joining,
    },
}

/// Lies beside the world, which runs on.
pub trait Panel {
    /// Its entry in the World menu, and its key.
    fn command(&self) -> &'static Command;

    fn toggle(&mut self, desk: &mut Desk, context: &egui::Context);

    /// If it has a button beside the tools: its icon and hint, and whether the panel is open.
    fn button(&self) -> Option<(Icon, &'static str, bool)> {
        None
    }

    /// Comes every frame, whether it is open or not.
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk);

    /// Asks the editor for what the panel needs.
    fn inquiry(&self, _: &mut Inquiry) {}
}

/// Lies over the world, and has the keyboard. One is open at a time.
pub trait Dialog {
    fn title(&self) -> &'static str;

    fn width(&self) -> f32 {
        360.0
    }

    /// Says whether it is done.
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool;
}

/// A dialog that a menu opens.
pub struct Opener {
    pub action: Action,
    /// The entry that an [`Action::Dialog`] goes before. Any other action has its place already.
    pub before: Option<Action>,
    pub open: fn(&Desk) -> Box<dyn Dialog>,
}
