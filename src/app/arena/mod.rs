//! The critter arena's window.

mod contest;
mod critter_card;
mod game;
mod scoreboard;
mod species;
mod species_editor;
mod tournament_dialog;

use egui::{DragValue, Ui};
use game::{Game, Standing};
use species::OwnSpecies;
use species_editor::SpeciesEditor;
use tournament_dialog::TournamentDialog;

use super::actions::Action;
use super::bar::{self, Item};
use super::menus::Menus;
use super::mode::{Mode, Services};
use super::theme::{Caption, IconButton, icons};
use super::transport::{Transport, WindowStats};
use super::viewport::Viewport;
use super::worker::Worker;
use super::{layout, theme};
use crate::Result;
use crate::critters::{BUILT_IN, Entrant, Roster, Setup};
use crate::render::ArenaRenderer;

const TURNS_PER_SECOND: u32 = 10;

pub struct ArenaMode {
    services: Services,
    menus: Menus,
    worker: Worker<Game>,
    standing: Standing,
    transport: Transport,
    viewport: Viewport,
    renderer: ArenaRenderer,
    /// The next game. Its roster is made from the species that play when it starts.
    setup: Setup,
    /// Each with whether it plays.
    built_in: Vec<(Entrant, bool)>,
    own: Vec<OwnSpecies>,
    news: (flume::Sender<species::News>, flume::Receiver<species::News>),
    editor: SpeciesEditor,
    tournament: TournamentDialog,
    is_drawer_open: bool,
}

impl ArenaMode {
    pub async fn new(services: &Services, setup: Setup) -> Result<Self> {
        let Services { gpu, notices, .. } = services;
        let worker = Worker::new(Game::new(gpu, notices, &setup).await?, services.slice, notices);
        let plays = |name| setup.roster.iter().any(|playing| playing.name == name);
        let mut arena = Self {
            services: services.clone(),
            menus: Menus::new(true),
            standing: worker.report().0,
            worker,
            transport: Transport::new(TURNS_PER_SECOND, "turn"),
            viewport: Viewport::new(setup.size),
            renderer: ArenaRenderer::new(gpu)?,
            built_in: BUILT_IN.iter().map(|it| (it.entrant(), plays(it.name))).collect(),
            own: Vec::new(),
            news: flume::unbounded(),
            editor: SpeciesEditor::default(),
            tournament: TournamentDialog::default(),
            is_drawer_open: false,
            setup,
        };
        arena.gather_species().await;
        Ok(arena)
    }

    fn next_setup(&self) -> Result<Setup> {
        let built_in = self.built_in.iter().filter(|it| it.1).map(|it| it.0.clone());
        let own = self.own.iter().filter(|it| it.plays).filter_map(|it| it.entrant.clone());
        Ok(Setup { roster: Roster::new(built_in.chain(own).collect())?, ..self.setup.clone() })
    }

    fn restart(&mut self) {
        let setup = self.next_setup();
        self.worker.run_slow("Setting up…", async move |game| game.restart(&setup?).await);
    }

    fn next_game(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        ui.horizontal_wrapped(|ui| {
            for (entrant, plays) in &mut self.built_in {
                ui.checkbox(plays, &entrant.name);
            }
            for species in &mut self.own {
                ui.checkbox(&mut species.plays, &species.name);
            }
        });
        let setup = &mut self.setup;
        egui::Grid::new("setup").show(ui, |ui| {
            ui.label("Size");
            ui.horizontal(|ui| {
                [&mut setup.size.width, &mut setup.size.height].map(|side| {
                    ui.add(DragValue::new(side).range(1..=8192).clamp_existing_to_range(false))
                })
            });
            ui.end_row();
            ui.label("Of each");
            let mut count = setup.count.unwrap_or(setup.usual_count());
            if ui.add(DragValue::new(&mut count)).changed() {
                setup.count = Some(count);
            }
            ui.end_row();
            ui.label("Food");
            ui.add(DragValue::new(&mut setup.food_percent).range(0..=100).suffix("%"));
            ui.end_row();
        });
        ui.horizontal(|ui| {
            if ui.button("New game").on_hover_text("With the next seed").clicked() {
                setup.seed = setup.seed.wrapping_add(1);
                asked.push(Action::Restart);
            }
            Action::Restart.button(ui, &format!("Replay seed {}", setup.seed), asked);
        });
        if ui.button("Run a tournament").on_hover_text("Many games like the next").clicked() {
            self.start_tournament();
        }
        theme::heading(ui, "Your own");
        Action::EditSpecies.button(ui, "Write a species…", asked);
    }

