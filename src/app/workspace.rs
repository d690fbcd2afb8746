//! All that is in the window: the sand world or the arena, notices and help.

use std::task::{Context, Poll};

use futures_lite::future::BoxedLocal;

use super::actions::Action;
use super::arena::ArenaMode;
use super::check_dialog::CheckDialog;
use super::editor::{Start, Storage};
use super::file_dialog::FileDialog;
use super::input::{self, Device, InputQueue};
use super::mode::{Mode, QuitState, Services};
use super::notices::Notices;
use super::sand::SandMode;
use super::task::Task;
use super::transport::WindowStats;
use super::{Launch, Opening, help, system, theme};
use crate::Result;
use crate::check::Report;
use crate::critters::Setup;
use crate::gpu::lock;

pub struct Workspace {
    shown: Box<dyn Mode>,
    /// Made when it is first switched to.
    hidden: Option<Box<dyn Mode>>,
    /// The other mode, while it is being made.
    arriving: Option<BoxedLocal<Result<Box<dyn Mode>>>>,
    in_arena: bool,
    services: Services,
    /// The page of the Help menu that is open.
    help: Option<Action>,
    check: Option<CheckDialog>,
    /// Checks that have been closed, and may not have stopped yet.
    closed_checks: Vec<Task<Result<Report>>>,
    input: InputQueue,
    wants_to_quit: bool,
}

impl Services {
    async fn mode(&self, opening: Opening) -> Result<Box<dyn Mode>> {
        Ok(match opening {
            Opening::Sand(start) => Box::new(SandMode::new(self, *start).await?),
            Opening::Arena(setup) => Box::new(ArenaMode::new(self, setup).await?),
        })
    }

    async fn usual_mode(self, is_arena: bool) -> Result<Box<dyn Mode>> {
        if is_arena {
            return self.mode(Opening::Arena(Setup::usual(self.seed))).await;
        }
        let start = Start::fitted(&self.gpu, "demo", self.seed, &self.materials).await?;
        self.mode(Opening::Sand(Box::new(start))).await
    }
}

impl Workspace {
    pub async fn new(launch: Launch, file_dialog: FileDialog, notices: &Notices) -> Result<Self> {
        let Launch { gpu, seed, materials, materials_file, opening, .. } = launch;
        let (slice, notices) = (system::slice(&gpu), notices.clone());
        let storage = Storage::usual();
        *lock(&gpu.on_compiling) = Some(notices.waker());
        let services =
            Services { gpu, file_dialog, slice, notices, storage, seed, materials, materials_file };
        Ok(Self {
            in_arena: matches!(opening, Opening::Arena(_)),
            shown: services.mode(opening).await?,
            hidden: None,
            arriving: None,
            services,
            help: None,
            check: None,
            closed_checks: Vec::new(),
            input: InputQueue::default(),
            wants_to_quit: false,
        })
    }

    fn switch(&mut self) {
        match &mut self.hidden {
            Some(other) => {
                self.shown.suspend();
                self.in_arena = !self.in_arena;
                std::mem::swap(&mut self.shown, other);
            }
            None if self.arriving.is_some() => {}
            None => {
                self.arriving = Some(Box::pin(self.services.clone().usual_mode(!self.in_arena)))
            }
        }
    }

    fn follow_arrival(&mut self) {
        let Some(arriving) = &mut self.arriving else { return };
        let waker = self.services.notices.waker();
        let Poll::Ready(mode) = arriving.as_mut().poll(&mut Context::from_waker(&waker)) else {
            return;
        };
        self.arriving = None;
        self.hidden = mode.map_err(|error| self.services.notices.problem(error)).ok();
        if self.hidden.is_some() {
            self.switch();
            waker.wake();
        }
    }

    pub fn modes(&mut self) -> impl Iterator<Item = &mut Box<dyn Mode>> {
        self.hidden.iter_mut().chain([&mut self.shown])
    }

