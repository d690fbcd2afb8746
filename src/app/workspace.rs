//! All that is in the window: the sand world or the arena, notices and help.

use std::sync::Arc;

use winit::window::Window;

use super::actions::{self, Action};
use super::arena::ArenaMode;
use super::mode::{Mode, QuitState, Services};
use super::notices::Notices;
use super::sand::{SandMode, demo_size};
use super::transport::WindowStats;
use super::{Launch, Opening, theme};
use crate::critters::Setup;
use crate::{Result, World, scenes};

pub struct Workspace {
    shown: Box<dyn Mode>,
    /// Made when it is first switched to.
    hidden: Option<Box<dyn Mode>>,
    in_arena: bool,
    services: Services,
    shows_help: bool,
    wants_to_quit: bool,
}

impl Services {
    fn mode(&self, opening: Opening) -> Result<Box<dyn Mode>> {
        Ok(match opening {
            Opening::Sand(world, name) => Box::new(SandMode::new(self, &world, &name)?),
            Opening::Arena(setup) => Box::new(ArenaMode::new(self, setup)?),
        })
    }

    fn demo(&self) -> Result<World> {
        scenes::find("demo")?.world(demo_size(&self.gpu)?, self.seed, &self.materials)
    }
}

impl Workspace {
    pub fn new(launch: Launch, window: &Arc<Window>, notices: &Notices) -> Result<Self> {
        let Launch { gpu, seed, materials, materials_file, opening, .. } = launch;
        let (window, notices) = (window.clone(), notices.clone());
        let services = Services { gpu, window, notices, seed, materials, materials_file };
        Ok(Self {
            in_arena: matches!(opening, Opening::Arena(_)),
            shown: services.mode(opening)?,
            hidden: None,
            services,
            shows_help: false,
            wants_to_quit: false,
        })
    }

    fn switch(&mut self) -> Result<()> {
        let other = match self.hidden.take() {
            Some(other) => other,
            None if self.in_arena => {
                self.services.mode(Opening::Sand(Box::new(self.services.demo()?), "demo".into()))?
            }
            None => self.services.mode(Opening::Arena(Setup::usual(self.services.seed)))?,
        };
        self.shown.suspend();
        self.in_arena = !self.in_arena;
        self.hidden = Some(std::mem::replace(&mut self.shown, other));
        Ok(())
    }

    pub fn begin_to_quit(&mut self) {
        (self.wants_to_quit, self.shows_help) = (true, false);
        self.hidden.iter_mut().chain([&mut self.shown]).for_each(|mode| mode.begin_to_quit());
    }

    /// Brings forward a mode that has a question.
    pub fn quit_state(&mut self) -> QuitState {
        if !self.wants_to_quit {
            return QuitState::Staying;
        }
        match self.hidden.as_mut().map_or(QuitState::Ready, |hidden| hidden.quit_state()) {
            QuitState::Ready => self.shown.quit_state(),
            QuitState::Asking => self.switch().map_or(QuitState::Staying, |()| QuitState::Asking),
            quit_state => quit_state,
        }
    }

    pub fn show(&mut self, ui: &mut egui::Ui, stats: &WindowStats) {
        let mut asked = Action::take_from_keys(ui.ctx());
        let room = self.shown.show(ui, &mut asked, stats);
        for action in asked {
            match action {
                Action::Quit => self.begin_to_quit(),
                Action::Cancel => self.services.notices.dismiss(),
                Action::Help => self.shows_help = !self.shows_help,
                Action::Switch => {
                    self.switch().unwrap_or_else(|error| self.services.notices.problem(error))
                }
                _ => {}
            }
            ui.ctx().request_repaint();
        }
        self.shows_help = self.shows_help
            && theme::dialog(ui.ctx(), "Keys and mouse", 640.0, |ui| {
                actions::help(ui, self.in_arena)
            });
        self.services.notices.show(ui.ctx(), room);
    }
}

impl std::ops::Deref for Workspace {
    type Target = dyn Mode;

    fn deref(&self) -> &Self::Target {
        self.shown.as_ref()
    }
}

impl std::ops::DerefMut for Workspace {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.shown.as_mut()
    }
}
