//! The dialog of autosaves.

use egui::Ui;

use super::shelf::{Entry, Tiles};
use super::widgets::TILED_WIDTH;
use crate::app::actions::{Action, Command};
use crate::app::editor::Origin;
use crate::app::sand::desk::{Desk, Dialog, Opener, Request};

pub const AUTOSAVES: Opener = Opener {
    action: Action::Dialog(&Command::new("Autosaves…", &[])),
    before: Some(Action::LoadMaterials),
    open: |Desk { services, .. }| {
        Box::new(Autosaves(Tiles::new(services.storage.autosaves(), None, &services.notices)))
    },
};

struct Autosaves(Tiles);

fn caption(_: &Ui, Entry { item, is_only_copy, .. }: &Entry) -> String {
    format!("{}{}", if *is_only_copy { "*" } else { "" }, item.age())
}

impl Dialog for Autosaves {
    fn title(&self) -> &'static str {
        "Autosaves"
    }

    fn width(&self) -> f32 {
        TILED_WIDTH
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let Some(count) = self.0.count(ui.ctx()) else { return false };
        ui.label(match count {
            0 => "None yet. A world that you edit is kept here after each change.",
            _ => {
                "Choose one to open it. One with a * is saved nowhere else, and stays until you \
                 delete it."
            }
        });
        let Some(path) = self.0.show(ui, caption, |_, _| {}) else { return false };
        desk.requests.push(Request::Open(Origin::Autosave(path)));
        true
    }
}
