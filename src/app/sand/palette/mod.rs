//! Choosing a material, reading about it, and counting them.
//!
//! From the top: a search, the recents, a chip for each section, the materials of one, and in the
//! room that is left the chosen one's card. Where each lies depends on the table and the room
//! alone.

mod card;
mod catalog;
mod chips;
#[cfg(test)]
mod tests;

use card::Card;
use catalog::{Catalog, RECENTS, Recents};
use chips::GAP;
use egui::{Response, RichText, ScrollArea, Ui, vec2};

use super::titles::title;
use super::tools::Toolbox;
use crate::Materials;
use crate::app::editor::{Readout, Report};
use crate::app::{layout, theme};
use crate::materials::Id;

const NARROWEST_CHIP: f32 = 110.0;
/// The list has room for the largest section, up to this many, before the card gets any.
const MOST_IN_SIGHT: usize = 20;
/// Sections get the first of these in any case, and up to the second if that leaves room for a
/// list.
const SECTION_ROWS: [usize; 2] = [5, 8];
const DESCRIPTION_HEIGHT: f32 = 38.0;
const LEAST_CARD_HEIGHT: f32 = 90.0;
const TOOLTIP_WIDTH: f32 = 300.0;

#[derive(Default)]
pub struct Palette {
    search: String,
    wants_focus: bool,
    pub shows_counts: bool,
    /// In place of the sections and the list.
    shows_card: bool,
    catalog: Option<Catalog>,
    /// The heading of the open section, so that it stays open when the table changes.
    section: String,
    recents: Recents,
}

impl Palette {
    pub fn focus_search(&mut self) {
        (self.wants_focus, self.shows_counts, self.shows_card) = (true, false, false);
        self.search.clear();
    }

    /// Says whether a material has been chosen.
    pub fn show(&mut self, ui: &mut Ui, report: &Report, toolbox: &mut Toolbox) -> bool {
        let materials = report.view.materials();
        let picked = self.pick(ui, materials, &report.readout, &toolbox.hand.material);
        picked.inspect(|&id| toolbox.choose_material(&materials.get(id).name)).is_some()
    }

    fn pick(
        &mut self,
        ui: &mut Ui,
        materials: &Materials,
        readout: &Readout,
        chosen: &str,
    ) -> Option<Id> {
        let known = self.catalog.take().filter(|it| it.is_of(materials));
        let mut catalog = known.unwrap_or_else(|| Catalog::new(materials));
        self.recents.note(chosen);
        let takes_first = self.search_row(ui);
        let mut picked =
            takes_first.then(|| catalog.search(&self.search).first().copied()).flatten();
        ui.scope(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) =
                (vec2(GAP, GAP), 0.0);
            picked = picked.or(self.recents_row(ui, &mut catalog, chosen));
            ui.add_space(GAP);
            let card = materials.find(chosen, "").map(|id| catalog.card(id));
            if self.shows_counts {
                ui.spacing_mut().interact_size.y = 18.0;
                scrolled(ui, "counts", |ui| counts(ui, materials, readout));
            } else if self.shows_card {
                card.inspect(|card| scrolled(ui, &card.title, |ui| show_card(ui, card)));
            } else {
                let room = ui.available_height();
                self.section_rows(ui, &catalog, chosen, room);
                picked = picked.or(self.list(ui, &mut catalog, chosen));
                card.inspect(|card| footer(ui, card));
            }
        });
        if let Some(id) = picked.filter(|_| !self.search.is_empty()) {
            self.search.clear();
            if let Some(section) = catalog.section_of(&materials.get(id).name) {
                self.section = catalog.sections[section].heading.clone();
            }
        }
        self.catalog = Some(catalog);
        picked
    }

    /// Says whether Enter has been pressed in the search.
    fn search_row(&mut self, ui: &mut Ui) -> bool {
        let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
        let row = ui.allocate_ui_with_layout(
            size,
            egui::Layout::right_to_left(egui::Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                let counts = ui.toggle_value(&mut self.shows_counts, "Counts");
                self.shows_card &=
                    !counts.on_hover_text("How many cells each material fills").clicked();
                let card = ui.toggle_value(&mut self.shows_card, "Card");
                self.shows_counts &= !card.on_hover_text("All about the chosen material").clicked();
                let field =
                    egui::TextEdit::singleline(&mut self.search).hint_text("Search materials");
                ui.add(field.desired_width(f32::INFINITY))
            },
        );
        let field = row.inner;
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if field.changed() {
            (self.shows_counts, self.shows_card) = (false, false);
        }
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.search.clear();
        }
        field.lost_focus()
            && self.is_searching()
            && ui.input(|input| input.key_pressed(egui::Key::Enter))
    }

    fn is_searching(&self) -> bool {
        !self.search.trim().is_empty()
    }

    fn recents_row(&self, ui: &mut Ui, catalog: &mut Catalog, chosen: &str) -> Option<Id> {
        let size = vec2((ui.available_width() + GAP) / RECENTS as f32 - GAP, small_height(ui));
        let (materials, mut picked) = (catalog.materials().clone(), None);
        ui.horizontal(|ui| {
            let known: Vec<_> =
                self.recents.names().filter_map(|name| materials.find(name, "")).collect();
            for &id in &known {
                let material = materials.get(id);
                let tile = chips::recent(ui, material, size, material.name == chosen);
                picked = picked.or(offer(&tile, id, catalog, ui.max_rect()));
            }
            for _ in known.len()..RECENTS {
                let (rect, vacant) = ui.allocate_exact_size(size, egui::Sense::hover());
                ui.painter().rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
                vacant.on_hover_text("The materials that you have used last");
            }
        });
        picked
    }

    fn open_section(&self, catalog: &Catalog) -> Option<usize> {
        catalog.sections.iter().position(|it| it.heading == self.section)
    }

    fn section_rows(&mut self, ui: &mut Ui, catalog: &Catalog, chosen: &str, room: f32) {
        let (has_chosen, height) = (catalog.section_of(chosen), small_height(ui));
        let open = self.open_section(catalog).or(has_chosen).unwrap_or(0);
        let marks = chips::Marks { open: (!self.is_searching()).then_some(open), has_chosen };
        let rows = ((room / 2.0 / (height + GAP)) as usize).clamp(SECTION_ROWS[0], SECTION_ROWS[1]);
        let clicked = chips::sections(ui, &catalog.sections, marks, height, rows);
        if clicked.is_some() {
            self.search.clear();
        }
        if let Some(section) = catalog.sections.get(clicked.unwrap_or(open)) {
            self.section.clone_from(&section.heading);
        }
        ui.add_space(GAP);
    }

    /// The open section, or what the search has found. Only the rows in sight are laid out.
    fn list(&self, ui: &mut Ui, catalog: &mut Catalog, chosen: &str) -> Option<Id> {
        let (panel, materials) = (ui.available_rect_before_wrap(), catalog.materials().clone());
        let columns = (panel.width() / NARROWEST_CHIP).max(2.0) as usize;
        let row_height = if layout::is_compact(ui.ctx()) { theme::FINGER - GAP } else { 18.0 };
        let largest = catalog.sections.iter().map(|it| it.members.len()).max().unwrap_or(0);
        let wanted = largest.clamp(1, MOST_IN_SIGHT).div_ceil(columns) as f32 * (row_height + GAP);
        let height =
            if wanted + DESCRIPTION_HEIGHT <= panel.height() { wanted } else { panel.height() };
        let ids = match self.open_section(catalog) {
            _ if self.is_searching() => catalog.search(&self.search).to_vec(),
            open => open.map(|it| catalog.sections[it].members.clone()).unwrap_or_default(),
        };
        let mut picked = None;
        let area = ScrollArea::vertical().id_salt((&self.section, &self.search)).auto_shrink(false);
        let area = area.min_scrolled_height(0.0).max_height(height);
        area.show_rows(ui, row_height, ids.len().div_ceil(columns), |ui, rows| {
            let size =
                vec2(((ui.available_width() + GAP) / columns as f32 - GAP).floor(), row_height);
            for row in ids.chunks(columns).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    for &id in row {
                        let material = materials.get(id);
                        let chip = chips::material(ui, material, size, material.name == chosen);
                        picked = picked.or(offer(&chip, id, catalog, panel));
                    }
                });
            }
            if ids.is_empty() {
                ui.weak("No material matches.");
            }
        });
        picked
    }
}

