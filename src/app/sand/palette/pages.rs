//! The palette's pages: the favourites, and one for each section.

use egui::{Align2, FontId, Rect, Ui, Vec2, WidgetInfo, vec2};

use super::catalog::{Catalog, Section};
use crate::app::layout::GAP;
use crate::app::theme::{self, Caption, IconButton, icons};

/// How many of a section's materials show their colours beside its heading.
const SAMPLES: usize = 4;
const ENTRY_WIDTH: f32 = 140.0;
/// The most characters of a heading that a button has room for.
const LONGEST_HEADING: usize = 14;

#[derive(Clone, Debug, Hash, PartialEq)]
pub enum Page {
    Favourites,
    /// By its heading, so that it stays open when the table changes.
    Section(String),
}

impl Page {
    /// None stands for the favourites, which also take the place of a section that has gone.
    pub fn section<'a>(&self, catalog: &'a Catalog) -> Option<&'a Section> {
        let Self::Section(heading) = self else { return None };
        catalog.sections.iter().find(|it| it.heading == *heading)
    }
}

fn shortened(heading: &str) -> String {
    match heading.chars().count() > LONGEST_HEADING {
        true => heading.chars().take(LONGEST_HEADING - 1).chain(['…']).collect(),
        false => heading.into(),
    }
}

/// Two buttons: one for the favourites, and one that lists the sections. Gives the page that is
/// asked for.
pub fn chooser(ui: &mut Ui, size: Vec2, catalog: &Catalog, open: Option<&Page>) -> Option<Page> {
    let section = open.and_then(|page| page.section(catalog));
    let first = IconButton::new(icons::Heart, "Favourites", vec2(0.45 * size.x, size.y));
    let first = first.caption(Caption::Beside("Favourites")).raised();
    let favourites = ui.add(first.on(open.is_some() && section.is_none()));

    let caption = section.map_or("Sections".into(), |it| shortened(&it.heading));
    let size = vec2(size.x - favourites.rect.width() - GAP, size.y);
    let second = IconButton::new(icons::ChevronDown, "Sections", size);
    let sections = ui.add(second.caption(Caption::Beside(&caption)).raised().on(section.is_some()));
    let list = egui::Popup::menu(&sections).show(|ui| list(ui, catalog, size.y));
    let asked = list.and_then(|it| it.inner).map(Page::Section);
    asked.or(favourites.clicked().then_some(Page::Favourites))
}

/// Only the rows in sight are laid out, since a table may have a thousand sections.
fn list(ui: &mut Ui, catalog: &Catalog, row_height: f32) -> Option<String> {
    let room = ui.ctx().content_rect().size() - Vec2::splat(30.0);
    let columns =
        if room.y < 400.0 { (room.x / (ENTRY_WIDTH + GAP)).clamp(2.0, 4.0) as usize } else { 2 };
    let (sections, mut chosen) = (&catalog.sections, None);
    let rows = sections.len().div_ceil(columns);
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    let height = room.y.min(rows.min(12) as f32 * (row_height + GAP));
    let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.show_rows(ui, row_height, rows, |ui, rows| {
        for row in sections.chunks(columns).take(rows.end).skip(rows.start) {
            ui.horizontal(|ui| {
                for section in row {
                    if entry(ui, catalog, section, vec2(ENTRY_WIDTH, row_height)).clicked() {
                        chosen = Some(section.heading.clone());
                        ui.close();
                    }
                }
            });
        }
    });
    chosen
}

fn entry(ui: &mut Ui, catalog: &Catalog, section: &Section, size: Vec2) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &section.heading));
    if response.gained_focus() {
        ui.scroll_to_rect(rect.expand2(vec2(0.0, size.y)), None);
    }
    let (painter, look) = (ui.painter_at(rect), ui.style().interact(&response));
    painter.rect_filled(rect, 5.0, look.weak_bg_fill);
    for (index, &id) in section.members.iter().take(SAMPLES).enumerate() {
        let corner = vec2(5.0, -9.0) + 9.0 * vec2((index % 2) as f32, (index / 2) as f32);
        let square = Rect::from_min_size(rect.left_center() + corner, Vec2::splat(9.0));
        painter.rect_filled(square, 1.0, theme::color(catalog.materials().get(id).look.shade(2)));
    }
    let (at, font) = (rect.left_center() + vec2(31.0, 0.0), FontId::proportional(13.0));
    painter.text(at, Align2::LEFT_CENTER, shortened(&section.heading), font, look.text_color());
    response
}
