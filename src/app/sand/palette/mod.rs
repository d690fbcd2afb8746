//! Choosing a material, reading about it, and counting them.
//!
//! From the top: a search, a choice of page, that page's materials, and in the room that is left the
//! chosen one's card. Where each lies depends on the room alone.

mod card;
mod catalog;
mod counts;
mod favourites;
mod pages;
mod swatch;
#[cfg(test)]
mod tests;

use card::Card;
use catalog::Catalog;
use egui::{RichText, ScrollArea, Ui, Vec2, vec2};
pub use favourites::Favourites;
use pages::Page;

use super::tools::Toolbox;
use crate::Materials;
use crate::app::actions::QUICK_MATERIALS;
use crate::app::editor::{Readout, Report};
use crate::app::input::Device;
use crate::app::layout::{self, GAP};
use crate::app::theme::{self, IconButton, icons};
use crate::materials::Id;

const NARROWEST_SWATCH: f32 = 76.0;
/// With a mouse, the list has this many rows before the card gets any room.
const ROWS_IN_SIGHT: f32 = 7.0;
const LEAST_CARD_HEIGHT: f32 = 40.0;
const TOOLTIP_WIDTH: f32 = 300.0;

/// What takes the place of the pages.
#[derive(Clone, Copy, PartialEq)]
enum Inset {
    Card,
    Counts,
}

pub struct Palette {
    search: String,
    wants_focus: bool,
    inset: Option<Inset>,
    page: Page,
    catalog: Catalog,
    favourites: Favourites,
    /// The last material to be chosen that is no favourite. The strip shows it too.
    guest: Option<String>,
}

impl Palette {
    pub fn new(materials: &Materials, favourites: Favourites) -> Self {
        Self {
            search: String::new(),
            wants_focus: false,
            inset: None,
            page: Page::Favourites,
            catalog: Catalog::new(materials),
            favourites,
            guest: None,
        }
    }

    /// Comes first in each frame.
    pub fn follow(&mut self, materials: &Materials) {
        if !self.catalog.is_of(materials) {
            self.catalog = Catalog::new(materials);
        }
    }

    pub fn shows_counts(&self) -> bool {
        self.inset == Some(Inset::Counts)
    }

    pub fn focus_search(&mut self) {
        (self.wants_focus, self.inset) = (true, None);
        self.search.clear();
    }

    /// The materials of the strip, and whether the first has just joined them.
    pub fn at_hand(&mut self, chosen: &str) -> (Vec<Id>, bool) {
        let is_new = !self.favourites.has(chosen)
            && self.guest.replace(chosen.into()).is_none_or(|guest| guest != chosen);
        self.guest.take_if(|guest| self.favourites.has(guest));
        let materials = self.catalog.materials();
        let guest = self.guest.as_ref().and_then(|name| materials.find(name, ""));
        (guest.into_iter().chain(self.favourites.in_table(materials)).collect(), is_new)
    }

    /// Says whether a material has been chosen.
    pub fn show(&mut self, ui: &mut Ui, report: &Report, toolbox: &mut Toolbox) -> bool {
        ui.scope(|ui| self.contents(ui, &report.readout, toolbox)).inner
    }

    fn contents(&mut self, ui: &mut Ui, readout: &Readout, toolbox: &mut Toolbox) -> bool {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        let (mut has_chosen, materials) = (false, self.catalog.materials().clone());
        if self.search_row(ui)
            && let Some(&best) = self.catalog.search(&self.search).first()
        {
            toolbox.choose_material(&materials.get(best).name);
            has_chosen = true;
        }
        let card = materials.find(&toolbox.hand.material, "").map(|id| self.catalog.card(id));
        match self.inset {
            Some(Inset::Counts) => {
                scrolled(ui, "counts", |ui| counts::show(ui, &materials, readout))
            }
            Some(Inset::Card) => card.iter().for_each(|card| scrolled_card(ui, card)),
            None => {
                self.page_row(ui, toolbox);
                has_chosen |= self.list(ui, toolbox);
                if let Some(card) = card.filter(|_| ui.available_height() >= LEAST_CARD_HEIGHT) {
                    ui.separator();
                    scrolled_card(ui, &card);
                }
            }
        }
        if has_chosen && self.is_searching() {
            self.search.clear();
            self.turn_to(&toolbox.hand.material);
        }
        has_chosen
    }

    fn turn_to(&mut self, name: &str) {
        self.page = match self.catalog.section_of(name) {
            Some(section) if !self.favourites.has(name) => Page::Section(section.heading.clone()),
            _ => Page::Favourites,
        };
    }