    fn side_panel(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        theme::heading(ui, "Scoreboard");
        scoreboard::table(ui, &self.standing);
        ui.weak("Choose a critter to follow it.");
        theme::heading(ui, "Population");
        scoreboard::plot(ui, &self.standing);
        theme::heading(ui, "Next game");
        self.next_game(ui, asked);
    }
}

impl ArenaMode {
    /// Beside the arena or, for fingers, in a drawer.
    fn show_side_panel(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        let mut is_open = self.is_drawer_open && layout::is_compact(ui.ctx());
        let contents = |ui: &mut Ui| {
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.side_panel(ui, asked));
        };
        if layout::is_compact(ui.ctx()) {
            layout::strip(ui, theme::FINGER, |ui| {
                let button =
                    IconButton::new(icons::ListOrdered, "Scores and species", ui.available_size());
                is_open ^=
                    ui.add(button.caption(Caption::Below("Scores")).raised().on(is_open)).clicked();
            });
            is_open = is_open && layout::drawer(ui, contents);
        } else {
            layout::side_panel(ui, 280.0, contents);
        }
        self.is_drawer_open =
            is_open && !asked.contains(&Action::EditSpecies) && !self.tournament.is_open;
    }
}

impl Mode for ArenaMode {
    fn title(&self) -> String {
        "Critters - Sandsweep".into()
    }

    fn menus(&self) -> &Menus {
        &self.menus
    }

    fn show(&mut self, ui: &mut Ui, asked: &mut Vec<Action>, stats: &WindowStats) -> egui::Rect {
        let (activity, context);
        ((self.standing, activity), context) = (self.worker.report(), ui.ctx().clone());
        let had_popup = egui::Popup::is_any_open(&context);
        self.follow_species(&context);
        bar::show(ui, asked, |bar| {
            self.transport.menu_bar(bar, &self.menus, |_, _| {});
            bar.add(Item::new(Action::Fit, icons::Maximize, 4));
            bar.finish([Item::new(Action::Switch, icons::Hourglass, 5).word("Sand")]);
        });
        let size = self.standing.view.size;
        let pointed = self
            .viewport
            .hovered(&context)
            .map(|at| self.viewport.cell_at(at).map(|it| it.floor() as i32));
        let pointed = pointed
            .filter(|&[x, y]| size.index(x, y).is_some())
            .map(|[x, y]| format!("  {x}, {y}"))
            .unwrap_or_default();
        self.transport.status(ui, (size, self.standing.turn), activity, stats, &pointed);
        self.show_side_panel(ui, asked);
        self.show_species_editor(ui);
        self.viewport.update(ui, size, true);
        // A click that closes a menu does nothing else.
        if !had_popup {
            self.follow_click(&context);
        }
        self.show_followed(ui);
        self.show_tournament(&context);
        for &action in asked.iter() {
            self.transport.perform(action, &mut self.worker);
            self.viewport.perform(action, &context);
            match action {
                Action::Restart => self.restart(),
                Action::Cancel => self.worker.run(Game::stop_following),
                Action::EditSpecies => self.toggle_species_editor(&context),
                _ => {}
            }
        }
        self.viewport.rect
    }

    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        window: &wgpu::TextureView,
    ) -> Result<()> {
        let Some(target) = self.viewport.target(self.viewport.rect, window) else { return Ok(()) };
        self.renderer.draw(encoder, target, &self.standing.view, &self.viewport.framing.camera())
    }

    fn resume(&mut self) {
        self.transport.drive(&mut self.worker);
    }

    fn suspend(&mut self) {
        self.store_species();
        self.worker.set_speed(None);
    }

    #[cfg(target_family = "wasm")]
    fn store_now(&mut self) {
        self.store_species();
    }

    #[cfg(target_family = "wasm")]
    fn is_at_risk(&self, _: bool) -> bool {
        self.own.iter().any(OwnSpecies::is_unstored)
    }

    #[cfg(target_family = "wasm")]
    fn transport(&self) -> &Transport {
        &self.transport
    }
}
