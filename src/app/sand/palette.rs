//! Choosing a material, and counting them.

use egui::{Sense, Ui, vec2};

use crate::app::actions::QUICK_MATERIALS;
use crate::app::editor::{Report, Toolbox};
use crate::app::{layout, theme};
use crate::materials::Material;
use crate::names::folded;

const NARROWEST_CHIP: f32 = 110.0;

#[derive(Default)]
pub struct Palette {
    search: String,
    wants_focus: bool,
    pub shows_counts: bool,
}

/// A material's name as it is said.
pub fn spoken(name: &str) -> String {
    name.replace('_', " ")
}

impl Palette {
    pub fn focus_search(&mut self) {
        (self.wants_focus, self.shows_counts) = (true, false);
        self.search.clear();
    }

    /// Says whether a material has been chosen.
    pub fn show(&mut self, ui: &mut Ui, report: &Report, toolbox: &mut Toolbox) -> bool {
        let materials = report.view.materials();
        let mut takes_first = false;
        ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut self.search)
                .hint_text("Search materials")
                .desired_width(152.0);
            let field = ui.add(field);
            if std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                self.search.clear();
            }
            takes_first =
                field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            ui.toggle_value(&mut self.shows_counts, "Counts")
                .on_hover_text("How many cells each material fills");
        });
        let search = folded(&self.search);
        let is_found = |it: &&Material| {
            let texts = [&it.name, &it.description];
            !it.is_hidden && texts.iter().any(|text| folded(text).contains(&search))
        };
        if takes_first {
            let found = materials.listed().map(|(_, it)| it).filter(is_found);
            let best = found
                .min_by_key(|it| (folded(&it.name) != search, !folded(&it.name).contains(&search)));
            best.inspect(|material| toolbox.choose_material(&material.name));
            self.search.clear();
        }
        if let Ok(chosen) = materials.id(&toolbox.material).map(|id| materials.get(id)) {
            let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 5));
            egui::Panel::bottom("chosen").frame(frame).exact_size(42.0).resizable(false).show(
                ui,
                |ui| {
                    let text = format!("{}: {}", spoken(&chosen.name), chosen.description);
                    two_rows(ui, text.trim_end_matches(": "));
                },
            );
        }
        let mut has_chosen = takes_first;
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if self.shows_counts {
                return counts(ui, report);
            }
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            let columns = (ui.available_width() / NARROWEST_CHIP).floor().max(2.0);
            let (width, mut found_any) = ((ui.available_width() / columns - 1.5).floor(), false);
            for (section, members) in materials.sections() {
                let found: Vec<_> =
                    members.iter().map(|&id| materials.get(id)).filter(is_found).collect();
                if !found.is_empty() {
                    theme::heading(ui, section);
                    found_any = true;
                }
                for row in found.chunks(columns as usize) {
                    ui.horizontal(|ui| {
                        row.iter()
                            .for_each(|material| has_chosen |= chip(ui, material, width, toolbox))
                    });
                }
            }
            if !found_any {
                ui.weak("No material matches.");
            }
        });
        has_chosen
    }
}

/// What does not fit ends in an ellipsis, and shows when pointed at.
fn two_rows(ui: &mut Ui, text: &str) -> egui::Response {
    let (font, color) = (egui::TextStyle::Body.resolve(ui.style()), ui.visuals().text_color());
    let mut job = egui::text::LayoutJob::simple(text.into(), font, color, ui.available_width());
    job.wrap.max_rows = 2;
    let galley = ui.painter().layout_job(job);
    ui.label(galley)
}

fn chip(ui: &mut Ui, material: &Material, width: f32, toolbox: &mut Toolbox) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, layout::row_height(ui.ctx()) - 1.0), Sense::click());
    let (is_chosen, painter) = (toolbox.material == material.name, ui.painter_at(rect));
    let look = ui.style().interact_selectable(&response, is_chosen);
    if is_chosen || response.hovered() {
        painter.rect_filled(rect, 3.0, look.weak_bg_fill);
    }
    for (shade, corner) in [(0, (3.0, 3.0)), (2, (10.0, 3.0)), (3, (3.0, 10.0)), (1, (10.0, 10.0))]
    {
        let square = egui::Rect::from_min_size(
            rect.left_center() - vec2(0.0, 10.0) + corner.into(),
            vec2(7.0, 7.0),
        );
        painter.rect_filled(square, 0.0, theme::color(material.look.shade(shade)));
    }
    let font = egui::FontId::proportional(if material.name.len() > 13 { 11.0 } else { 12.5 });
    let (name_at, key_at) =
        (rect.left_center() + vec2(21.0, 0.0), rect.right_center() - vec2(5.0, 0.0));
    painter.text(
        name_at,
        egui::Align2::LEFT_CENTER,
        spoken(&material.name),
        font.clone(),
        look.text_color(),
    );
    if let Some(key) = QUICK_MATERIALS.iter().position(|&name| name == material.name) {
        painter.text(
            key_at,
            egui::Align2::RIGHT_CENTER,
            key + 1,
            font,
            ui.visuals().weak_text_color(),
        );
    }
    let hint = format!("{}\n{}", spoken(&material.name), material.description);
    let is_clicked = response.on_hover_text(hint.trim_end()).clicked();
    if is_clicked {
        toolbox.choose_material(&material.name);
    }
    is_clicked
}

fn counts(ui: &mut Ui, report: &Report) {
    let (materials, readout) = (report.view.materials(), &report.readout);
    let balls = (readout.balls > 0).then_some(("balls in flight", readout.balls as u64));
    for (name, count) in
        readout.counts.iter().map(|(name, count)| (name.as_str(), *count)).chain(balls)
    {
        let color = materials
            .id(name)
            .map_or(theme::ACCENT, |id| theme::color(materials.get(id).look.shade(2)));
        let label = |ui: &mut Ui| {
            theme::swatch(ui, color);
            ui.label(spoken(name));
        };
        egui::Sides::new().show(ui, label, |ui| ui.strong(theme::count(count)));
    }
    if readout.counts.is_empty() && balls.is_none() {
        ui.weak("The world is empty.");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_description_takes_two_rows() {
        let mut heights = [0.0; 2];
        let mut output = egui::Context::default().run_ui(Default::default(), |ui| {
            ui.set_max_width(200.0);
            heights = [1, 500].map(|words| two_rows(ui, &"word ".repeat(words)).rect.height());
        });
        output.textures_delta.clear();
        assert_eq!((heights[1] / heights[0]).round(), 2.0);
    }
}
