//! Temperatures, and the legend of their colours.

use egui::{Align2, Color32, FontId, Key, Mesh, Rect, pos2, vec2};

use super::view::View;
use crate::app::actions::{Command, key};
use crate::app::sand::sight::Sight;
use crate::app::theme;
use crate::heat_scale::{STOPS, share};
use crate::render::ViewMode;

/// The stops of the scale are spaced evenly, so many points apart.
const SPACING: f32 = 20.0;

pub const HEAT: &View = &View {
    hint: Some("Colours stand for temperatures"),
    overlay: show_legend,
    ..View::new(Command::new("Heat view", &[key(Key::V)]), ViewMode::Heat)
};

/// How many stops up the scale a temperature is.
fn height_of(celsius: f64) -> f32 {
    STOPS.windows(2).map(|pair| share(pair, celsius)).sum::<f64>() as f32
}

/// A line across the scale marks the temperature under the cursor.
fn show_legend(Sight { painter, viewport, report, pointed }: &Sight) {
    let size = vec2(92.0, SPACING * (STOPS.len() - 1) as f32 + 28.0);
    let card = Rect::from_min_size(viewport.rect.right_top() + vec2(-size.x - 10.0, 10.0), size);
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
    if let Some(celsius) = pointed.and(report.readout.celsius) {
        painter.hline(left - 4.0..=right + 4.0, y_of(celsius), (2.0, Color32::WHITE));
    }
}
