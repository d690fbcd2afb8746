use egui::{Event, Pos2, Rect, Shape, pos2};
use pollster::FutureExt;

use super::catalog::USUAL;
use super::*;
use crate::app::sand::titles::title;

/// The palette in a panel of some height, with no window.
struct Panel {
    context: egui::Context,
    palette: Palette,
    toolbox: Toolbox,
    room: Rect,
    folder: tempfile::TempDir,
}

impl Panel {
    fn new(materials: &Materials, height: f32) -> Self {
        let (context, folder) = (egui::Context::default(), tempfile::tempdir().unwrap());
        theme::apply(&context);
        let palette = Palette::new(materials, Favourites::load(folder.path()).block_on());
        let room = Rect::from_min_size(Pos2::ZERO, vec2(234.0, height));
        Self { context, palette, toolbox: Toolbox::new(3), room, folder }
    }

    /// The texts that are wholly in sight, with their centres.
    fn frame(&mut self, events: Vec<Event>) -> Vec<(String, Pos2)> {
        let mut output =
            self.context.run_ui(egui::RawInput { events, ..Default::default() }, |ui| {
                let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(self.room));
                self.palette.contents(ui, &Readout::default(), &mut self.toolbox);
            });
        output.textures_delta.clear();
        let texts = output.shapes.iter().filter_map(|it| {
            let Shape::Text(text) = &it.shape else { return None };
            let rect = text.galley.rect.translate(text.pos.to_vec2());
            let is_in_sight = it.clip_rect.expand(1.0).contains_rect(rect) && !text.galley.elided;
            is_in_sight.then(|| (text.galley.text().to_owned(), rect.center()))
        });
        texts.collect()
    }

    /// A popup takes a frame to find its size.
    fn places(&mut self, text: &str) -> Vec<Pos2> {
        self.frame(vec![]);
        self.frame(vec![]).into_iter().filter(|it| it.0 == text).map(|it| it.1).collect()
    }

    fn click_at(&mut self, pos: Pos2) {
        let (button, modifiers) = (egui::PointerButton::Primary, Default::default());
        for pressed in [true, false] {
            self.frame(vec![
                Event::PointerMoved(pos),
                Event::PointerButton { pos, button, pressed, modifiers },
            ]);
        }
        self.frame(vec![Event::PointerMoved(pos2(900.0, 0.0))]);
    }

    fn click(&mut self, text: &str) {
        let pos = self.places(text).first().copied();
        self.click_at(pos.unwrap_or_else(|| panic!("{text} is not in sight")));
    }

    fn open(&mut self, heading: &str) {
        self.click(&icons::ChevronDown.unicode().to_string());
        let pos = self.places(heading).pop();
        self.click_at(pos.unwrap_or_else(|| panic!("{heading} is not listed")));
    }
}

fn crowded(materials: usize, sections: usize) -> Materials {
    let entry = |n| format!("[material.m{n}]\ncolor = '#888'\nsection = 'Own {}'\n", n % sections);
    Materials::from_toml(&(0..materials).map(entry).collect::<String>(), "crowd.toml").unwrap()
}

#[test]
fn it_opens_on_the_favourites_and_nothing_moves_when_one_is_chosen() {
    let materials = Materials::default();
    let mut panel = Panel::new(&materials, 400.0);
    let names = USUAL.favourites.iter().map(|it| title(materials.get(materials.id(it).unwrap())));
    let titles: Vec<_> = names.collect();
    let places = |panel: &mut Panel| Vec::from_iter(titles.iter().map(|it| panel.places(it)[0]));
    let before = places(&mut panel);
    panel.click("acid");
    assert_eq!((places(&mut panel), &*panel.toolbox.hand.material), (before, "acid"));
}

#[test]
fn every_section_opens_in_a_low_panel_and_shows_its_materials() {
    let materials = Materials::default();
    let mut panel = Panel::new(&materials, 180.0);
    for section in Catalog::new(&materials).sections {
        let first = materials.get(section.members[0]);
        panel.open(&section.heading);
        panel.click(&title(first));
        assert_eq!(panel.toolbox.hand.material, first.name);
    }
}

#[test]
fn a_material_is_in_every_section_where_one_would_look_for_it() {
    let own = "[material.slime]\nkind = 'liquid'\ncolor = '#8f8'\nsection = 'Mine'";
    let materials = Materials::from_toml(own, "mine.toml").unwrap();
    let catalog = Catalog::new(&materials);
    let sections_of = |name: &str| {
        let id = materials.id(name).unwrap();
        let having = catalog.sections.iter().filter(|it| it.members.contains(&id));
        having.map(|it| it.heading.as_str()).collect::<Vec<_>>()
    };
    assert_eq!(sections_of("acid"), ["Liquids", "Chemistry"]);
    assert_eq!(sections_of("oil"), ["Liquids", "Fire", "Fuels", "Food"]);
    assert_eq!(sections_of("slime"), ["Liquids", "Mine"]);
    assert_eq!(sections_of("left_piston"), ["Motion"]);
    for (heading, names) in &USUAL.also {
        names.iter().for_each(|it| assert!(sections_of(it).contains(&&**heading), "{it}"));
    }
}

#[test]
fn the_star_changes_the_favourites_and_the_folder_remembers_them() {
    let materials = Materials::default();
    let mut panel = Panel::new(&materials, 400.0);
    panel.click(&icons::StarOff.unicode().to_string());
    panel.open("Metals");
    panel.click("gold");
    panel.click(&icons::Star.unicode().to_string());
    assert_eq!(panel.toolbox.hand.jobs.len(), 2);
    panel.palette.favourites.store().block_on().unwrap();
    let later = Favourites::load(panel.folder.path()).block_on();
    assert_eq!(["fine_sand", "water", "gold"].map(|it| later.has(it)), [false, true, true]);
}

#[test]
fn a_thousand_sections_are_listed_only_as_far_as_they_are_in_sight() {
    let mut panel = Panel::new(&crowded(3000, 1000), 400.0);
    panel.click("Sections");
    panel.frame(vec![]);
    assert!(panel.frame(vec![]).iter().filter(|it| it.0.starts_with("Own")).count() < 30);
    panel.click("Own 1");
    panel.click("m2001");
    assert_eq!(panel.toolbox.hand.material, "m2001");
}

#[test]
fn a_search_covers_everything_and_leads_to_the_sand_that_slumps() {
    let materials = crowded(3000, 7);
    let mut catalog = Catalog::new(&materials);
    let mut found = |text| {
        catalog.search(text).iter().map(|&id| materials.get(id).name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(found(" Sand")[..2], ["fine_sand", "sand"]);
    for (text, best) in
        [("classic", "sand"), ("water", "water"), ("salt w", "salt_water"), ("m2999", "m2999")]
    {
        assert_eq!(found(text)[0], best);
    }
    assert!(found("lamp").iter().all(|it| it != "lit_lamp") && found("qqq").is_empty());
    assert_eq!(catalog.sections[0].members[0], materials.id("fine_sand").unwrap());
}
