//! A material's button: a patch of the material, with its name on it.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align2, Color32, FontId, Galley, Rect, Response, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::app::sand::titles::title;
use crate::app::theme;
use crate::materials::Material;

/// The side of a grain, in points.
const GRAIN: f32 = 3.0;

/// Black or white, whichever stands out more.
fn ink_on(color: Color32) -> Color32 {
    let [red, green, blue, _] = egui::Rgba::from(color).to_array();
    let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    if luminance > 0.21 { Color32::BLACK } else { Color32::WHITE }
}

/// A liquid has a bright surface. Anything else has its shades in grains: along the bottom or, for
/// a gas, along the top.
fn decorate(painter: &egui::Painter, rect: Rect, material: &Material, base: Color32) {
    let inner = rect.shrink2(vec2(GRAIN, 0.0));
    if material.is_liquid() {
        let surface = base.lerp_to_gamma(Color32::WHITE, 0.4);
        painter.hline(inner.x_range().shrink(2.0), rect.top() + 4.0, (2.0, surface));
        return;
    }
    for column in 0..(inner.width() / GRAIN) as u32 {
        let draws = xxhash_rust::xxh3::xxh3_64_with_seed(material.name.as_bytes(), column.into());
        for row in 0..1 + draws % 2 {
            let y = match material.is_solid() {
                true => rect.bottom() - GRAIN * (row + 1) as f32,
                false => rect.top() + GRAIN * row as f32,
            };
            let corner = egui::pos2(inner.left() + GRAIN * column as f32, y);
            let shade = material.look.shade((draws >> (8 + 2 * row) & 3) as _);
            painter.rect_filled(
                Rect::from_min_size(corner, Vec2::splat(GRAIN)),
                0.0,
                theme::color(shade),
            );
        }
    }
}

/// The name in the largest letters that break no word, if any do.
fn fitted(painter: &egui::Painter, title: &str, ink: Color32, width: f32) -> Arc<Galley> {
    let laid_out = |(points, rows)| {
        let mut job = LayoutJob::simple(title.into(), FontId::proportional(points), ink, width);
        (job.halign, job.wrap.max_rows) = (egui::Align::Center, rows);
        painter.layout_job(job)
    };
    let words = title.split(' ').count();
    let mut choices = [(13.5, 1), (12.0, 1), (10.5, 2), (9.5, 2)].into_iter().map(laid_out);
    choices.find(|it| !it.elided && it.rows.len() <= words).unwrap_or_else(|| laid_out((9.5, 2)))
}

/// `key` is the digit that picks it.
pub fn swatch(
    ui: &mut Ui,
    material: &Material,
    size: Vec2,
    is_chosen: bool,
    key: Option<usize>,
) -> Response {
    let (title, base) = (title(material), theme::color(material.look.shade(2)));
    let (outer, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_chosen, &title));
    if response.gained_focus() {
        // Only rows in sight can get the focus, so the next must come into sight too.
        ui.scroll_to_rect(outer.expand2(size), None);
    }
    let (painter, ink) = (ui.painter(), ink_on(base));
    let rect = if is_chosen { outer.shrink(3.5) } else { outer };
    painter.rect_filled(rect, if is_chosen { 2.0 } else { 5.0 }, base);
    decorate(painter, rect, material, base);
    let edge = match (is_chosen, response.hovered()) {
        (true, _) => (2.0, Color32::WHITE),
        (false, true) => (1.5, theme::ACCENT),
        (false, false) => (1.0, Color32::from_white_alpha(18)),
    };
    painter.rect_stroke(outer, 5.0, edge, egui::StrokeKind::Inside);

    let name = fitted(painter, &title, ink, size.x - 10.0);
    let at = rect.center() - vec2(0.0, name.size().y / 2.0);
    // The font is too thin for a coloured ground, unless it is drawn twice.
    painter.galley(at, name.clone(), ink);
    painter.galley(at, name, ink);
    if let Some(key) = key {
        let (at, font) = (outer.right_top() + vec2(-5.0, 4.0), FontId::proportional(9.0));
        painter.text(at, Align2::RIGHT_TOP, key, font, ink.gamma_multiply(0.8));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_shrinks_or_breaks_between_its_words() {
        let mut output = egui::Context::default().run_ui(Default::default(), |ui| {
            let rows = ["gunpowder", "liquid nitrogen"].map(|title| {
                let name = fitted(ui.painter(), title, Color32::WHITE, 52.0);
                name.rows.iter().map(|row| row.text()).collect::<Vec<_>>().join("|")
            });
            assert_eq!(rows, ["gunpowder", "liquid |nitrogen"]);
        });
        output.textures_delta.clear();
    }
}
