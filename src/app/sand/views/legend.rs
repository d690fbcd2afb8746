//! What the colours of a view stand for.

use egui::{Align2, Color32, FontId, Mesh, Rect, pos2, vec2};

use crate::app::sand::sight::Sight;
use crate::app::theme;
use crate::scales::{Stop, share};

/// The stops of the scale are spaced evenly, so many points apart.
const SPACING: f32 = 20.0;

/// How many stops up a scale a value is.
fn height_of(scale: &[Stop], value: f64) -> f32 {
    scale.windows(2).map(|pair| share(pair, value)).sum::<f64>() as f32
}

/// A line across the scale marks the value under the cursor.
pub fn show_legend(sight: &Sight, scale: &[Stop], unit: &str, at_cursor: Option<f64>) {
    let Sight { painter, viewport, pointed, .. } = sight;
    let size = vec2(98.0, SPACING * (scale.len() - 1) as f32 + 28.0);
    let card = Rect::from_min_size(viewport.rect.right_top() + vec2(-size.x - 10.0, 10.0), size);
    painter.rect_filled(card, 5.0, Color32::from_black_alpha(200));
    let (left, right) = (card.left() + 10.0, card.left() + 26.0);
    let y_of = |value| card.bottom() - 14.0 - SPACING * height_of(scale, value);
    let mut bar = Mesh::default();
    for (n, &(value, color)) in (0..).zip(scale) {
        for x in [left, right] {
            bar.colored_vertex(pos2(x, y_of(value)), theme::color(color));
        }
        if n > 0 {
            bar.add_triangle(2 * n - 2, 2 * n - 1, 2 * n);
            bar.add_triangle(2 * n - 1, 2 * n, 2 * n + 1);
        }
        let (at, text) = (pos2(card.right() - 8.0, y_of(value)), format!("{value} {unit}"));
        painter.text(
            at,
            Align2::RIGHT_CENTER,
            text,
            FontId::proportional(12.0),
            Color32::LIGHT_GRAY,
        );
    }
    painter.add(bar);
    if let Some(value) = pointed.and(at_cursor) {
        painter.hline(left - 4.0..=right + 4.0, y_of(value), (2.0, Color32::WHITE));
    }
}
