//! The preview of a picture, in which its colours are mapped to materials.

use std::path::PathBuf;

use egui::{Sense, TextureHandle, Ui, vec2};

use super::widgets::pressed_enter;
use crate::Materials;
use crate::app::editor::Origin;
use crate::app::sand::desk::{Desk, Dialog, Request};
use crate::app::sand::titles::spoken;
use crate::app::theme;
use crate::files::picture::Import;
use crate::materials::{EMPTY, Id};
use crate::names::folded;

const PICTURE_HEIGHT: f32 = 200.0;
const NARROWEST_ROW: f32 = 200.0;

pub struct ImportDialog {
    path: PathBuf,
    import: Import,
    original: Option<TextureHandle>,
    /// With the swatch that it picks out.
    preview: Option<(TextureHandle, Option<usize>)>,
    /// That of the row or the pixel under the pointer.
    pointed: Option<usize>,
    search: String,
}

/// Gives a material that has been chosen.
fn material_list(ui: &mut Ui, materials: &Materials, search: &mut String) -> Option<Id> {
    let field = ui.add(egui::TextEdit::singleline(search).hint_text("Search materials"));
    // A phone's keyboard would cover the list.
    if !crate::app::layout::is_compact(ui.ctx()) {
        field.request_focus();
    }
    let (wanted, mut chosen) = (folded(search), None);
    let shown = materials.pickable().map(|(id, _)| id);
    let mut found: Vec<_> = [EMPTY].into_iter().chain(shown).collect();
    found.retain(|&id| folded(&materials.get(id).name).contains(&wanted));
    found.sort_by_cached_key(|&id| {
        let name = folded(&materials.get(id).name);
        (!name.starts_with(&wanted), id != EMPTY, name)
    });
    egui::ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
        for &id in &found {
            let color = if id == EMPTY {
                theme::PANEL
            } else {
                theme::color(materials.get(id).look.shade(2))
            };
            ui.horizontal(|ui| {
                theme::swatch(ui, color);
                let button = egui::Button::selectable(false, spoken(&materials.get(id).name));
                let size = vec2(ui.available_width(), 0.0);
                chosen = chosen.or(ui
                    .add(button.right_text("").truncate().min_size(size))
                    .clicked()
                    .then_some(id));
            });
        }
    });
    chosen.or(found.first().copied().filter(|_| pressed_enter(ui) && !wanted.is_empty()))
}

impl ImportDialog {
    pub fn new(path: PathBuf, import: Import) -> Self {
        Self { path, import, original: None, preview: None, pointed: None, search: String::new() }
    }

    /// The picture beside what it becomes. Gives the swatch that is pointed at.
    fn pictures(&mut self, ui: &mut Ui) -> Option<usize> {
        let Self { import, original, preview, pointed, .. } = self;
        preview.take_if(|(_, picked)| picked != pointed);
        let original = original.get_or_insert_with(|| theme::texture(ui.ctx(), &import.original));
        let (preview, _) = preview
            .get_or_insert_with(|| (theme::texture(ui.ctx(), &import.preview(*pointed)), *pointed));
        let height = PICTURE_HEIGHT.min(ui.ctx().content_rect().height() / 3.5);
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let (left, right) = room.split_left_right_at_fraction(0.5);
        let sides = vec2(import.size.width as f32, import.size.height as f32);
        let scale = ((left.size() - vec2(8.0, 0.0)) / sides).min_elem();
        let places =
            [left, right].map(|half| egui::Rect::from_center_size(half.center(), sides * scale));
        for (picture, place) in [original, preview].into_iter().zip(places) {
            egui::Image::new(&*picture).paint_at(ui, place);
            ui.painter().rect_stroke(
                place,
                0.0,
                (1.0, egui::Color32::DARK_GRAY),
                egui::StrokeKind::Outside,
            );
        }
        let pointer =
            ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(places[0]))?;
        let cell = (pointer - places[0].min) / scale;
        import.swatch_at((cell.x as i32, cell.y as i32), import.size)
    }

    /// Says whether it is pointed at.
    fn row(&mut self, ui: &mut Ui, index: usize) -> bool {
        let Import { swatches, materials, size, .. } = &mut self.import;
        let swatch = &mut swatches[index];
        let row = ui.horizontal(|ui| {
            let (patch, _) = ui.allocate_exact_size(vec2(24.0, 18.0), Sense::hover());
            let edge =
                if self.pointed == Some(index) { theme::ACCENT } else { egui::Color32::GRAY };
            ui.painter().rect(
                patch,
                2.0,
                theme::color(swatch.color),
                (1.0, edge),
                egui::StrokeKind::Outside,
            );
            let name = spoken(&materials.get(swatch.material).name);
            let width = ui.available_width() - 44.0;
            let button = egui::Button::new(name).right_text("⏷").truncate();
            let button = ui.add_sized([width, ui.spacing().interact_size.y], button);
            if button.clicked() {
                self.search.clear();
            }
            let list = egui::Popup::from_toggle_button_response(&button)
                .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            list.width(180.0).show(|ui| {
                if let Some(material) = material_list(ui, materials, &mut self.search) {
                    (swatch.material, self.preview) = (material, None);
                    ui.close();
                }
            });
            ui.weak(match 100 * swatch.pixels as u64 / size.cells() as u64 {
                0 => "<1%".into(),
                percent => format!("{percent}%"),
            });
        });
        ui.rect_contains_pointer(row.response.rect)
    }

    /// The commonest colour comes first.
    fn rows(&mut self, ui: &mut Ui) -> Option<usize> {
        let swatches = &self.import.swatches;
        let mut order: Vec<_> = (0..swatches.len()).filter(|&it| swatches[it].pixels > 0).collect();
        order.sort_by_key(|&index| std::cmp::Reverse(swatches[index].pixels));
        let (count, mut pointed) = (((ui.available_width() / NARROWEST_ROW) as usize).max(1), None);
        let height = ui.ctx().content_rect().height() / 4.0;
        egui::ScrollArea::vertical().max_height(height).show(ui, |ui| {
            ui.columns(count, |columns| {
                for (place, &index) in order.iter().enumerate() {
                    pointed =
                        self.row(&mut columns[place % count], index).then_some(index).or(pointed);
                }
            });
        });
        pointed
    }
}

impl Dialog for ImportDialog {
    fn title(&self) -> &'static str {
        "Import a picture"
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        // Enter in a list of materials belongs to that list.
        let is_choosing = egui::Popup::is_any_open(ui.ctx());
        let in_picture = self.pictures(ui);
        ui.label("Each colour becomes the material beside it. Point at one to see where it is.");
        let pointed = self.rows(ui).or(in_picture).filter(|_| !is_choosing);
        if std::mem::replace(&mut self.pointed, pointed) != pointed || self.preview.is_none() {
            ui.ctx().request_repaint();
        }
        ui.add_space(6.0);
        let [opens, pastes] = ui
            .horizontal_wrapped(|ui| {
                let open = format!("Open as a world of {} (Enter)", self.import.size);
                [open, "Paste into this world".into()].map(|text| ui.button(text).clicked())
            })
            .inner;
        let opens = opens || pressed_enter(ui) && !is_choosing;
        if opens {
            let origin = Origin::Picture(self.path.clone(), self.import.clone());
            desk.requests.push(Request::Open(origin));
        } else if pastes {
            let import = self.import.clone();
            desk.remote.worker.run_slow("Taking the picture…", async move |editor| {
                editor.clipboard.take_picture(&editor.work.world, &import)
            });
            desk.toolbox.begin_pasting();
        }
        opens || pastes
    }
}
