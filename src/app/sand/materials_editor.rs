//! Editing the world's own materials beside it.

use std::path::PathBuf;

use egui::Ui;

use super::SandMode;
use super::dialogs::Dialog;
use super::file_picker::MATERIALS;
use crate::app::code_editor::{self, CodeEditor};
use crate::app::editor::Joining;
use crate::app::file_dialog::Choice;
use crate::app::system::Watch;
use crate::app::task::Task;
use crate::app::{IN_BROWSER, layout};

const HINT: &str =
    "Add materials, or change built-in ones, in TOML. They are saved and shared with this world.";
const EXAMPLE: &str = include_str!("../../../assets/example.toml");

#[derive(Default)]
pub struct MaterialsEditor {
    /// While it is open: its text, and the document and the count of loads that it came with.
    open: Option<(CodeEditor, (u64, u64))>,
    asking: Option<Task<Choice>>,
}

impl SandMode {
    /// The world's own materials, as last typed.
    fn materials_text(&self) -> &str {
        self.report.document.draft.as_deref().unwrap_or(self.report.view.materials().source())
    }

    fn materials_version(&self) -> (u64, u64) {
        (self.report.document.id, self.report.table_loads)
    }

    fn open_materials_editor(&mut self) -> &mut CodeEditor {
        let mut editor = CodeEditor::new(crate::names::with_unix_line_ends(self.materials_text()));
        // A draft is judged again, since the last verdict may be another world's.
        if self.report.document.draft.is_some() {
            editor.mark_changed();
        }
        &mut self.materials_editor.open.insert((editor, self.materials_version())).0
    }

    pub(super) fn toggle_materials_editor(&mut self, context: &egui::Context) {
        self.send_materials();
        if self.materials_editor.open.take().is_none() {
            self.open_materials_editor().invite_typing(context);
        }
    }

    /// Passes on what has been typed, without waiting for a pause.
    pub(super) fn send_materials(&mut self) {
        if self.materials_editor.open.as_mut().is_some_and(|(editor, _)| editor.take_change()) {
            self.send_materials_text();
        }
    }

    fn send_materials_text(&self) {
        let Some((editor, _)) = &self.materials_editor.open else { return };
        let text = editor.text.clone();
        self.worker.run(async move |editor| editor.edit_materials(&text).await);
    }

    fn take_materials_after_asking(&mut self, path: PathBuf, watches: bool) {
        self.send_materials();
        let typed = self.materials_editor.open.as_ref().map(|(editor, _)| editor.text.as_str());
        match typed.unwrap_or(self.materials_text()).trim().is_empty() {
            true => self.take_materials(path, watches, Joining::Replace),
            false => self.dialog = Some(Dialog::JoinMaterials { path, watches }),
        }
    }

    pub(super) fn import_materials_after_asking(&mut self, path: PathBuf) {
        let is_watched = self.services.materials_file.as_ref() == Some(&path);
        self.take_materials_after_asking(path, is_watched);
    }

    /// A page cannot watch a file, so there its text goes into the editor.
    pub(super) fn load_materials_after_asking(&mut self, path: PathBuf) {
        self.take_materials_after_asking(path, !IN_BROWSER);
    }

    /// A file with a mistake is watched too, so that mending it loads it.
    pub(super) fn take_materials(&mut self, path: PathBuf, watches: bool, joining: Joining) {
        if !watches {
            self.open_materials_editor();
            return self.worker.run_slow("Reading materials…", async move |editor| {
                editor.import_materials(&path, joining).await
            });
        }
        self.materials_watch = Some((path.clone(), Watch::new(&path, &self.notices)));
        self.services.materials_file = Some(path.clone());
        self.worker.run_slow("Reading materials…", async move |editor| {
            editor.load_materials(&path, joining).await;
            Ok(())
        });
    }

    fn materials_buttons(&mut self, ui: &mut Ui, editor: &mut CodeEditor) {
        let is_new = !editor.text.contains("[material.soot]");
        if ui.add_enabled(is_new, egui::Button::new("Add an example")).clicked() {
            let gap = if editor.text.is_empty() { "" } else { "\n" };
            editor.text += &format!("{gap}{EXAMPLE}");
            editor.mark_changed();
        }
        if ui.button("Open…").clicked() && !self.services.file_dialog.is_open() {
            self.materials_editor.asking =
                Some(self.services.file_dialog.open("".as_ref(), MATERIALS));
        }
        if ui.button("Save as…").clicked() {
            code_editor::export(
                &self.services,
                "materials.toml".into(),
                MATERIALS,
                editor.text.clone(),
            );
        }
        if let Some(path) = &self.services.materials_file
            && ui
                .button(format!("Save to {}", path.file_name().unwrap_or_default().display()))
                .clicked()
            && let Err(error) = crate::app::source_text::write(path, &editor.text)
        {
            self.notices.problem(error);
        }
    }

    pub(super) fn show_materials_editor(&mut self, ui: &mut Ui) {
        if let Some(path) = code_editor::chosen(&mut self.materials_editor.asking, &self.services) {
            self.import_materials_after_asking(path);
        }
        if self.materials_editor.open.as_ref().is_some_and(|it| it.1 != self.materials_version()) {
            self.open_materials_editor();
        }
        let Some((mut editor, version)) = self.materials_editor.open.take() else { return };
        let mut stays = true;
        layout::text_panel(ui, |ui| {
            stays = code_editor::header(ui, "Materials");
            ui.horizontal_wrapped(|ui| self.materials_buttons(ui, &mut editor));
            editor.show(ui, &self.report.verdict, HINT);
        });
        self.transport.summary += &format!(". {}", self.report.verdict.message());
        let has_settled = editor.take_settled(ui.ctx());
        self.materials_editor.open = Some((editor, version));
        if has_settled {
            self.send_materials_text();
        }
        if !stays {
            self.toggle_materials_editor(ui.ctx());
        }
    }
}
