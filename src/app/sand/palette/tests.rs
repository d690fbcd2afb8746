use egui::{Event, Pos2, Rect, Shape, pos2};

use super::*;

/// The palette in a panel of some height, with no window.
struct Panel {
    context: egui::Context,
    palette: Palette,
    materials: Materials,
    chosen: String,
    room: Rect,
}

impl Panel {
    fn new(materials: Materials, height: f32) -> Self {
        let context = egui::Context::default();
        theme::apply(&context);
        let room = Rect::from_min_size(Pos2::ZERO, vec2(234.0, height));
        Self { context, palette: Palette::default(), materials, chosen: "fine_sand".into(), room }
    }

    /// The texts that are wholly in sight, with their centres.
    fn frame(&mut self, events: Vec<Event>) -> Vec<(String, Pos2)> {
        let mut output =
            self.context.run_ui(egui::RawInput { events, ..Default::default() }, |ui| {
                let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(self.room));
                let picked =
                    self.palette.pick(ui, &self.materials, &Readout::default(), &self.chosen);
                picked.inspect(|&id| self.chosen = self.materials.get(id).name.clone());
            });
        output.textures_delta.clear();
        let texts = output.shapes.iter().filter_map(|it| {
            let Shape::Text(text) = &it.shape else { return None };
            let rect = text.galley.rect.translate(text.pos.to_vec2());
            let is_in_sight = it.clip_rect.intersect(self.room).expand(1.0).contains_rect(rect);
            is_in_sight.then(|| (text.galley.text().to_owned(), rect.center()))
        });
        texts.collect()
    }

    /// The lowest, since a recent may have the same name.
    fn place(&mut self, text: &str) -> Option<Pos2> {
        self.frame(vec![]).into_iter().rfind(|it| it.0 == text).map(|it| it.1)
    }

    fn click(&mut self, text: &str) {
        let pos = self.place(text).unwrap_or_else(|| panic!("{text} is not in sight"));
        let (button, modifiers) = (egui::PointerButton::Primary, Default::default());
        for pressed in [true, false] {
            self.frame(vec![
                Event::PointerMoved(pos),
                Event::PointerButton { pos, button, pressed, modifiers },
            ]);
        }
        self.frame(vec![Event::PointerMoved(pos2(900.0, 0.0))]);
    }
}

fn crowded(materials: usize, sections: usize) -> Materials {
    let entry = |n| format!("[material.m{n}]\ncolor = '#888'\nsection = 'Own {}'\n", n % sections);
    Materials::from_toml(&(0..materials).map(entry).collect::<String>(), "crowd.toml").unwrap()
}

#[test]
fn every_section_is_in_sight_in_a_low_panel_and_shows_its_materials() {
    for height in [180.0, 600.0] {
        let mut panel = Panel::new(Materials::default(), height);
        for section in Catalog::new(&Materials::default()).sections {
            let first = panel.materials.get(section.members[0]).clone();
            panel.click(&section.heading);
            assert!(panel.place(&title(&first)).is_some(), "{}", first.name);
        }
    }
}

#[test]
fn a_click_chooses_and_nothing_moves_when_the_material_changes() {
    let mut panel = Panel::new(Materials::default(), 300.0);
    panel.click("Liquids");
    let places = |panel: &mut Panel| {
        ["Counts", "Liquids", "Metals", "salt water"].map(|it| panel.place(it).unwrap())
    };
    let before = places(&mut panel);
    panel.click("water");
    assert_eq!(panel.chosen, "water");
    for name in ["thermostat", "sand", "lit_lamp", "rock", "fire", "wood"] {
        panel.chosen = name.into();
        assert_eq!(places(&mut panel), before);
    }
    panel.click("rock");
    assert_eq!(panel.chosen, "rock");
}

#[test]
fn sections_that_do_not_fit_are_in_a_menu() {
    let mut panel = Panel::new(crowded(3000, 1000), 400.0);
    let texts = panel.frame(vec![]);
    let more = texts.iter().find(|it| it.0.ends_with("more…")).unwrap();
    let chips = texts.iter().filter(|it| it.0.starts_with("Own")).count();
    assert_eq!(more.0, format!("{} more…", 1000 - chips));
    panel.click(&more.0);
    panel.click(&format!("Own {chips}"));
    panel.click(&format!("m{}", 2000 + chips));
    assert_eq!(panel.chosen, format!("m{}", 2000 + chips));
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

#[test]
fn a_new_recent_takes_the_place_of_the_one_least_lately_used() {
    let mut recents = Recents::default();
    "abacdeafg".split_inclusive(|_| true).for_each(|name| recents.note(name));
    assert_eq!(recents.names().collect::<String>(), "afgde");
}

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
