//! The sand world's window.
//!
//! [`SandMode`] only puts its parts in order. What it offers comes from five lists: [`tools`],
//! [`views`], [`panels`], [`dialogs`] and [`settings`].

mod banners;
mod bars;
mod cell_grid;
mod commands;
pub mod demo_size;
mod desk;
mod dialogs;
mod errands;
mod file_picker;
mod minimap;
mod own_materials;
mod palette;
mod pane;
mod panels;
mod pointer;
mod recorder;
mod remote;
pub mod settings;
mod side_panel;
mod sight;
mod strip;
mod titles;
pub mod tools;
mod views;

use banners::Banners;
use desk::{Desk, Dialog, Panel, Request};
use dialogs::instruments::WriteLabel;
use egui::Ui;
use errands::{Errands, Question};
use palette::{Favourites, Palette};
use pane::Pane;
use pointer::Pointer;
use recorder::Recorder;
use remote::Remote;
use side_panel::SidePanel;
use tools::Toolbox;

use super::actions::Action;
use super::bar;
use super::editor::{Origin, Start};
use super::menus::Menus;
use super::mode::{Mode, QuitState, Services};
use super::runner::Activity;
use super::shape::Shape;
use super::transport::WindowStats;
use crate::Result;
use crate::world::Size;

pub struct SandMode {
    services: Services,
    menus: Menus,
    remote: Remote,
    pane: Pane,
    toolbox: Toolbox,
    pointer: Pointer,
    side_panel: SidePanel,
    panels: Vec<Box<dyn Panel>>,
    dialog: Option<Box<dyn Dialog>>,
    banners: Banners,
    errands: Errands,
    recorder: Recorder,
}

fn usual_radius(size: Size) -> i32 {
    (size.width.min(size.height) as i32 / 40).min(tools::MAX_RADIUS)
}

impl SandMode {
    pub async fn new(services: &Services, start: Start) -> Result<Self> {
        let (size, panels) = (start.world.size, panels::all());
        let autosaves = start.offers_last_world.then(|| services.storage.autosaves());
        let favourites = Favourites::load(&services.storage.folder).await;
        let palette = Palette::new(start.world.materials(), favourites);
        Ok(Self {
            services: services.clone(),
            menus: commands::menus(&panels),
            remote: Remote::new(services, start).await?,
            pane: Pane::new(&services.gpu, size)?,
            toolbox: Toolbox::new(usual_radius(size)),
            pointer: Pointer::default(),
            side_panel: SidePanel { palette, open_drawer: None },
            panels,
            dialog: None,
            banners: Banners::new(autosaves).await,
            errands: Errands::new(services),
            recorder: Recorder::default(),
        })
    }

    pub fn open_after_asking(&mut self, origin: Origin) {
        self.request(Request::Open(origin));
    }

    /// Takes a step of an errand. Its question, if it has one, replaces the open dialog.
    fn run_errand(&mut self, step: impl FnOnce(&mut Errands, &mut Remote) -> Question) {
        self.dialog = step(&mut self.errands, &mut self.remote).or(self.dialog.take());
    }

    fn request(&mut self, request: Request) {
        self.run_errand(|errands, remote| errands.carry_out(request, remote));
    }

    /// Lends the desk to panels or a dialog, and then carries out their requests.
    fn at_desk<T>(&mut self, work: impl FnOnce(&mut Desk, &mut [Box<dyn Panel>]) -> T) -> T {
        let Self { services, remote, toolbox, errands, panels, .. } = self;
        let materials = &mut errands.materials;
        let mut desk = Desk { services, remote, toolbox, materials, requests: Vec::new() };
        let outcome = work(&mut desk, panels);
        desk.requests.into_iter().for_each(|request| self.request(request));
        pointer::send_jobs(&mut self.toolbox, &self.remote);
        outcome
    }

    fn catch_up(&mut self) -> Activity {
        let (report, activity) = self.remote.worker.report();
        let size = report.view.parameters.size;
        let is_resized = size != self.remote.size();
        if is_resized {
            self.toolbox.hand.tip.radius = usual_radius(size);
            self.toolbox.hand.selection = None;
        }
        let is_another = report.generation != self.remote.report.generation;
        if is_resized || is_another {
            self.remote.transport.speed = report.view.parameters.speed.into();
            self.pane.viewport.framing.fit();
        }
        // A first world that is only fitted to the GPU has nothing to undo, and is still greeted.
        if is_another || is_resized && report.can_undo {
            self.banners.hide_greeting();
        }
        self.remote.report = report;
        self.errands.materials.reload_if_changed(&self.remote);
        activity
    }

    fn show_command_bar(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        self.remote.transport.ticked = self.ticked();
        let (Self { menus, remote, pane, services, .. }, mut recent) = (&mut *self, None);
        bar::show(ui, asked, |bar| {
            recent = bars::commands(bar, menus, (remote, pane), &services.storage)
        });
        if let Some(recent) = recent {
            self.open_after_asking(Origin::File(recent));
        }
    }

