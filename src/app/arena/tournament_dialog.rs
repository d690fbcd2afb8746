//! Starting a tournament, and its table of results.

use egui::{DragValue, RichText, Ui};

use super::ArenaMode;
use super::contest::Contest;
use crate::app::theme;
use crate::critters::Tournament;

pub struct TournamentDialog {
    pub is_open: bool,
    games: u64,
    turns: u64,
}

impl Default for TournamentDialog {
    fn default() -> Self {
        Self { is_open: false, games: 20, turns: 500 }
    }
}

impl ArenaMode {
    pub(super) fn start_tournament(&mut self) {
        let setup = match self.next_setup().and_then(|it| it.checked_count().map(|_| it)) {
            Ok(setup) => setup,
            Err(error) => return self.services.notices.problem(error),
        };
        let tournament = Tournament::new(setup, self.tournament.games, self.tournament.turns);
        self.worker.ask(|game| game.contest = Some(Contest::new(tournament)));
        self.tournament.is_open = true;
    }

    pub(super) fn show_tournament(&mut self, context: &egui::Context) {
        if self.tournament.is_open
            && !theme::dialog(context, "Tournament", 440.0, |ui| self.tournament_contents(ui))
        {
            self.tournament.is_open = false;
            self.worker.ask(|game| game.contest = None);
        }
    }

    fn tournament_contents(&mut self, ui: &mut Ui) {
        let Some((tournament, progress)) = self.standing.tournament.clone() else { return };
        ui.horizontal(|ui| {
            let TournamentDialog { games, turns, .. } = &mut self.tournament;
            ui.add(DragValue::new(games).range(1..=1_000_000).suffix(" games"));
            ui.label("of");
            ui.add(DragValue::new(turns).range(1..=1_000_000).suffix(" turns"));
            match progress {
                Some(_) if ui.button("Stop").clicked() => {
                    self.worker.ask(|game| game.contest.iter_mut().for_each(Contest::stop))
                }
                None if ui.button("Run again").clicked() => self.start_tournament(),
                _ => {}
            }
        });
        let share = progress.unwrap_or(tournament.played as f32 / tournament.games as f32);
        ui.add(egui::ProgressBar::new(share).desired_height(6.0));
        ui.weak(tournament.caption());
        egui::ScrollArea::horizontal().show(ui, |ui| results(ui, &tournament));
    }
}

fn results(ui: &mut Ui, tournament: &Tournament) {
    let row = |ui: &mut Ui, name: RichText, figures: [RichText; 5]| {
        ui.label(name);
        for figure in figures {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| ui.label(figure));
        }
        ui.end_row();
    };
    let width = ui.available_width() / 6.0 - ui.spacing().item_spacing.x;
    egui::Grid::new("results").striped(true).min_col_width(width).show(ui, |ui| {
        let weak = |text| RichText::new(text).weak();
        row(ui, weak("species"), ["wins", "alive", "eaten", "kills", "score"].map(weak));
        for (it, wins) in tournament.ranking() {
            let figures = [wins, it.alive, it.eaten, it.kills, it.score];
            row(ui, RichText::new(&it.name).strong(), figures.map(|it| theme::count(it).into()));
        }
    });
}