    /// The sand world, shown or not, once it has been made.
    #[cfg(target_family = "wasm")]
    pub fn sand(&mut self) -> Option<&mut SandMode> {
        self.modes().find_map(|mode| (mode.as_mut() as &mut dyn std::any::Any).downcast_mut())
    }

    /// Brings the sand world forward, which may take some frames.
    #[cfg(target_family = "wasm")]
    pub fn show_sand(&mut self) -> Option<&mut SandMode> {
        if self.in_arena {
            self.switch();
        }
        if self.in_arena { None } else { self.sand() }
    }

    fn close_check(&mut self) {
        self.closed_checks.retain(|task| !task.is_finished());
        self.closed_checks.extend(self.check.take().map(CheckDialog::close));
    }

    /// What the check has to say, while its dialog is open.
    #[cfg(target_family = "wasm")]
    pub fn check_text(&self) -> Option<String> {
        self.check.as_ref().map(CheckDialog::text)
    }

    /// Lets the simulation run as its controls say, unless the check has the GPU.
    pub fn resume(&mut self) {
        if !self.check.as_ref().is_some_and(CheckDialog::is_running) {
            self.shown.resume();
        }
    }

    pub fn begin_to_quit(&mut self) {
        (self.wants_to_quit, self.help) = (true, None);
        self.close_check();
        self.modes().for_each(|mode| mode.begin_to_quit());
    }

    /// Brings forward a mode that has a question.
    pub fn quit_state(&mut self) -> QuitState {
        if !self.wants_to_quit {
            return QuitState::Staying;
        }
        match self.hidden.as_mut().map_or(QuitState::Ready, |hidden| hidden.quit_state()) {
            QuitState::Ready => self.shown.quit_state(),
            QuitState::Asking => {
                self.switch();
                QuitState::Asking
            }
            quit_state => quit_state,
        }
    }

    /// Comes before each frame, and leaves in `raw` the events and the time that it is to get.
    pub fn filter_input(&mut self, context: &egui::Context, raw: &mut egui::RawInput) {
        let is_choosing_file = self.services.file_dialog.is_open();
        if is_choosing_file && raw.events.iter().any(input::is_press) {
            self.services.notices.say("A file dialog is open");
        }
        let dialog = context.memory(|memory| memory.top_modal_layer());
        let awaits_dialog = is_choosing_file || self.shown.awaits_dialog();
        self.input.filter(raw, dialog, awaits_dialog);
    }

    /// Gives the world's room.
    pub fn show(&mut self, ui: &mut egui::Ui, stats: &WindowStats) -> egui::Rect {
        Device::follow(ui.ctx());
        let mut asked = self.shown.menus().take_from_keys(ui.ctx());
        let room = self.shown.show(ui, &mut asked, stats);
        let menus = self.shown.menus();
        self.help =
            self.help.filter(|&page| help::show(ui.ctx(), page, menus, stats.adapter, &mut asked));
        for action in asked {
            match action {
                Action::Quit => self.begin_to_quit(),
                Action::Cancel => self.services.notices.dismiss(),
                Action::Help | Action::Guide | Action::About => {
                    self.help = Some(action).filter(|_| self.help != Some(action))
                }
                Action::Check if self.check.is_none() => {
                    self.shown.suspend();
                    self.check = Some(CheckDialog::start(&self.services));
                }
                Action::Manual => system::open_manual(ui.ctx(), &self.services.notices),
                Action::Switch => self.switch(),
                _ => {}
            }
            ui.ctx().request_repaint();
        }
        self.follow_arrival();
        if self.check.as_mut().is_some_and(|check| !check.show(ui.ctx(), stats.compiling)) {
            self.close_check();
        }
        if self.input.needs_frame() {
            ui.ctx().request_repaint();
        }
        self.services.notices.show(ui.ctx(), room);
        theme::show_focus(ui.ctx());
        room
    }
}

impl Drop for Workspace {
    /// A software driver crashes if the process ends while it works.
    fn drop(&mut self) {
        self.close_check();
        self.closed_checks.drain(..).for_each(Task::wait);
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
