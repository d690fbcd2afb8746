//! The palette's buttons: for sections, for materials and for recents.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Galley, Rect, Response, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::catalog::Section;
use crate::app::actions::QUICK_MATERIALS;
use crate::app::sand::titles::title;
use crate::app::theme;
use crate::materials::Material;

pub const GAP: f32 = 2.0;
const SECTION_FONT: FontId = FontId::proportional(11.5);
const SECTION_PADDING: f32 = 7.0;
const WIDEST_SECTION: f32 = 110.0;
const MORE_WIDTH: f32 = 64.0;

/// In the first of `sizes` at which it fits, or else cut short.
fn fitted(ui: &Ui, text: &str, sizes: &[f32], width: f32) -> Arc<Galley> {
    let at = |&size: &f32| {
        let mut job = LayoutJob::simple_singleline(
            text.into(),
            FontId::proportional(size),
            Color32::PLACEHOLDER,
        );
        job.wrap = TextWrapping::truncate_at_width(width);
        ui.painter().layout_job(job)
    };
    sizes.iter().map(at).find(|it| !it.elided).unwrap_or_else(|| at(&sizes[sizes.len() - 1]))
}

fn button(ui: &mut Ui, size: Vec2, name: &str, is_on: bool) -> Response {
    let (_, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_on, name));
    response
}

/// Fills rows from the left, as words fill lines.
pub fn wrap(widths: &[f32], room: f32) -> Vec<Range<usize>> {
    let (mut rows, mut used) = (Vec::<Range<usize>>::new(), 0.0);
    for (index, width) in widths.iter().enumerate() {
        match rows.last_mut() {
            Some(row) if used + GAP + width <= room => {
                (row.end, used) = (index + 1, used + GAP + width)
            }
            _ => {
                rows.push(index..index + 1);
                used = *width;
            }
        }
    }
    rows
}

/// Which sections stand out.
#[derive(Clone, Copy)]
pub struct Marks {
    pub open: Option<usize>,
    pub has_chosen: Option<usize>,
}

/// Shows a chip for each section, and gives the one that is clicked. Those that `most_rows` cannot
/// hold are in a menu.
pub fn sections(
    ui: &mut Ui,
    sections: &[Section],
    marks: Marks,
    height: f32,
    most_rows: usize,
) -> Option<usize> {
    let (room, mut clicked) = (ui.available_width(), None);
    let width = |it: &Section| {
        fitted(ui, &it.heading, &[SECTION_FONT.size], WIDEST_SECTION).size().x.ceil()
            + SECTION_PADDING
    };
    // No chip is so narrow that more than these could fit.
    let candidates = sections.iter().take(most_rows * (room / SECTION_PADDING) as usize);
    let mut widths: Vec<_> = candidates.map(width).collect();
    let mut shown = sections.len();
    while wrap(&widths, room).len() > most_rows {
        shown = shown.min(wrap(&widths, room)[most_rows].start + 1) - 1;
        widths.truncate(shown);
        widths.push(MORE_WIDTH);
    }
    for row in wrap(&widths, room) {
        let spare = room + GAP - widths[row.clone()].iter().map(|it| it + GAP).sum::<f32>();
        let extra = (spare / row.len() as f32).min(24.0);
        ui.horizontal(|ui| {
            for index in row {
                let size = vec2(widths[index] + extra, height);
                if index < shown {
                    let marks = [marks.open, marks.has_chosen].map(|it| it == Some(index));
                    clicked = clicked.or(section(ui, &sections[index].heading, size, marks)
                        .clicked()
                        .then_some(index));
                    continue;
                }
                let text = format!("{} more…", sections.len() - shown);
                let more = section(
                    ui,
                    &text,
                    size,
                    [marks.open, marks.has_chosen].map(|it| it >= Some(shown)),
                );
                let menu = egui::Popup::menu(&more).show(|ui| section_menu(ui, &sections[shown..]));
                clicked = clicked.or(menu.and_then(|it| Some(shown + it.inner?)));
            }
        });
    }
    clicked
}

fn section(ui: &mut Ui, heading: &str, size: Vec2, [is_open, has_chosen]: [bool; 2]) -> Response {
    let response = button(ui, size, heading, is_open);
    let look = ui.style().interact_selectable(&response, is_open);
    ui.painter().rect_filled(response.rect, 3.0, look.weak_bg_fill);
    let text = fitted(ui, heading, &[SECTION_FONT.size], WIDEST_SECTION);
    let ink = if has_chosen && !is_open { theme::ACCENT } else { look.text_color() };
    ui.painter().galley(response.rect.center() - text.size() / 2.0, text, ink);
    response
}

fn section_menu(ui: &mut Ui, sections: &[Section]) -> Option<usize> {
    ui.set_width(180.0);
    let height = ui.spacing().interact_size.y;
    let list = egui::ScrollArea::vertical().max_height(300.0).show_rows(
        ui,
        height,
        sections.len(),
        |ui, rows| {
            rows.filter(|&it| ui.add(egui::Button::new(&sections[it].heading).truncate()).clicked())
                .min()
        },
    );
    list.inner
}

pub fn material(ui: &mut Ui, material: &Material, size: Vec2, is_chosen: bool) -> Response {
    let title = title(material);
    let response = button(ui, size, &title, is_chosen);
    let (rect, painter) = (response.rect, ui.painter());
    let look = ui.style().interact_selectable(&response, is_chosen);
    if is_chosen || response.hovered() {
        painter.rect_filled(rect, 3.0, look.weak_bg_fill);
    }
    for (shade, corner) in [(0, (2.0, -7.0)), (2, (9.0, -7.0)), (3, (2.0, 0.0)), (1, (9.0, 0.0))] {
        let square = Rect::from_min_size(rect.left_center() + corner.into(), vec2(7.0, 7.0));
        painter.rect_filled(square, 0.0, theme::color(material.look.shade(shade)));
    }
    let mut room = size.x - 20.0;
    if let Some(key) = QUICK_MATERIALS.iter().position(|&name| name == material.name) {
        let (at, ink) = (rect.right_center() - vec2(2.0, 0.0), ui.visuals().weak_text_color());
        room -= painter
            .text(at, Align2::RIGHT_CENTER, key + 1, FontId::proportional(11.0), ink)
            .width()
            + 2.0;
    }
    let name = fitted(ui, &title, &[12.5, 11.5, 10.5], room);
    painter.galley(rect.left_center() + vec2(19.0, -name.size().y / 2.0), name, look.text_color());
    response
}

/// A tile of the material's colour.
pub fn recent(ui: &mut Ui, material: &Material, size: Vec2, is_chosen: bool) -> Response {
    let title = title(material);
    let response = button(ui, size, &title, is_chosen);
    let (rect, color) = (response.rect, theme::color(material.look.shade(2)));
    let edge = (if is_chosen || response.hovered() { 1.5 } else { 0.0 }, Color32::WHITE);
    ui.painter().rect(rect, 3.0, color, edge, egui::StrokeKind::Inside);
    let name = fitted(ui, &title, &[11.0, 10.0], size.x - 3.0);
    let ink = if color.intensity() > 0.5 { Color32::BLACK } else { Color32::WHITE };
    ui.painter().galley(rect.center() - name.size() / 2.0, name, ink);
    response
}
