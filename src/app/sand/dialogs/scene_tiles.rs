//! The tiles of the gallery. Each is a button with a scene's picture, title and description.

use std::sync::Arc;

use egui::{
    Color32, FontId, Galley, Rect, Role, StrokeKind, TextureHandle, Ui, Vec2, WidgetInfo, vec2,
};

use crate::scenes::Scene;

const GAP: f32 = 10.0;
const PADDING: f32 = 9.0;
const ROUNDING: u8 = 6;
const NARROWEST_TILE: f32 = 176.0;
/// That of a picture which has its words beside it.
const SMALL_PICTURE: f32 = 128.0;
/// That of six tiles in a row, which is a whole section, and a scroll bar.
pub const WIDEST: f32 = 1260.0;

pub struct Tile<'a> {
    pub scene: &'static Scene,
    /// None while it is being drawn.
    pub picture: Option<&'a TextureHandle>,
}

/// How tiles fill a width. Where there is room for only one, they are a list of low rows.
#[derive(Clone, Copy)]
pub struct Grid {
    columns: usize,
    width: f32,
}

impl Grid {
    pub fn across(room: f32) -> Self {
        let columns = ((room + GAP) / (NARROWEST_TILE + GAP)).floor().max(1.0);
        Self { columns: columns as usize, width: ((room + GAP) / columns - GAP).floor() }
    }

    /// The size of a picture, and where in a tile its words start.
    fn layout(self) -> (Vec2, Vec2) {
        let picture = |width: f32| vec2(width, (width * 9.0 / 16.0).round());
        match self.columns {
            1 => (picture(SMALL_PICTURE), vec2(SMALL_PICTURE + PADDING, PADDING - 2.0)),
            _ => (picture(self.width), vec2(PADDING, picture(self.width).y + PADDING - 2.0)),
        }
    }

    fn words(self, ui: &Ui, scene: &Scene) -> Arc<Galley> {
        let mut job = egui::text::LayoutJob::default();
        let format = |size, color| egui::TextFormat::simple(FontId::proportional(size), color);
        let title = format(15.0, ui.visuals().strong_text_color());
        job.append(scene.title, 0.0, egui::TextFormat { line_height: Some(21.0), ..title });
        job.append(
            &format!("\n{}", scene.description),
            0.0,
            format(12.5, ui.visuals().text_color()),
        );
        job.wrap.max_width = self.width - self.layout().1.x - PADDING;
        ui.painter().layout_job(job)
    }

    /// Says which scene was chosen.
    pub fn show(self, ui: &mut Ui, tiles: &[Tile]) -> Option<&'static Scene> {
        let (picture, words_at) = self.layout();
        let mut chosen = None;
        for row in tiles.chunks(self.columns) {
            let words = Vec::from_iter(row.iter().map(|tile| self.words(ui, tile.scene)));
            let heights = words.iter().map(|words| words_at.y + words.size().y + PADDING);
            let size = vec2(self.width, heights.fold(picture.y, f32::max));
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for (tile, words) in row.iter().zip(words) {
                    if self.button(ui, tile, words, size).clicked() {
                        chosen = Some(tile.scene);
                    }
                }
            });
            ui.add_space(GAP - ui.spacing().item_spacing.y);
        }
        chosen
    }

    fn button(self, ui: &mut Ui, tile: &Tile, words: Arc<Galley>, size: Vec2) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(size, egui::Sense::click());
        let Scene { title, description, .. } = tile.scene;
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, ui.is_enabled(), format!("{title}. {description}"))
        });
        if response.gained_focus() {
            ui.scroll_to_rect(rect.expand(GAP), None);
        }
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let ((picture, words_at), painter) = (self.layout(), ui.painter());
        let fill = ui.style().interact(&response).weak_bg_fill;
        painter.rect_filled(rect, ROUNDING, fill);
        let frame = Rect::from_min_size(rect.min, picture);
        // A row of a list may be higher than its picture.
        let frame = if self.columns == 1 { frame.with_max_y(rect.bottom()) } else { frame };
        self.picture(ui, tile.picture, frame);
        painter.galley(rect.min + words_at, words, Color32::PLACEHOLDER);
        // This parts a dark picture from the dialog.
        painter.rect_stroke(rect, ROUNDING, (1.0, fill), StrokeKind::Inside);
        response
    }

    /// It fills its frame, and loses its edges if that has another shape.
    fn picture(self, ui: &Ui, picture: Option<&TextureHandle>, frame: Rect) {
        let (ne, sw) = if self.columns == 1 { (0, ROUNDING) } else { (ROUNDING, 0) };
        let corners = egui::CornerRadius { nw: ROUNDING, ne, sw, se: 0 };
        let Some(picture) = picture else {
            ui.painter().rect_filled(frame, corners, ui.visuals().extreme_bg_color);
            return;
        };
        let scale = frame.size() / picture.resolution_vec2();
        let shown = Rect::from_center_size(egui::pos2(0.5, 0.5), scale / scale.max_elem());
        egui::Image::new(picture).uv(shown).corner_radius(corners).paint_at(ui, frame);
    }
}

#[cfg(test)]
mod tests {
    use egui::{Event, Key, RawInput};

    use super::*;
    use crate::scenes::SECTIONS;

    #[test]
    fn tiles_fit_any_width_and_are_large_enough_for_a_finger() {
        for room in (280..=WIDEST as u32).map(|it| it as f32) {
            let grid = Grid::across(room);
            let taken = grid.columns as f32 * (grid.width + GAP) - GAP;
            assert!((room - 6.0..=room).contains(&taken), "{taken} of {room}");
            assert!(grid.layout().0.min_elem() >= 44.0);
        }
    }

    #[test]
    fn keys_choose_a_scene() {
        let context = egui::Context::default();
        let scenes = SECTIONS[0].scenes;
        let tiles = Vec::from_iter(scenes.iter().map(|scene| Tile { scene, picture: None }));
        let chosen = [Key::F1, Key::Tab, Key::Tab, Key::Enter].map(|key| {
            let event = |pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: egui::Modifiers::NONE,
            };
            let input = RawInput { events: vec![event(true), event(false)], ..Default::default() };
            let mut chosen = None;
            let mut output =
                context.run_ui(input, |ui| chosen = Grid::across(600.0).show(ui, &tiles));
            output.textures_delta.clear();
            chosen.map(|scene| scene.name)
        });
        assert_eq!(chosen, [None, None, None, Some(scenes[1].name)]);
    }
}