    fn follow_pointer(&mut self, context: &egui::Context) {
        let Self { remote, pane, toolbox, side_panel, .. } = self;
        if self.pointer.use_tools(context, toolbox, &mut pane.viewport, remote) {
            self.banners.hide_greeting();
        }
        if let Some((old, label)) = toolbox.hand.label_to_write.take() {
            self.dialog = Some(Box::new(WriteLabel { old, label }));
        }
        pane.follow_pointer(context);
        let mut inquiry = pane.inquiry(remote.size());
        inquiry.counts |= side_panel.palette.shows_counts();
        self.panels.iter().for_each(|panel| panel.inquiry(&mut inquiry));
        remote.set_inquiry(inquiry);
    }

    fn show_banners(&mut self, context: &egui::Context, asked: &[Action]) {
        let Self { banners, remote, pane, .. } = self;
        banners.follow(remote, asked, self.toolbox.drag.is_some());
        let (is_paused, is_recording) = (remote.has_opened_paused, self.recorder.is_recording());
        if let Some(origin) = banners.show(context, &pane.viewport, is_paused, is_recording) {
            self.open_after_asking(origin);
        }
    }

    fn show_dialog(&mut self, context: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        if self.at_desk(|desk, _| dialogs::show(dialog.as_mut(), context, desk)) {
            self.dialog = Some(dialog);
        } else {
            context.request_repaint();
        }
    }

    /// The name of the open world's autosave, which it may not have yet.
    #[cfg(target_family = "wasm")]
    pub fn slot(&self) -> &str {
        &self.remote.report.document.slot
    }

    /// The last snapshot, which needs no device.
    #[cfg(target_family = "wasm")]
    pub fn rescue(&self) -> Result<Start> {
        let report = self.remote.worker.report().0;
        let start = Start::new(report.latest.world()?, report.document.handed_on());
        Ok(Start { is_paused: !self.remote.transport.playing, ..start })
    }
}

impl Mode for SandMode {
    fn title(&self) -> String {
        let document = &self.remote.report.document;
        format!("{}{} - Sandsweep", if document.is_unsaved { "*" } else { "" }, document.title)
    }

    fn menus(&self) -> &Menus {
        &self.menus
    }

    fn show(&mut self, ui: &mut Ui, asked: &mut Vec<Action>, stats: &WindowStats) -> egui::Rect {
        let (activity, context) = (self.catch_up(), ui.ctx().clone());
        self.show_command_bar(ui, asked);
        bars::status(ui, &mut self.remote, self.pane.pointed(), activity, stats);
        let buttons = side_panel::buttons(&context, &self.toolbox, &self.panels);
        let Self { side_panel, remote, toolbox, pane, .. } = self;
        side_panel.show(ui, (&remote.report, &buttons), toolbox, pane, asked);
        // Before the panels that come and go.
        remote.set_view_shape(Shape::of(ui.available_size().into()));
        self.at_desk(|desk, panels| panels.iter_mut().for_each(|panel| panel.show(ui, desk)));

        self.pane.viewport.update(ui, self.remote.size(), self.toolbox.tool.pans);
        asked.iter().for_each(|&action| self.perform(action, &context));
        // Quitting pauses, but the user has not.
        if !self.errands.is_quitting() {
            self.remote.share_pause();
        }
        self.follow_pointer(&context);
        self.pane.show_overlay(ui, &self.remote.report, &mut self.toolbox);
        self.show_banners(&context, asked);

        self.run_errand(Errands::follow_prompts);
        self.run_errand(Errands::follow_picker);
        self.run_errand(|errands, remote| errands.follow_drop(&context, remote));
        self.show_dialog(&context);
        self.recorder.feed(&self.remote.report.view);
        self.pane.viewport.rect
    }

    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        window: &wgpu::TextureView,
    ) -> Result<()> {
        self.pane.draw(encoder, window, &self.remote.report.view)
    }

    fn awaits_dialog(&self) -> bool {
        self.errands.awaits_dialog(&self.remote)
    }

    fn begin_to_quit(&mut self) {
        self.suspend();
        self.errands.begin_to_quit(&mut self.remote);
    }

    fn quit_state(&mut self) -> QuitState {
        self.run_errand(Errands::follow_prompts);
        self.errands.take_quit_state()
    }

    fn resume(&mut self) {
        self.remote.transport.drive(&mut self.remote.worker);
    }

    fn suspend(&mut self) {
        self.toolbox.finish();
        pointer::send_jobs(&mut self.toolbox, &self.remote);
        self.errands.materials.send_change(&self.remote);
        self.remote.worker.set_speed(None);
    }

    #[cfg(target_family = "wasm")]
    fn store_now(&mut self) {
        self.errands.materials.send_change(&self.remote);
        self.remote.worker.ask(|editor| editor.hurry_autosave());
    }

    #[cfg(target_family = "wasm")]
    fn is_at_risk(&self, has_storage: bool) -> bool {
        let super::editor::Report { document, at_risk, .. } = self.remote.worker.report().0;
        document.is_unsaved
            && (!has_storage || at_risk.is_some_and(|at| at <= web_time::Instant::now()))
    }

    #[cfg(target_family = "wasm")]
    fn transport(&self) -> &super::transport::Transport {
        &self.remote.transport
    }
}
