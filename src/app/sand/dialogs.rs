//! The sand world's dialogs.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use egui::{TextureHandle, Ui};

use super::SandMode;
use super::file_picker::{Purpose, recent_files};
use crate::app::actions::Action;
use crate::app::editor::{AfterSave, Note, Origin, Shelved, Tool};
use crate::app::theme;
use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::files::picture;
use crate::world::{MAX_SIDE, Size};
use crate::{Materials, scenes};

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
const TILE_WIDTH: f32 = 144.0;

pub enum Dialog {
    Size {
        size: Size,
        keeps_contents: bool,
    },
    Gallery {
        size: Size,
        pictures: Vec<TextureHandle>,
        painter: Receiver<image::RgbaImage>,
    },
    Shelf {
        of_stamps: bool,
        items: Vec<(Shelved, Option<TextureHandle>)>,
    },
    Path(Purpose, Typed),
    Discard(Origin),
    /// With why the autosave failed.
    Quit(String),
    Changed(PathBuf, Option<AfterSave>),
}

/// A path that is being typed.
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
}

fn pressed_enter(ui: &Ui) -> bool {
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
    pub(super) fn open_dialog(&mut self, action: Action, context: &egui::Context) {
        let size = self.size();
        self.dialog = Some(match action {
            Action::Gallery => {
                let ((pictures, painter), notices) = (channel(), self.notices.clone());
                std::thread::spawn(move || {
                    let size = Size { width: 320, height: 180 };
                    for scene in scenes::GALLERY {
                        let Ok(start) = scene.world(size, 1, &Materials::default()) else { return };
                        let mut engine = CpuEngine::new(start);
                        let ticks = if ["volcano", "forest", "fountain", "caves", "hourglass"]
                            .contains(&scene.name)
                        {
                            90
                        } else {
                            0
                        };
                        let Ok(world) = engine.step(ticks).and_then(|()| engine.read()) else {
                            return;
                        };
                        let Ok(()) = pictures.send(picture::thumbnail(&world, size)) else {
                            return;
                        };
                        notices.wake();
                    }
                });
                // A tiny world, such as a text scene, is too small to show a scene in.
                let size =
                    if size.width.min(size.height) < 128 { scenes::DEFAULT_SIZE } else { size };
                Dialog::Gallery { size, pictures: Vec::new(), painter }
            }
            Action::Autosaves | Action::Stamps => {
                let of_stamps = action == Action::Stamps;
                let shelf =
                    if of_stamps { self.storage.stamps() } else { self.storage.autosaves() };
                let with_picture = |item: Shelved| {
                    (item.clone(), item.picture().map(|it| theme::texture(context, &it)))
                };
                Dialog::Shelf {
                    of_stamps,
                    items: shelf.list().into_iter().map(with_picture).collect(),
                }
            }
            _ => Dialog::Size { size, keeps_contents: action == Action::Resize },
        });
    }

    pub(super) fn show_dialog(&mut self, context: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let (title, width) = match &dialog {
            Dialog::Size { keeps_contents: false, .. } => ("New world", 380.0),
            Dialog::Size { .. } => ("Resize the world", 380.0),
            Dialog::Gallery { .. } => ("Scenes", 4.0 * TILE_WIDTH + 34.0),
            Dialog::Shelf { of_stamps, .. } => {
                (if *of_stamps { "Stamps" } else { "Autosaves" }, 4.0 * TILE_WIDTH + 34.0)
            }
            Dialog::Path(Purpose::Open, _) => ("Open", 460.0),
            Dialog::Path(..) => ("Save as", 460.0),
            Dialog::Discard(_) | Dialog::Quit(_) => ("Unsaved work", 360.0),
            Dialog::Changed(..) => ("The file has changed", 360.0),
        };
        let mut is_done = false;
        let is_open = theme::dialog(context, title, width, |ui| {
            is_done = match &mut dialog {
                Dialog::Size { size, keeps_contents } => {
                    self.size_dialog(ui, size, *keeps_contents)
                }
                Dialog::Gallery { size, pictures, painter } => {
                    pictures.extend(
                        painter.try_iter().map(|picture| theme::texture(context, &picture)),
                    );
                    self.gallery(ui, size, pictures)
                }
                Dialog::Shelf { of_stamps, items } => self.shelf(ui, *of_stamps, items),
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

    fn sizes(&self) -> impl Iterator<Item = Size> {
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
            (true, true) => self.worker.run_slow("Resizing…", move |editor| editor.resize(size)),
            (true, false) => self.open_after_asking(Origin::Scene("empty", size)),
            _ => {}
        }
        is_done
    }

    fn gallery(&mut self, ui: &mut Ui, size: &mut Size, pictures: &[TextureHandle]) -> bool {
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for (index, scene) in scenes::GALLERY.iter().enumerate() {
                if theme::tile(ui, pictures.get(index), scene.name, TILE_WIDTH)
                    .on_hover_text(scene.description)
                    .clicked()
                {
                    chosen = Some(scene.name);
                }
            }
        });
        ui.horizontal(|ui| {
            ui.label("Drawn at");
            egui::ComboBox::from_id_salt("size").selected_text(size.to_string()).show_ui(
                ui,
                |ui| {
                    self.sizes().for_each(|offered| {
                        _ = ui.selectable_value(size, offered, offered.to_string())
                    });
                },
            );
        });
        chosen.inspect(|name| self.open_after_asking(Origin::Scene(name, *size))).is_some()
    }

    fn shelf(
        &mut self,
        ui: &mut Ui,
        of_stamps: bool,
        items: &mut Vec<(Shelved, Option<TextureHandle>)>,
    ) -> bool {
        ui.label(match (of_stamps, items.is_empty()) {
            (true, true) => {
                "None yet. Select something with M, and keep it as a stamp from the Edit menu."
            }
            (true, false) => "Click one to paste it. Right-click to delete it.",
            (false, true) => {
                "None yet. A world that you edit is kept here after each change, and when you quit."
            }
            (false, false) => "The last worlds that you edited. Click one to open it.",
        });
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            items.retain(|(item, picture)| {
                let (tile, mut is_deleted) =
                    (theme::tile(ui, picture.as_ref(), &item.age(), TILE_WIDTH), false);
                if tile.hovered()
                    && let Some(note) = Note::in_autosave(&item.path)
                {
                    tile.show_tooltip_text(note.title);
                }
                chosen = chosen.take().or(tile.clicked().then(|| item.path.clone()));
                tile.context_menu(|ui| {
                    is_deleted = ui.button("Delete").clicked()
                        && item.remove().map_err(|error| self.notices.problem(error)).is_ok();
                });
                !is_deleted
            });
        });
        let Some(path) = chosen else { return false };
        if of_stamps {
            self.worker.run_slow("Opening the stamp…", move |editor| editor.take_stamp(&path));
            self.overlay.has_clip = true;
            self.toolbox.choose(Tool::Paste);
        } else {
            self.open_after_asking(Origin::Autosave(path));
        }
        true
    }

    fn path_dialog(
        &mut self,
        ui: &mut Ui,
        purpose: &Purpose,
        Typed { text, is_new, problem }: &mut Typed,
    ) -> bool {
        let opens = matches!(purpose, Purpose::Open);
        ui.label(if opens {
            "The path of a .sand, picture or text file:"
        } else {
            "A path that ends in .sand, or in .png or .txt to export:"
        });
        let mut field = egui::TextEdit::singleline(text).desired_width(f32::INFINITY).show(ui);
        if std::mem::take(is_new) {
            let all = egui::text::CCursorRange::two(
                egui::text::CCursor::new(0),
                egui::text::CCursor::new(text.chars().count()),
            );
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), field.response.id);
        }
        if ui.memory(|memory| memory.focused().is_none()) {
            field.response.request_focus();
        }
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
                Err(_) => is_done = false,
            }
        });
        problem.iter().for_each(|problem| _ = ui.colored_label(theme::PROBLEM, problem));
        if opens {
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
