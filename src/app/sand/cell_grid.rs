//! Close up: grid lines, coordinates along two edges, and each cell's symbol.

use egui::{Align2, Color32, FontId, pos2, vec2};

use super::sight::Sight;
use crate::app::notices::Notices;
use crate::app::theme;
use crate::app::viewport::Viewport;
use crate::world::{Rect, Size};

/// The points that a cell must span for the grid, and for its symbol.
const GRID_FROM: f32 = 11.0;
const SYMBOLS_FROM: f32 = 15.0;
const RULER_HEIGHT: f32 = 16.0;
const DIGIT_WIDTH: f32 = 7.0;

/// How many cells apart numbers must stand to have `room` points each.
fn label_stride(room: f32, points_per_cell: f32) -> i32 {
    [1, 2, 5].into_iter().find(|&cells| cells as f32 * points_per_cell >= room).unwrap_or(10)
}

pub struct CellGrid {
    pub is_on: bool,
}

impl CellGrid {
    pub fn toggle(&mut self, viewport: &Viewport, notices: &Notices) {
        self.is_on = !self.is_on;
        if viewport.points_per_cell() < GRID_FROM {
            let state = if self.is_on { "on: zoom in to see them" } else { "off" };
            notices.say(format!("The grid and the symbols are {state}"));
        }
    }

    fn area_from(&self, viewport: &Viewport, world: Size, points_per_cell: f32) -> Option<Rect> {
        let is_close = self.is_on && viewport.points_per_cell() >= points_per_cell;
        is_close.then(|| viewport.in_sight().clipped(world))
    }

    /// The cells that show their symbols.
    pub fn lettered_area(&self, viewport: &Viewport, world: Size) -> Option<Rect> {
        self.area_from(viewport, world, SYMBOLS_FROM)
    }

    /// Cells that `have_own_colors` get symbols in an ink that suits their material.
    pub fn show(&self, sight: &Sight, have_own_colors: bool) {
        let Sight { painter, viewport, report, .. } = sight;
        let world = report.view.parameters.size;
        let Some(area) = self.area_from(viewport, world, GRID_FROM) else { return };
        let whole = viewport.on_screen(area);
        let stroke = |along: i32| {
            // Every tenth is stronger, to count by.
            let alpha = if along % 10 == 0 { 150 } else { 70 };
            (1.0, Color32::from_rgba_unmultiplied(128, 136, 150, alpha))
        };
        for x in area.left..=area.right {
            painter.vline(viewport.position_of([x.into(), 0.0]).x, whole.y_range(), stroke(x));
        }
        for y in area.top..=area.bottom {
            painter.hline(whole.x_range(), viewport.position_of([0.0, y.into()]).y, stroke(y));
        }
        if self.lettered_area(viewport, world).is_some() {
            show_symbols(sight, have_own_colors);
        }
        show_rulers(sight, area);
    }
}

fn show_symbols(Sight { painter, viewport, report, .. }: &Sight, have_own_colors: bool) {
    let Some(close_up) = &report.close_up else { return };
    // Whole sizes, so that zooming does not fill the atlas of glyphs.
    let font = FontId::monospace((0.6 * viewport.points_per_cell()).clamp(11.0, 40.0).round());
    for &(at, id, symbol) in &close_up.cells {
        let is_light = theme::color(close_up.materials.get(id).look.shade(2)).intensity() > 0.5;
        let ink = if is_light && have_own_colors { Color32::BLACK } else { Color32::WHITE };
        let centre = viewport.centre_of(at);
        painter.text(centre, Align2::CENTER_CENTER, symbol, font.clone(), ink.gamma_multiply(0.8));
    }
}

/// They lie beside the world where there is room, and over its edge otherwise.
fn show_rulers(Sight { painter, viewport, pointed, .. }: &Sight, area: Rect) {
    let (room, scale) = (viewport.rect, viewport.points_per_cell());
    let shown = viewport.on_screen(area).intersect(room);
    let width_of = |number: i32| number.to_string().len() as f32 * DIGIT_WIDTH + 6.0;
    let size = vec2(width_of(area.bottom - 1), RULER_HEIGHT);
    let corner = egui::Rect::from_min_size((shown.min - size).max(room.min), size);
    let top = corner.with_min_x(corner.right()).with_max_x(shown.right());
    let left = corner.with_min_y(corner.bottom()).with_max_y(shown.bottom());
    for strip in [corner, top, left] {
        painter.rect_filled(strip, 0.0, Color32::from_black_alpha(190));
    }
    let label = |strip, number: i32, at, is_pointed| {
        let color = if is_pointed { theme::ACCENT } else { Color32::LIGHT_GRAY };
        let painter = painter.with_clip_rect(strip);
        painter.text(at, Align2::CENTER_CENTER, number, FontId::monospace(11.0), color);
    };
    let strides = [width_of(area.right - 1), 14.0].map(|room| label_stride(room, scale));
    for x in area.columns().filter(|x| x % strides[0] == 0) {
        let at = pos2(viewport.centre_of((x, 0)).x, top.center().y);
        label(top, x, at, pointed.is_some_and(|cell| cell.0 == x));
    }
    for y in area.rows().filter(|y| y % strides[1] == 0) {
        let at = pos2(left.center().x, viewport.centre_of((0, y)).y);
        label(left, y, at, pointed.is_some_and(|cell| cell.1 == y));
    }
}

#[test]
fn numbers_thin_out_until_they_fit() {
    assert_eq!([40.0, 20.0, 11.0, 5.0].map(|scale| label_stride(34.0, scale)), [1, 2, 5, 10]);
}
