//! Typing the path of a file.

use std::path::PathBuf;

use egui::Ui;

use super::widgets::{Typed, pressed_enter};
use crate::app::sand::desk::{Desk, Dialog, Request};
use crate::app::sand::file_picker::{Purpose, recent_files};
use crate::app::{IN_BROWSER, theme};

/// A typed path, where `~` is the home folder.
fn typed_path(text: &str) -> PathBuf {
    let path = std::path::Path::new(text.trim());
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

pub struct PathDialog {
    purpose: Purpose,
    typed: Typed,
    /// What was wrong with the path that was last tried.
    problem: Option<String>,
}

impl PathDialog {
    pub fn new(purpose: Purpose, text: String, problem: Option<String>) -> Self {
        Self { purpose, typed: Typed::new(text), problem }
    }
}

impl Dialog for PathDialog {
    fn title(&self) -> &'static str {
        match self.purpose {
            Purpose::Open => "Open",
            Purpose::LoadMaterials => "Load materials",
            Purpose::Save(_) => "Save as",
        }
    }

    fn width(&self) -> f32 {
        460.0
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let Self { purpose, typed, problem } = self;
        let opens = !matches!(purpose, Purpose::Save(_));
        ui.label(if matches!(purpose, Purpose::LoadMaterials) {
            "The path of a .toml file of materials:"
        } else if opens {
            "The path of a .sand, picture or text file:"
        } else if IN_BROWSER {
            "A name that ends in .sand, or in .png or .txt to export:"
        } else {
            "A path that ends in .sand, or in .png or .txt to export:"
        });
        typed.show(ui, usize::MAX);
        let text = &typed.text;
        let mut path = purpose.completed(typed_path(text));
        let replaces =
            !opens && path.exists() && desk.remote.report.document.path.as_ref() != Some(&path);
        let verb = if opens {
            "Open"
        } else if replaces {
            "Replace"
        } else {
            "Save"
        };
        let mut is_done = !replaces && pressed_enter(ui);
        ui.horizontal(|ui| {
            is_done |= ui.button(verb).clicked();
            match std::path::absolute(&path) {
                Ok(_) if replaces => {
                    _ = ui.colored_label(theme::PROBLEM, "That file exists. Replace overwrites it.")
                }
                Ok(whole) => {
                    _ = ui.add(
                        egui::Label::new(egui::RichText::new(whole.display().to_string()).weak())
                            .truncate(),
                    )
                }
                Err(_) => is_done &= !text.trim().is_empty(),
            }
        });
        problem.iter().for_each(|problem| _ = ui.colored_label(theme::PROBLEM, problem));
        if matches!(purpose, Purpose::Open) {
            theme::heading(ui, "Recent files");
            if let Some(recent) = recent_files(ui, &desk.services.storage) {
                (path, is_done) = (recent, true);
            }
        }
        if !is_done {
            return false;
        }
        *problem = purpose.check(&path).err().map(|error| error.to_string());
        if problem.is_none() {
            desk.requests.push(Request::UseFile(purpose.clone(), path));
        }
        problem.is_none()
    }
}
