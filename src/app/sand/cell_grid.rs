//! Close up: grid lines, coordinates along two edges, and each cell's symbol.

use egui::{Align2, Color32, FontId, Painter, pos2, vec2};

use super::SandMode;
use crate::app::theme;
use crate::render::ViewMode;
use crate::world::Rect;

/// The points that a cell must span for the grid, and for its symbol.
const GRID_FROM: f32 = 11.0;
const SYMBOLS_FROM: f32 = 15.0;
const RULER_HEIGHT: f32 = 16.0;
const DIGIT_WIDTH: f32 = 7.0;

/// How many cells apart numbers must stand to have `room` points each.
fn label_stride(room: f32, points_per_cell: f32) -> i32 {
    [1, 2, 5].into_iter().find(|&cells| cells as f32 * points_per_cell >= room).unwrap_or(10)
}

impl SandMode {
    pub(super) fn toggle_cell_grid(&mut self) {
        self.shows_cell_grid = !self.shows_cell_grid;
        if self.viewport.points_per_cell() < GRID_FROM {
            let state = if self.shows_cell_grid { "on: zoom in to see them" } else { "off" };
            self.notices.say(format!("The grid and the symbols are {state}"));
        }
    }

    fn area_from(&self, points_per_cell: f32) -> Option<Rect> {
        let is_close = self.shows_cell_grid && self.viewport.points_per_cell() >= points_per_cell;
        is_close.then(|| self.in_sight().clipped(self.size()))
    }

    /// The cells that show their symbols.
    pub(super) fn lettered_area(&self) -> Option<Rect> {
        self.area_from(SYMBOLS_FROM)
    }

    fn show_symbols(&self, painter: &Painter) {
        let Some(close_up) = self.lettered_area().and(self.report.close_up.as_ref()) else {
            return;
        };
        // Whole sizes, so that zooming does not fill the atlas of glyphs.
        let font =
            FontId::monospace((0.6 * self.viewport.points_per_cell()).clamp(11.0, 40.0).round());
        let has_own_colors = !self.shows(ViewMode::Heat) && !self.shows(ViewMode::Nets);
        for &(at, id, symbol) in &close_up.cells {
            let is_light = theme::color(close_up.materials.get(id).look.shade(2)).intensity() > 0.5;
            let ink = if is_light && has_own_colors { Color32::BLACK } else { Color32::WHITE };
            let centre = self.on_screen(Rect::spanning(at, at)).center();
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                symbol,
                font.clone(),
                ink.gamma_multiply(0.8),
            );
        }
    }

    /// They lie beside the world where there is room, and over its edge otherwise.
    fn show_rulers(&self, painter: &Painter, area: Rect) {
        let (room, scale) = (self.viewport.rect, self.viewport.points_per_cell());
        let shown = self.on_screen(area).intersect(room);
        let width_of = |number: i32| number.to_string().len() as f32 * DIGIT_WIDTH + 6.0;
        let size = vec2(width_of(area.bottom - 1), RULER_HEIGHT);
        let corner = egui::Rect::from_min_size((shown.min - size).max(room.min), size);
        let top = corner.with_min_x(corner.right()).with_max_x(shown.right());
        let left = corner.with_min_y(corner.bottom()).with_max_y(shown.bottom());
        for strip in [corner, top, left] {
            painter.rect_filled(strip, 0.0, Color32::from_black_alpha(190));
        }
        let middle = |at| self.on_screen(Rect::spanning(at, at)).center();
        let label = |strip, number: i32, at, is_pointed| {
            let color = if is_pointed { theme::ACCENT } else { Color32::LIGHT_GRAY };
            let painter = painter.with_clip_rect(strip);
            painter.text(at, Align2::CENTER_CENTER, number, FontId::monospace(11.0), color);
        };
        let strides = [width_of(area.right - 1), 14.0].map(|room| label_stride(room, scale));
        for x in area.columns().filter(|x| x % strides[0] == 0) {
            let at = pos2(middle((x, 0)).x, top.center().y);
            label(top, x, at, self.probe.cell.is_some_and(|cell| cell.0 == x));
        }
        for y in area.rows().filter(|y| y % strides[1] == 0) {
            let at = pos2(left.center().x, middle((0, y)).y);
            label(left, y, at, self.probe.cell.is_some_and(|cell| cell.1 == y));
        }
    }

    pub(super) fn show_cell_grid(&self, painter: &Painter) {
        let Some(area) = self.area_from(GRID_FROM) else { return };
        let whole = self.on_screen(area);
        // Every tenth is stronger, to count by.
        let stroke = |along: i32| {
            (
                1.0,
                Color32::from_rgba_unmultiplied(
                    128,
                    136,
                    150,
                    if along % 10 == 0 { 150 } else { 70 },
                ),
            )
        };
        for x in area.left..=area.right {
            painter.vline(self.viewport.position_of([x.into(), 0.0]).x, whole.y_range(), stroke(x));
        }
        for y in area.top..=area.bottom {
            painter.hline(whole.x_range(), self.viewport.position_of([0.0, y.into()]).y, stroke(y));
        }
        self.show_symbols(painter);
        self.show_rulers(painter, area);
    }
}

#[test]
fn numbers_thin_out_until_they_fit() {
    assert_eq!([40.0, 20.0, 11.0, 5.0].map(|scale| label_stride(34.0, scale)), [1, 2, 5, 10]);
}
