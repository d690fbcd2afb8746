//! All that is in the window: the sand world or the arena, notices and help.

use std::path::PathBuf;
use std::sync::Arc;

use super::actions::{self, Action};
use super::arena::ArenaMode;
use super::notices::Notices;
use super::sand::{SandMode, demo_size};
use super::transport::Vitals;
use super::{Launch, Opening, theme};
use crate::critters::Setup;
use crate::gpu::Gpu;
use crate::{Materials, Result, World, scenes};

/// How far a mode is with quitting.
#[derive(Clone, Copy, PartialEq)]
pub enum Parting {
    Staying,
    Storing,
    /// It has just put a question, which the user must get to see.
    Asking,
    Ready,
}

/// One of the two things that the window can show.
pub trait Mode {
    fn title(&self) -> String;

    /// Lays out the panels, does what `asked` holds and they add to it, and gives the world's room.
    fn show(&mut self, ui: &mut egui::Ui, asked: &mut Vec<Action>, vitals: &Vitals) -> egui::Rect;

    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        window: &wgpu::TextureView,
    ) -> Result<()>;

    fn begin_to_quit(&mut self) {}

    fn parting(&mut self) -> Parting {
        Parting::Ready
    }

    /// Lets the simulation run as its controls say.
    fn resume(&mut self);

    /// Holds the simulation while it is out of sight.
    fn suspend(&mut self);
}

pub struct Desk {
    shown: Box<dyn Mode>,
    /// Made when it is first switched to.
    hidden: Option<Box<dyn Mode>>,
    in_arena: bool,
    surroundings: Surroundings,
    shows_help: bool,
    wants_to_quit: bool,
}

/// What both modes are made with.
#[derive(Clone)]
pub struct Surroundings {
    pub gpu: Arc<Gpu>,
    pub notices: Notices,
    pub seed: u64,
    pub materials: Materials,
    pub materials_file: Option<PathBuf>,
}

impl Surroundings {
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

impl Desk {
    pub fn new(launch: Launch, notices: &Notices) -> Result<Self> {
        let Launch { gpu, seed, materials, materials_file, opening } = launch;
        let surroundings =
            Surroundings { gpu, notices: notices.clone(), seed, materials, materials_file };
        Ok(Self {
            in_arena: matches!(opening, Opening::Arena(_)),
            shown: surroundings.mode(opening)?,
            hidden: None,
            surroundings,
            shows_help: false,
            wants_to_quit: false,
        })
    }

    fn switch(&mut self) -> Result<()> {
        let other = match self.hidden.take() {
            Some(other) => other,
            None if self.in_arena => self
                .surroundings
                .mode(Opening::Sand(Box::new(self.surroundings.demo()?), "demo".into()))?,
            None => self.surroundings.mode(Opening::Arena(Setup::usual(self.surroundings.seed)))?,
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
    pub fn parting(&mut self) -> Parting {
        if !self.wants_to_quit {
            return Parting::Staying;
        }
        match self.hidden.as_mut().map_or(Parting::Ready, |hidden| hidden.parting()) {
            Parting::Ready => self.shown.parting(),
            Parting::Asking => self.switch().map_or(Parting::Staying, |()| Parting::Asking),
            parting => parting,
        }
    }

    pub fn show(&mut self, ui: &mut egui::Ui, vitals: &Vitals) {
        let mut asked = Action::take_from_keys(ui.ctx());
        let room = self.shown.show(ui, &mut asked, vitals);
        for action in asked {
            match action {
                Action::Quit => self.begin_to_quit(),
                Action::Cancel => self.surroundings.notices.dismiss(),
                Action::Help => self.shows_help = !self.shows_help,
                Action::Switch => {
                    self.switch().unwrap_or_else(|error| self.surroundings.notices.problem(error))
                }
                _ => {}
            }
            ui.ctx().request_repaint();
        }
        self.shows_help = self.shows_help
            && theme::dialog(ui.ctx(), "Keys and mouse", 640.0, |ui| {
                actions::help(ui, self.in_arena)
            });
        self.surroundings.notices.show(ui.ctx(), room);
    }
}

impl std::ops::Deref for Desk {
    type Target = dyn Mode;

    fn deref(&self) -> &Self::Target {
        self.shown.as_ref()
    }
}

impl std::ops::DerefMut for Desk {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.shown.as_mut()
    }
}
