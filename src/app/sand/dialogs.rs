//! The sand world's dialogs.

use std::path::PathBuf;

use egui::Ui;

use super::SandMode;
use super::file_picker::{Purpose, recent_files};
use super::gallery::Gallery;
use super::import_dialog::{self, ImportDialog};
use super::shelves::{Naming, OpenShelf};
use crate::app::actions::Action;
use crate::app::editor::{AfterSave, Origin};
use crate::app::{IN_BROWSER, theme};
use crate::world::{MAX_SIDE, Size};

const SIZES: [[u32; 2]; 9] = [
    [320, 180],
    [640, 360],
    [1024, 576],
    [2048, 1152],
    [4096, 2304],
    [4096, 4096],
    [8192, 4608],
    [8192, 8192],
    [16384, 16384],
];
pub const TILE_WIDTH: f32 = 144.0;

pub enum Dialog {
    Size {
        size: Size,
        keeps_contents: bool,
    },
    Gallery(Gallery),
    Shelf(OpenShelf),
    NameStamp(Naming, Typed),
    Import(ImportDialog),
    Path(Purpose, Typed),
    Discard(Origin),
    /// With why the autosave failed.
    Quit(String),
    Changed(PathBuf, Option<AfterSave>),
    JoinMaterials {
        path: PathBuf,
        /// The file is to be watched from then on.
        watches: bool,
    },
    /// With why the world has no link.
    #[cfg(target_family = "wasm")]
    Share(String),
}

/// A path or a name that is being typed.
pub struct Typed {
    pub text: String,
    /// It is all selected when it first shows.
    pub is_new: bool,
    pub problem: Option<String>,
}

impl Typed {
    pub fn new(text: String) -> Self {
        Self { text, is_new: true, problem: None }
    }

    /// A field that has the keyboard.
    pub fn show(&mut self, ui: &mut Ui, most_characters: usize) {
        let field = egui::TextEdit::singleline(&mut self.text).char_limit(most_characters);
        let mut field = field.desired_width(f32::INFINITY).show(ui);
        if std::mem::take(&mut self.is_new) {
            let all = egui::text::CCursorRange::two(
                egui::text::CCursor::new(0),
                egui::text::CCursor::new(self.text.chars().count()),
            );
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), field.response.id);
        }
        if ui.memory(|memory| memory.focused().is_none()) {
            field.response.request_focus();
        }
    }
}

pub fn pressed_enter(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A typed path, where `~` is the home folder.
fn typed_path(text: &str) -> PathBuf {
    let path = std::path::Path::new(text.trim());
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

impl SandMode {
    pub(super) fn open_dialog(&mut self, action: Action) {
        self.dialog = Some(match action {
            Action::Gallery => Dialog::Gallery(Gallery::new(self.size(), &self.notices)),
            Action::Autosaves | Action::Stamps => {
                Dialog::Shelf(self.open_shelf(action == Action::Stamps, None))
            }
            _ => Dialog::Size { size: self.size(), keeps_contents: action == Action::Resize },
        });
    }

    pub(super) fn show_dialog(&mut self, context: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let (title, width) = match &dialog {
            Dialog::Size { keeps_contents: false, .. } => ("New world", 380.0),
            Dialog::Size { .. } => ("Resize the world", 380.0),
            Dialog::Gallery(_) => ("Scenes", 4.0 * TILE_WIDTH + 34.0),
            Dialog::Shelf(OpenShelf { of_stamps, .. }) => {
                (if *of_stamps { "Stamps" } else { "Autosaves" }, 4.0 * TILE_WIDTH + 34.0)
            }
            Dialog::Path(Purpose::Open, _) => ("Open", 460.0),
            Dialog::NameStamp(..) => ("Name the stamp", 360.0),
            Dialog::Import(_) => ("Import a picture", import_dialog::WIDTH),
            Dialog::Path(Purpose::LoadMaterials, _) => ("Load materials", 460.0),
            Dialog::Path(..) => ("Save as", 460.0),
            Dialog::Discard(_) | Dialog::Quit(_) => ("Unsaved work", 360.0),
            Dialog::Changed(..) => ("The file has changed", 360.0),
            Dialog::JoinMaterials { .. } => ("Add or replace materials", 360.0),
            #[cfg(target_family = "wasm")]
            Dialog::Share(_) => ("Share", 360.0),
        };
        self.transport.summary += &format!(". Dialog: {title}");
        let mut is_done = false;
        let is_open = theme::dialog(context, title, width, |ui| {
            is_done = match &mut dialog {
                Dialog::Size { size, keeps_contents } => {
                    self.size_dialog(ui, size, *keeps_contents)
                }
                Dialog::Gallery(gallery) => self.gallery(ui, gallery),
                Dialog::Shelf(shelf) => self.shelf(ui, shelf),
                Dialog::NameStamp(naming, typed) => self.name_dialog(ui, naming, typed),
                Dialog::Import(import) => self.import_dialog(ui, import),
                Dialog::JoinMaterials { path, watches } => {
                    self.join_materials_dialog(ui, path, *watches)
                }
                #[cfg(target_family = "wasm")]
                Dialog::Share(cause) => self.share_dialog(ui, cause),
                Dialog::Path(purpose, typed) => self.path_dialog(ui, purpose, typed),
                Dialog::Discard(origin) => self.discard_dialog(ui, origin),
                Dialog::Quit(cause) => self.quit_dialog(ui, cause),
                Dialog::Changed(path, then) => self.changed_dialog(ui, path, then),
            };
        });
        if is_open && !is_done {
            self.dialog = Some(dialog);
        } else {
            context.request_repaint();
        }
    }

    pub(super) fn sizes(&self) -> impl Iterator<Item = Size> {
        SIZES
            .into_iter()
            .map(|[width, height]| Size { width, height })
            .filter(|&size| self.gpu.check_fits(size).is_ok())
    }

    fn size_dialog(&mut self, ui: &mut Ui, size: &mut Size, keeps_contents: bool) -> bool {
        ui.horizontal_wrapped(|ui| {
            for offered in self.sizes() {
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
            ui.label("The contents stay at the bottom centre. What no longer fits is cut off; undo brings it back.");
        }
        if let Err(error) = self.gpu.check_fits(*size) {
            ui.colored_label(theme::PROBLEM, error.to_string());
            return false;
        }
        let (size, is_done) = (
            *size,
            ui.button(if keeps_contents { "Resize" } else { "Create" }).clicked()
                || pressed_enter(ui),
        );
        match (is_done, keeps_contents) {
            (true, true) => {
                self.worker.run_slow("Resizing…", async move |editor| editor.resize(size).await)
            }
            (true, false) => self.open_after_asking(Origin::Scene("empty", size)),
            _ => {}
        }
        is_done
    }

    fn path_dialog(&mut self, ui: &mut Ui, purpose: &Purpose, typed: &mut Typed) -> bool {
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
        let Typed { text, problem, .. } = typed;
        let mut path = purpose.completed(typed_path(text));
        let replaces = !opens && path.exists() && self.report.document.path.as_ref() != Some(&path);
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
                    _ = ui.colored_label(
                        theme::PROBLEM,
                        "That file exists. Click Replace to overwrite it.",
                    )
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
            if let Some(recent) = recent_files(ui, &self.storage) {
                (path, is_done) = (recent, true);
            }
        }
        if !is_done {
            return false;
        }
        *problem = purpose.check(&path).err().map(|error| error.to_string());
        if problem.is_none() {
            self.use_file(purpose.clone(), path);
        }
        problem.is_none()
    }
}
