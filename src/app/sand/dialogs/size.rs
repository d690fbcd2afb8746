//! Choosing the size of a new world, or another for this one.

use egui::Ui;

use super::widgets::{new_size, pressed_enter, sizes};
use crate::app::actions::{Action, Command};
use crate::app::editor::{Origin, replacing};
use crate::app::sand::desk::{Desk, Dialog, Opener, Request};
use crate::app::theme;
use crate::world::{MAX_SIDE, Size};

pub const NEW: Opener = Opener {
    action: Action::New,
    before: None,
    open: |desk| Box::new(SizeDialog { size: new_size(desk), keeps_contents: false }),
};

pub const RESIZE: Opener = Opener {
    action: Action::Dialog(&Command::new("Resize…", &[])),
    before: Some(Action::UseTodaysMaterials),
    open: |desk| Box::new(SizeDialog { size: desk.remote.size(), keeps_contents: true }),
};

struct SizeDialog {
    size: Size,
    keeps_contents: bool,
}

impl Dialog for SizeDialog {
    fn title(&self) -> &'static str {
        if self.keeps_contents { "Resize the world" } else { "New world" }
    }

    fn width(&self) -> f32 {
        380.0
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let (size, keeps_contents, gpu) = (&mut self.size, self.keeps_contents, &desk.services.gpu);
        ui.horizontal_wrapped(|ui| {
            for offered in sizes(desk) {
                if ui
                    .add(egui::Button::new(offered.to_string()).selected(*size == offered))
                    .clicked()
                {
                    *size = offered;
                }
            }
        });
        ui.horizontal(|ui| {
            for (name, side) in [("Width", &mut size.width), ("Height", &mut size.height)] {
                ui.label(name);
                ui.add(egui::DragValue::new(side).range(1..=MAX_SIDE));
            }
            ui.weak(format!("{} cells", theme::count(size.cells() as u64)));
        });
        if keeps_contents {
            ui.label(
                "The contents stay at the bottom centre. What no longer fits is cut off; undo \
                 brings it back.",
            );
        }
        if let Err(error) = gpu.check_fits(*size) {
            ui.colored_label(theme::PROBLEM, error.to_string());
            return false;
        }
        let (size, is_done) = (
            *size,
            ui.button(if keeps_contents { "Resize" } else { "Create" }).clicked()
                || pressed_enter(ui),
        );
        match (is_done, keeps_contents) {
            (true, true) => desk.remote.worker.run_slow("Resizing…", async move |editor| {
                replacing::resize(&mut editor.work, size).await
            }),
            (true, false) => desk.requests.push(Request::Open(Origin::Scene("empty", size))),
            _ => {}
        }
        is_done
    }
}
