//! Writing species beside the arena.

use egui::Ui;

use super::ArenaMode;
use crate::app::file_dialog::{Choice, Filters};
use crate::app::task::Task;
use crate::app::{code_editor, layout, theme};
use crate::critters::BUILT_IN;
use crate::{Error, Result};

const FILTERS: Filters = &[("Species", &["wgsl"])];
const TEMPLATE: &str = include_str!("../../../assets/example.wgsl");
const LONGEST_NAME: usize = 24;

pub struct SpeciesEditor {
    pub is_open: bool,
    /// Which of the user's species shows, if not the form for a new one.
    pub chosen: Option<usize>,
    name: String,
    asking: Option<Task<Choice>>,
}

impl Default for SpeciesEditor {
    fn default() -> Self {
        Self { is_open: false, chosen: None, name: "Goat".into(), asking: None }
    }
}

impl ArenaMode {
    /// It becomes the name of a file.
    fn check_new_name(&self, name: &str) -> Result<()> {
        if name.is_empty() || !name.chars().all(|it| it.is_alphanumeric() || "_- ".contains(it)) {
            return Err(Error::Invalid("a name has letters, digits, spaces, `-` and `_`".into()));
        }
        self.check_name(name)
    }

    fn new_species_form(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label("Name");
            ui.add(egui::TextEdit::singleline(&mut self.editor.name).char_limit(LONGEST_NAME));
        });
        let name = self.editor.name.trim().to_owned();
        let checked = self.check_new_name(&name);
        ui.label("Start from");
        let starts = BUILT_IN.iter().map(|it| (it.name, it.source));
        ui.horizontal_wrapped(|ui| {
            for (label, text) in [("An example", TEMPLATE)].into_iter().chain(starts) {
                if ui.add_enabled(checked.is_ok(), egui::Button::new(label)).clicked() {
                    self.welcome(&name, text.into(), None);
                    self.editor.name.clear();
                }
            }
        });
        if let Err(error) = checked {
            ui.colored_label(theme::PROBLEM, error.to_string());
        }
    }

    fn species_text(&mut self, ui: &mut Ui, index: usize) {
        let (species, mut is_deleted) = (&mut self.own[index], false);
        ui.horizontal(|ui| {
            if !species.is_in_data_folder() {
                let place = format!("Changes are written to {}", species.file.display());
                ui.add(egui::Label::new(place).truncate());
                return;
            }
            if ui.button("Save as…").clicked() {
                let name = format!("{}.wgsl", species.name);
                code_editor::export(
                    &self.services,
                    name.into(),
                    FILTERS,
                    species.code.text.clone(),
                );
            }
            ui.menu_button("Delete…", |ui| {
                is_deleted = ui.button(format!("Delete {} for good", species.name)).clicked();
            });
        });
        species.code.show(ui, &species.verdict, "");
        self.transport.summary += &format!(". {}", species.verdict.message());
        if is_deleted {
            self.delete_species(index);
            self.editor.chosen = None;
        }
    }

    pub(super) fn toggle_species_editor(&mut self, context: &egui::Context) {
        self.editor.is_open ^= true;
        if let Some(index) = self.editor.chosen {
            self.own[index].code.invite_typing(context);
        }
    }

    pub(super) fn show_species_editor(&mut self, ui: &mut Ui) {
        if let Some(path) = code_editor::chosen(&mut self.editor.asking, &self.services) {
            self.open_species(path);
        }
        if !self.editor.is_open {
            return;
        }
        layout::text_panel(ui, |ui| {
            self.editor.is_open = code_editor::header(ui, "Species");
            ui.horizontal_wrapped(|ui| {
                for (index, species) in self.own.iter().enumerate() {
                    ui.selectable_value(&mut self.editor.chosen, Some(index), &species.name);
                }
                ui.selectable_value(&mut self.editor.chosen, None, "New");
                if ui.button("Open…").clicked() && !self.services.file_dialog.is_open() {
                    self.editor.asking = Some(self.services.file_dialog.open("".as_ref(), FILTERS));
                }
            });
            ui.separator();
            match self.editor.chosen {
                Some(index) => self.species_text(ui, index),
                None => {
                    self.new_species_form(ui);
                    ui.take_available_space();
                }
            }
        });
    }
}