    /// Says whether Enter has been pressed in the search.
    fn search_row(&mut self, ui: &mut Ui) -> bool {
        let side = button_side(ui);
        let row = ui.horizontal(|ui| {
            let size = vec2(ui.available_width() - 2.0 * (side + GAP), side);
            let field = egui::TextEdit::singleline(&mut self.search).hint_text("Search materials");
            let field = ui.add_sized(size, field.align(egui::Align2::LEFT_CENTER));
            for (inset, icon, name) in [
                (Inset::Card, icons::Info, "All about the chosen material"),
                (Inset::Counts, icons::Hash, "Count the cells of each material"),
            ] {
                let is_on = self.inset == Some(inset);
                let button = IconButton::new(icon, name, Vec2::splat(side)).raised().on(is_on);
                if ui.add(button).on_hover_text(name).clicked() {
                    self.inset = (!is_on).then_some(inset);
                }
            }
            field.accessible_name("Search materials")
        });
        let field = row.inner;
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if field.changed() {
            self.inset = None;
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

    /// The choice of page, and the star that makes the chosen material a favourite.
    fn page_row(&mut self, ui: &mut Ui, toolbox: &mut Toolbox) {
        let (side, chosen) = (button_side(ui), toolbox.hand.material.clone());
        ui.horizontal(|ui| {
            let size = vec2(ui.available_width() - side - GAP, side);
            let open = (!self.is_searching()).then_some(&self.page);
            if let Some(page) = pages::chooser(ui, size, &self.catalog, open) {
                self.page = page;
                self.search.clear();
            }
            let is_favourite = self.favourites.has(&chosen);
            let name = favourite_command(is_favourite);
            let icon = if is_favourite { icons::StarOff } else { icons::Star };
            let star = ui.add(IconButton::new(icon, name, Vec2::splat(side)).raised());
            if star.on_hover_text(format!("{name}: {}", super::titles::spoken(&chosen))).clicked() {
                self.toggle_favourite(&chosen, toolbox);
            }
        });
    }

    fn toggle_favourite(&mut self, name: &str, toolbox: &mut Toolbox) {
        self.favourites.toggle(name);
        // As a job, so that quick changes are stored in order.
        let favourites = self.favourites.clone();
        toolbox.hand.run(async move |_| favourites.store().await);
    }

    /// The open page, or what the search has found. Only the rows in sight are laid out.
    fn list(&mut self, ui: &mut Ui, toolbox: &mut Toolbox) -> bool {
        let room = ui.available_size();
        let columns = ((room.x + GAP) / (NARROWEST_SWATCH + GAP)).max(3.0) as usize;
        let (row_height, height) = if layout::is_compact(ui.ctx()) {
            (theme::FINGER, room.y)
        } else {
            let row_height = (0.55 * room.y / ROWS_IN_SIGHT).clamp(31.0, 50.0).floor();
            (row_height, room.y.min(ROWS_IN_SIGHT * (row_height + GAP)))
        };
        let section = self.page.section(&self.catalog).map(|it| it.members.clone());
        let (ids, if_none) = match section {
            _ if self.is_searching() => {
                (self.catalog.search(&self.search).to_vec(), "No material matches.")
            }
            Some(members) => (members, ""),
            None => (
                self.favourites.in_table(self.catalog.materials()),
                "The star makes the chosen material a favourite.",
            ),
        };
        let mut has_chosen = false;
        let area = ScrollArea::vertical().id_salt((&self.page, &self.search)).auto_shrink(false);
        let area = area.min_scrolled_height(0.0).max_height(height);
        area.show_rows(ui, row_height, ids.len().div_ceil(columns), |ui, rows| {
            let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
            for row in ids.chunks(columns).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    for &id in row {
                        has_chosen |= self.offer(ui, id, vec2(width, row_height), toolbox);
                    }
                });
            }
            if ids.is_empty() {
                ui.weak(if_none);
            }
        });
        has_chosen
    }

    /// Shows a material's swatch, and says whether that has chosen it. Pointing at it shows its card,
    /// and a right click or a long press offers to make it a favourite.
    pub fn offer(&mut self, ui: &mut Ui, id: Id, size: Vec2, toolbox: &mut Toolbox) -> bool {
        let materials = self.catalog.materials().clone();
        let (material, has_keys) = (materials.get(id), Device::in_use(ui.ctx()) != Device::Finger);
        let place = QUICK_MATERIALS.iter().position(|&name| name == material.name);
        let key = place.filter(|_| has_keys).map(|place| place + 1);
        let is_chosen = material.name == toolbox.hand.material;
        // Its id stays with it as the list scrolls, and so does the focus.
        let own = egui::UiBuilder::new().scope_id(ui.layer_id().id.with(("swatch", id)));
        let button =
            ui.scope_builder(own, |ui| swatch::swatch(ui, material, size, is_chosen, key)).inner;
        button.context_menu(|ui| {
            if ui.button(favourite_command(self.favourites.has(&material.name))).clicked() {
                self.toggle_favourite(&material.name, toolbox);
            }
        });
        if has_keys {
            // Beside the panel, it covers no other swatch.
            let row = egui::Rect::from_x_y_ranges(ui.clip_rect().x_range(), button.rect.y_range());
            let mut tooltip = egui::Tooltip::for_enabled(&button).width(TOOLTIP_WIDTH).gap(12.0);
            tooltip.popup = tooltip.popup.anchor(row).align(egui::RectAlign::RIGHT);
            tooltip.show(|ui| show_card(ui, &self.catalog.card(id)));
        }
        if button.clicked() {
            toolbox.choose_material(&material.name);
        }
        button.clicked()
    }
}

fn favourite_command(is_favourite: bool) -> &'static str {
    if is_favourite { "Remove from favourites" } else { "Add to favourites" }
}

fn button_side(ui: &Ui) -> f32 {
    if layout::is_compact(ui.ctx()) { theme::FINGER } else { 26.0 }
}

fn scrolled(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().interact_size.y = 18.0;
    ScrollArea::vertical()
        .id_salt(id)
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, contents);
}

fn scrolled_card(ui: &mut Ui, card: &Card) {
    scrolled(ui, &card.title, |ui| show_card(ui, card));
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