fn small_height(ui: &Ui) -> f32 {
    if layout::is_compact(ui.ctx()) { 28.0 } else { 17.0 }
}

fn scrolled(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .id_salt(id)
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, contents);
}

/// Gives `id` if its button is clicked. Pointing at that shows its card, beside the `panel` so that
/// it covers no other.
fn offer(button: &Response, id: Id, catalog: &mut Catalog, panel: egui::Rect) -> Option<Id> {
    let mut tooltip = egui::Tooltip::for_enabled(button).width(TOOLTIP_WIDTH).gap(12.0);
    let row = egui::Rect::from_x_y_ranges(panel.x_range(), button.rect.y_range());
    tooltip.popup = tooltip.popup.anchor(row).align(egui::RectAlign::RIGHT);
    tooltip.show(|ui| show_card(ui, &catalog.card(id)));
    button.clicked().then_some(id)
}

/// As much of a card as there is room for.
fn footer(ui: &mut Ui, card: &Card) {
    let room = ui.available_height();
    if room >= LEAST_CARD_HEIGHT {
        ui.separator();
        scrolled(ui, &card.title, |ui| show_card(ui, card));
    } else if room >= DESCRIPTION_HEIGHT - 2.0 * GAP {
        two_rows(ui, format!("{}: {}", card.title, card.description).trim_end_matches(": "));
    }
}

fn show_card(ui: &mut Ui, card: &Card) {
    ui.spacing_mut().item_spacing.y = GAP;
    let title = |ui: &mut Ui| ui.label(RichText::new(&card.title).strong().size(14.0));
    egui::Sides::new()
        .shrink_left()
        .truncate()
        .show(ui, title, |ui| ui.weak(format!("density {}", card.density)));
    if !card.description.is_empty() {
        ui.label(&card.description);
    }
    for (heading, sentences) in &card.topics {
        ui.add_space(GAP);
        ui.label(RichText::new(*heading).color(theme::ACCENT).size(11.5));
        sentences.iter().for_each(|it| _ = ui.label(RichText::new(format!("{it}.")).size(12.0)));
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

fn counts(ui: &mut Ui, materials: &Materials, readout: &Readout) {
    let list = |ui: &mut Ui, counts: &[(String, u64)]| {
        for (name, count) in counts {
            let material = materials.find(name, "").map(|id| materials.get(id));
            let color = material.map_or(theme::ACCENT, |it| theme::color(it.look.shade(2)));
            let label = |ui: &mut Ui| {
                theme::swatch(ui, color);
                ui.label(material.map_or_else(|| name.into(), title));
            };
            egui::Sides::new().show(ui, label, |ui| ui.strong(theme::count(*count)));
        }
    };
    list(ui, &readout.counts);
    if !readout.in_flight.is_empty() {
        theme::heading(ui, "In flight");
        list(ui, &readout.in_flight);
    } else if readout.counts.is_empty() {
        ui.weak("The world is empty.");
    }
}
