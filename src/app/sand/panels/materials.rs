//! Editing the world's own materials beside it.

use std::path::Path;

use egui::{Key, Ui};

use crate::app::actions::{Command, key};
use crate::app::code_editor::{self, CodeEditor};
use crate::app::file_dialog::Choice;
use crate::app::mode::Services;
use crate::app::sand::desk::{Desk, Panel, Request};
use crate::app::sand::file_picker::MATERIALS;
use crate::app::task::Task;
use crate::app::{layout, source_text};

const COMMAND: &Command = &Command::new("Edit materials", &[key(Key::D)]);
const HINT: &str =
    "Add materials, or change built-in ones, in TOML. They are saved and shared with this world.";
const EXAMPLE: &str = include_str!("../../../../assets/example.toml");

#[derive(Default)]
pub struct MaterialsPanel {
    /// The system's dialog, while it is open.
    asking: Option<Task<Choice>>,
}

impl MaterialsPanel {
    fn buttons(
        &mut self,
        ui: &mut Ui,
        editor: &mut CodeEditor,
        services: &Services,
        watched: Option<&Path>,
    ) {
        let is_new = !editor.text.contains("[material.soot]");
        if ui.add_enabled(is_new, egui::Button::new("Add an example")).clicked() {
            let gap = if editor.text.is_empty() { "" } else { "\n" };
            editor.text += &format!("{gap}{EXAMPLE}");
            editor.mark_changed();
        }
        if ui.button("Open…").clicked() && !services.file_dialog.is_open() {
            self.asking = Some(services.file_dialog.open("".as_ref(), MATERIALS));
        }
        if ui.button("Save as…").clicked() {
            code_editor::export(services, "materials.toml".into(), MATERIALS, editor.text.clone());
        }
        if let Some(path) = watched
            && ui
                .button(format!("Save to {}", path.file_name().unwrap_or_default().display()))
                .clicked()
            && let Err(error) = source_text::write(path, &editor.text)
        {
            services.notices.problem(error);
        }
    }
}

impl Panel for MaterialsPanel {
    fn command(&self) -> &'static Command {
        COMMAND
    }

    fn toggle(&mut self, desk: &mut Desk, context: &egui::Context) {
        desk.materials.toggle(desk.remote, context);
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Desk { services, remote, materials, requests, .. } = desk;
        requests
            .extend(code_editor::chosen(&mut self.asking, services).map(Request::ImportMaterials));
        let watched = materials.watched_path().map(Path::to_owned);
        let Some(editor) = materials.editor(&remote.report) else { return };
        let mut stays = true;
        layout::text_panel(ui, |ui| {
            stays = code_editor::header(ui, "Materials");
            ui.horizontal_wrapped(|ui| self.buttons(ui, editor, services, watched.as_deref()));
            editor.show(ui, &remote.report.verdict, HINT);
        });
        remote.transport.summary += &format!(". {}", remote.report.verdict.message());
        if editor.take_settled(ui.ctx()) {
            materials.send_text(remote);
        }
        if !stays {
            materials.toggle(remote, ui.ctx());
        }
    }
}
