//! The critter arena's window.

mod game;
mod scoreboard;

use egui::{DragValue, Ui};
use game::{Game, Standing};

use super::actions::{self, Action};
use super::mode::{Mode, Services};
use super::notices::Notices;
use super::theme;
use super::transport::{Transport, WindowStats};
use super::viewport::Viewport;
use super::watch::Watch;
use super::worker::Worker;
use crate::Result;
use crate::critters::{BUILT_IN, Entrant, Roster, Setup};
use crate::render::ArenaRenderer;

const TURNS_PER_SECOND: u32 = 10;

/// A species that can be picked for the next game.
struct Candidate {
    entrant: Entrant,
    plays: bool,
    watch: Option<Watch>,
}

pub struct ArenaMode {
    notices: Notices,
    worker: Worker<Game>,
    standing: Standing,
    transport: Transport,
    viewport: Viewport,
    renderer: ArenaRenderer,
    /// The next game. Its roster is made from the candidates when it starts.
    setup: Setup,
    candidates: Vec<Candidate>,
}

impl ArenaMode {
    pub fn new(Services { gpu, notices, .. }: &Services, setup: Setup) -> Result<Self> {
        let worker = Worker::new(Game::new(gpu, notices, &setup)?, gpu, notices);
        let from_files = setup.roster.iter().filter(|entrant| entrant.file.is_some()).cloned();
        let candidate = |entrant: Entrant| Candidate {
            plays: setup.roster.iter().any(|playing| playing.name == entrant.name),
            watch: entrant.file.as_ref().map(|file| Watch::new(file, notices)),
            entrant,
        };
        Ok(Self {
            notices: notices.clone(),
            standing: worker.report().0,
            worker,
            transport: Transport::new(TURNS_PER_SECOND, "turn"),
            viewport: Viewport::new(setup.size),
            renderer: ArenaRenderer::new(gpu)?,
            candidates: BUILT_IN
                .iter()
                .map(|it| it.entrant())
                .chain(from_files)
                .map(candidate)
                .collect(),
            setup,
        })
    }

    fn restart(&mut self) {
        let playing = self.candidates.iter().filter(|it| it.plays).map(|it| it.entrant.clone());
        let setup =
            Roster::new(playing.collect()).map(|roster| Setup { roster, ..self.setup.clone() });
        self.worker.run_slow("Setting up…", move |game| game.restart(&setup?));
    }

    /// A broken edit shows its error, and the species plays on as it was.
    fn reload_species(&mut self) {
        for candidate in self
            .candidates
            .iter_mut()
            .filter(|it| it.watch.as_ref().is_some_and(Watch::has_changed))
        {
            let Some(file) = candidate.entrant.file.clone() else { continue };
            match Entrant::open(&file) {
                Ok(entrant) => {
                    candidate.entrant = entrant.clone();
                    self.worker.run_slow("Compiling…", move |game| {
                        game.reload(entrant, &file);
                        Ok(())
                    });
                }
                Err(error) => self.notices.outcome(&candidate.entrant.name, Err(error)),
            }
        }
    }

    /// A dropped species file joins, in a new game.
    fn take_dropped(&mut self, context: &egui::Context) {
        let dropped: Vec<_> = context
            .input(|input| input.raw.dropped_files.iter().map(|it| it.path().to_owned()).collect());
        for file in dropped {
            let known = self.candidates.iter().map(|it| it.entrant.clone());
            let added = Entrant::open(&file).and_then(|entrant| {
                Roster::new(known.chain([entrant.clone()]).collect()).map(|_| entrant)
            });
            match added {
                Ok(entrant) => {
                    self.candidates.push(Candidate {
                        entrant,
                        plays: true,
                        watch: Some(Watch::new(&file, &self.notices)),
                    });
                    self.restart();
                }
                Err(error) => self.notices.problem(error),
            }
        }
    }

    fn next_game(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        ui.horizontal_wrapped(|ui| {
            self.candidates
                .iter_mut()
                .for_each(|it| _ = ui.checkbox(&mut it.plays, &it.entrant.name))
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
        ui.weak("Drop a species file here to add your own. On Wayland, name it at the start.");
    }

    fn side_panel(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        theme::heading(ui, "Scoreboard");
        scoreboard::table(ui, &self.standing);
        theme::heading(ui, "Population");
        scoreboard::plot(ui, &self.standing);
        theme::heading(ui, "Next game");
        self.next_game(ui, asked);
    }
}

impl Mode for ArenaMode {
    fn title(&self) -> String {
        "Critters - Sandsweep".into()
    }

    fn show(&mut self, ui: &mut Ui, asked: &mut Vec<Action>, stats: &WindowStats) -> egui::Rect {
        let (activity, context);
        ((self.standing, activity), context) = (self.worker.report(), ui.ctx().clone());
        self.reload_species();
        self.take_dropped(&context);
        egui::Panel::top("menus").show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                actions::menus(ui, true, asked, |_, _| {});
                self.transport.controls(ui, asked);
                Action::Fit.button(ui, "Fit", asked);
                Action::Switch.button(ui, "Sand", asked);
            })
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
        egui::Panel::bottom("status").show(ui, |ui| {
            self.transport.status(ui, (size, self.standing.turn), activity, stats, &pointed)
        });
        egui::Panel::left("scores").exact_size(280.0).resizable(false).show(ui, |ui| {
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.side_panel(ui, asked));
        });
        self.viewport.update(ui, size, true);
        for &action in asked.iter() {
            self.transport.perform(action, &mut self.worker);
            self.viewport.perform(action, &context);
            if action == Action::Restart {
                self.restart();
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
        self.worker.set_speed(None);
    }
}
