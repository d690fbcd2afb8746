//! The heat view's legend.

use egui::{Align2, Color32, FontId, Mesh, Painter, Rect, pos2, vec2};

use super::SandMode;
use crate::app::theme;
use crate::heat_scale::{STOPS, share};
use crate::render::ViewMode;

/// The stops of the scale are spaced evenly, so many points apart.
const SPACING: f32 = 20.0;

/// How many stops up the scale a temperature is.
fn height_of(celsius: f64) -> f32 {
    STOPS.windows(2).map(|pair| share(pair, celsius)).sum::<f64>() as f32
}

impl SandMode {
    /// A line across the scale marks the temperature under the cursor.
    pub(super) fn show_heat_legend(&self, painter: &Painter) {
        if !self.shows(ViewMode::Heat) {
            return;
        }
        let size = vec2(92.0, SPACING * (STOPS.len() - 1) as f32 + 28.0);
        let card =
            Rect::from_min_size(self.viewport.rect.right_top() + vec2(-size.x - 10.0, 10.0), size);
        painter.rect_filled(card, 5.0, Color32::from_black_alpha(200));
        let (left, right) = (card.left() + 10.0, card.left() + 26.0);
        let y_of = |celsius| card.bottom() - 14.0 - SPACING * height_of(celsius);
        let mut bar = Mesh::default();
        for (n, (celsius, color)) in (0..).zip(STOPS) {
            for x in [left, right] {
                bar.colored_vertex(pos2(x, y_of(celsius)), theme::color(color));
            }
            if n > 0 {
                bar.add_triangle(2 * n - 2, 2 * n - 1, 2 * n);
                bar.add_triangle(2 * n - 1, 2 * n, 2 * n + 1);
            }
            let (at, text) = (pos2(card.right() - 8.0, y_of(celsius)), format!("{celsius} °C"));
            painter.text(
                at,
                Align2::RIGHT_CENTER,
                text,
                FontId::proportional(12.0),
                Color32::LIGHT_GRAY,
            );
        }
        painter.add(bar);
        if let Some(celsius) = self.probe.cell.and(self.report.readout.celsius) {
            painter.hline(left - 4.0..=right + 4.0, y_of(celsius), (2.0, Color32::WHITE));
        }
    }
}
