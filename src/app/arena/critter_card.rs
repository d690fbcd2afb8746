//! The critter that has been clicked: a ring round it, and a card that tells of it.

use egui::{Align2, Color32, Ui, vec2};

use super::game::{Followed, Game};
use super::{ArenaMode, scoreboard};
use crate::app::theme;

const WIDTH: f32 = 200.0;
/// A critter may have moved on by the time that a click arrives.
const LEAST_REACH: f32 = 2.0;
const MOST_REACH: f32 = 64.0;

impl ArenaMode {
    pub(super) fn follow_click(&self, context: &egui::Context) {
        let Some(at) = self.viewport.clicked(context) else { return };
        let reach = (12.0 / self.viewport.points_per_cell()).clamp(LEAST_REACH, MOST_REACH) as u32;
        let point = self.viewport.cell_at(at);
        self.worker.run(async move |game| game.follow(point, reach).await);
    }

    pub(super) fn show_followed(&self, ui: &Ui) {
        let Some(followed) = &self.standing.followed else { return };
        let room = self.viewport.rect;
        if followed.death.is_none() {
            let cell = followed.last_seen.position.map(|along| f64::from(along) + 0.5);
            let radius = (0.9 * self.viewport.points_per_cell()).max(7.0);
            for stroke in [(4.0, Color32::BLACK), (2.0, Color32::WHITE)] {
                ui.painter_at(room).circle_stroke(self.viewport.position_of(cell), radius, stroke);
            }
        }
        let area = egui::Area::new(egui::Id::unique("critter")).pivot(Align2::RIGHT_TOP);
        area.fixed_pos(room.right_top() + vec2(-8.0, 8.0))
            .fade_in(false)
            .show(ui.ctx(), |ui| theme::card().show(ui, |ui| self.critter_card(ui, followed)));
    }

    fn critter_card(&self, ui: &mut Ui, Followed { last_seen: critter, death }: &Followed) {
        ui.set_width(WIDTH);
        let name = |ui: &mut Ui| {
            theme::swatch(ui, scoreboard::color(&self.standing, critter.species));
            ui.strong(&self.standing.scores[critter.species].name);
        };
        let close = |ui: &mut Ui| ui.button("Close").clicked();
        if egui::Sides::new().shrink_left().truncate().show(ui, name, close).1 {
            self.worker.run(Game::stop_following);
        }
        let [x, y] = critter.position;
        match death {
            Some(_) => ui.label(format!("Dead. It was last seen at {x}, {y}.")),
            None => ui.label(format!("At {x}, {y}, showing {}\n{}", critter.glyph, critter.state)),
        };
        theme::heading(ui, "Last fight");
        ui.label(death.as_deref().or(critter.last_fight.as_deref()).unwrap_or("It has had none."));
        if !critter.memory.is_empty() {
            theme::heading(ui, "Memory");
        }
        for (name, value) in &critter.memory {
            let sides = egui::Sides::new().height(14.0).shrink_left().truncate();
            sides.show(ui, |ui| ui.monospace(name), |ui| ui.monospace(value));
        }
    }
}
