//! The sand world's dialogs. Each is a type with the trait [`Dialog`].

mod autosaves;
mod gallery;
pub mod import;
pub mod instruments;
pub mod path;
pub mod questions;
mod scene_tiles;
mod shelf;
mod size;
pub mod stamps;
mod widgets;

use super::desk::{Desk, Dialog, Opener};
use crate::app::theme;

/// Those that a menu opens. Any other is opened by making it.
pub const DIALOGS: &[Opener] =
    &[size::NEW, size::RESIZE, gallery::GALLERY, autosaves::AUTOSAVES, stamps::STAMPS];

/// Says whether it is still open.
pub fn show(dialog: &mut dyn Dialog, context: &egui::Context, desk: &mut Desk) -> bool {
    let (title, mut is_done) = (dialog.title(), false);
    desk.remote.transport.summary += &format!(". Dialog: {title}");
    let is_open =
        theme::dialog(context, title, dialog.width(), |ui| is_done = dialog.show(ui, desk));
    is_open && !is_done
}
