//! The sand world's window.

mod cell_grid;
mod commands;
mod demo_size;
mod dialogs;
mod file_picker;
mod gallery;
mod heat_view;
mod import_dialog;
mod materials_editor;
mod outlines;
mod overlay;
mod palette;
mod panel;
mod questions;
mod recorder;
#[cfg(target_family = "wasm")]
mod sharing;
mod shelves;
mod tool_options;

use std::sync::Arc;
use std::sync::mpsc::Receiver;

pub use demo_size::demo_size;
use egui::{Event, PointerButton, Ui};

use super::actions::Action;
use super::editor::{
    Editor, MaterialsFile, Origin, Probe, Prompt, Report, Start, Storage, Tool, ToolContext,
    Toolbox,
};
use super::mode::{Mode, QuitState, Services};
use super::notices::Notices;
use super::runner::{Activity, Message};
use super::system::{self, Watch};
use super::transport::{Transport, WindowStats};
use super::viewport::Viewport;
use super::worker::Worker;
use super::{IN_BROWSER, layout};
use crate::Result;
use crate::gpu::Gpu;
use crate::render::{Renderer, ViewMode};
use crate::world::{Point, Size};

pub struct SandMode {
    services: Services,
    gpu: Arc<Gpu>,
    notices: Notices,
    storage: Storage,
    worker: Worker<Editor>,
    report: Report,
    prompts: Receiver<Prompt>,
    /// Each job that is likely to end in a prompt holds a clone.
    prompting_jobs: Arc<()>,
    awaits_prompt: bool,
    quit_state: QuitState,
    transport: Transport,
    viewport: Viewport,
    toolbox: Toolbox,
    renderer: Renderer,
    shows_cell_grid: bool,
    frames_drawn: u64,
    probe: Probe,
    materials_watch: Option<(std::path::PathBuf, Watch)>,
    palette: palette::Palette,
    overlay: overlay::Overlay,
    materials_editor: materials_editor::MaterialsEditor,
    is_drawer_open: bool,
    file_picker: file_picker::FilePicker,
    dialog: Option<dialogs::Dialog>,
    recorder: recorder::Recorder,
    /// A press that closes a menu or the drawer must not paint.
    had_popup: bool,
}

fn usual_radius(size: Size) -> i32 {
    (size.width.min(size.height) as i32 / 40).min(super::editor::MAX_RADIUS)
}

fn tool_context<'a>(
    report: &'a Report,
    transport: &Transport,
    viewport: &Viewport,
) -> ToolContext<'a> {
    ToolContext {
        parameters: &report.view.parameters,
        materials: report.view.materials(),
        playing: transport.playing,
        grab_distance: f64::from(14.0 / viewport.points_per_cell()),
    }
}

impl SandMode {
    pub async fn new(services: &Services, start: Start) -> Result<Self> {
        let (Services { gpu, notices, materials_file, .. }, storage) = (services, Storage::usual());
        let watched = materials_file.clone();
        let watched = watched.map(|path| MaterialsFile { path, table: services.materials.clone() });
        let Start { world, note, offers_last_world, is_paused } = start;
        let (editor, prompts) =
            Editor::new(gpu, notices, storage.clone(), watched, (&world, note)).await?;
        let worker = Worker::new(editor, services.slice, notices);
        system::on_sudden_exit(worker.stopper());
        let last_world = storage.autosaves().list().await.unwrap_or_default().into_iter().next();
        let offer = last_world.filter(|_| offers_last_world);
        let mut transport = Transport::new(world.speed, "tick");
        transport.playing = !is_paused;
        let renderer = Renderer::new(gpu)?;
        let mut overlay = overlay::Overlay::new(&renderer, offer).await?;
        overlay.tells_of_pause = is_paused;
        Ok(Self {
            services: services.clone(),
            gpu: gpu.clone(),
            notices: notices.clone(),
            report: worker.report().0,
            worker,
            prompts,
            prompting_jobs: Arc::default(),
            awaits_prompt: false,
            quit_state: QuitState::Staying,
            transport,
            viewport: Viewport::new(world.size),
            toolbox: Toolbox::new(usual_radius(world.size)),
            renderer,
            shows_cell_grid: true,
            frames_drawn: 0,
            probe: Probe::default(),
            materials_watch: materials_file
                .as_ref()
                .map(|path| (path.clone(), Watch::new(path, notices))),
            palette: palette::Palette::default(),
            overlay,
            storage,
            materials_editor: Default::default(),
            is_drawer_open: false,
            file_picker: Default::default(),
            dialog: None,
            recorder: recorder::Recorder::default(),
            had_popup: false,
        })
    }

    fn size(&self) -> Size {
        self.report.view.parameters.size
    }

    fn shows(&self, mode: ViewMode) -> bool {
        self.renderer.view_mode() == mode
    }

    fn catch_up(&mut self) -> Activity {
        let (report, activity) = self.worker.report();
        if report.view.parameters.size != self.size() {
            self.toolbox.tip.radius = usual_radius(report.view.parameters.size);
            self.toolbox.selection = None;
        }
        if report.generation != self.report.generation || report.view.parameters.size != self.size()
        {
            self.transport.speed = report.view.parameters.speed.into();
            self.viewport.framing.fit();
            self.overlay.hide_greeting();
        }
        self.report = report;
        if let Some((path, _)) =
            self.materials_watch.as_ref().filter(|(_, watch)| watch.has_changed())
        {
            let path = path.clone();
            self.send_materials();
            self.worker.run_slow("Reloading materials…", async move |editor| {
                editor.reload_materials(&path).await;
                Ok(())
            });
        }
        activity
    }

    fn send_jobs(&mut self) {
        self.toolbox
            .jobs
            .drain(..)
            .for_each(|(label, job)| self.worker.send(Message::Job(label, job)));
    }

    fn cell_at(&self, position: egui::Pos2) -> Point {
        // Far beyond the world nothing changes but the length of a stroke's path.
        let [x, y] =
            self.viewport.cell_at(position).map(|along| along.floor().clamp(-1e5, 1e5) as i32);
        (x, y)
    }

    /// Goes event by event, so that a stroke keeps its shape however slow the frames are.
    fn use_tools(&mut self, context: &egui::Context) {
        let now = tool_context(&self.report, &self.transport, &self.viewport);
        for event in std::mem::take(&mut self.viewport.events) {
            match event {
                Event::PointerButton { button: PointerButton::Middle, .. } => {}
                Event::PointerButton { pressed: false, modifiers, .. } => {
                    self.toolbox.constrain(modifiers.shift, &now);
                    self.toolbox.release(&now);
                }
                Event::PointerButton { pos, button, modifiers, .. }
                    if self.viewport.is_exposed(context, pos)
                        && !modifiers.alt
                        && !self.had_popup =>
                {
                    self.overlay.hide_greeting();
                    self.toolbox.constrain(modifiers.shift, &now);
                    self.toolbox.press(self.cell_at(pos), button == PointerButton::Secondary, &now);
                }
                Event::PointerMoved(position) => self.toolbox.move_to(self.cell_at(position), &now),
                Event::WindowFocused(false) => self.toolbox.finish(),
                _ => {}
            }
        }
        self.toolbox.constrain(context.input(|input| input.modifiers.shift), &now);
        self.had_popup = egui::Popup::is_any_open(context)
            || self.is_drawer_open
            || self.had_popup && self.viewport.fingers.is_unsure();
        self.toolbox.update(&now, context.input(|input| input.stable_dt).min(0.1).into());
        if self
            .toolbox
            .drag
            .is_some_and(|drag| matches!(drag.tool, Tool::Spray | Tool::Warm | Tool::Cool))
        {
            context.request_repaint();
        }
        self.send_jobs();

        let cell = self.viewport.hovered(context).map(|position| self.cell_at(position));
        self.renderer.pointed = cell;
        let probe = Probe {
            cell,
            counts: self.palette.shows_counts,
            nets: self.shows(ViewMode::Nets),
            close_up: self.lettered_area(),
        };
        if std::mem::replace(&mut self.probe, probe) != probe {
            self.worker.ask(move |editor| editor.probe = probe);
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        let mut recent = None;
        (self.transport.can_step_back, self.transport.ticked) =
            (self.report.can_step_back, self.ticked());
        self.transport.menu_bar(ui, false, asked, |ui, after| {
            if after == Action::OpenTyped {
                ui.menu_button("Recent files", |ui| {
                    recent = file_picker::recent_files(ui, &self.storage)
                });
            }
        });
        if let Some(path) = recent {
            self.open_after_asking(Origin::File(path));
        }
        let is_roomy = !layout::is_compact(ui.ctx());
        if is_roomy {
            let mut collapse = self.report.view.parameters.collapse;
            let hint =
                format!("Solids that nothing holds fall   {}", Action::Collapse.shortcut(ui.ctx()));
            let switch = ui.checkbox(&mut collapse, "Collapse").on_hover_text(hint);
            asked.extend(switch.changed().then_some(Action::Collapse));
            ui.separator();
        }
        ui.add_enabled_ui(self.report.can_undo, |ui| Action::Undo.button(ui, "Undo", asked));
        ui.add_enabled_ui(self.report.can_redo, |ui| Action::Redo.button(ui, "Redo", asked));
        if is_roomy && ui.available_width() > 50.0 {
            Action::Clear.button(ui, "Clear", asked);
            ui.separator();
        }
        let shares = IN_BROWSER.then_some((Action::Share, "Share"));
        let buttons = [(Action::Gallery, "Scenes")].into_iter().chain(shares);
        for (action, text) in buttons.chain([(Action::Switch, "Critters")]) {
            if ui.available_width() > 50.0 {
                action.button(ui, text, asked);
            }
        }
    }
}

impl Mode for SandMode {
    fn title(&self) -> String {
        let document = &self.report.document;
        format!("{}{} - Sandsweep", if document.is_unsaved { "*" } else { "" }, document.title)
    }

    fn show(&mut self, ui: &mut Ui, asked: &mut Vec<Action>, stats: &WindowStats) -> egui::Rect {
        let (activity, context) = (self.catch_up(), ui.ctx().clone());
        egui::Panel::top("menus")
            .show(ui, |ui| egui::MenuBar::new().ui(ui, |ui| self.top_bar(ui, asked)));
        let pointed = self.probe.cell.zip(self.report.readout.pointed.as_ref());
        let celsius =
            self.report.readout.celsius.map_or(String::new(), |it| format!(", {it:.1} °C,"));
        let pointed = pointed
            .map(|((x, y), name)| format!("  {}{celsius} at {x}, {y}", palette::spoken(name)))
            .unwrap_or_default();
        let place = (self.size(), self.report.view.parameters.tick);
        egui::Panel::bottom("status")
            .show(ui, |ui| self.transport.status(ui, place, activity, stats, &pointed));
        self.show_side_panel(ui, asked);
        self.show_materials_editor(ui);

        self.viewport.update(ui, self.size(), self.toolbox.tool == Tool::Pan);
        asked.iter().for_each(|&action| self.perform(action, &context));
        self.use_tools(&context);
        self.show_overlay(ui, asked);
        self.follow_prompts();
        self.follow_files(&context);
        self.show_dialog(&context);
        self.feed_recording();
        self.viewport.rect
    }

    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        window: &wgpu::TextureView,
    ) -> Result<()> {
        let Some(target) = self.viewport.target(self.viewport.rect, window) else { return Ok(()) };
        // The first frame should not wait for what only later ones may need.
        self.frames_drawn += 1;
        if self.frames_drawn == 2 {
            self.renderer.prepare(encoder, target, &self.report.view)?;
        }
        self.renderer.draw(encoder, target, &self.report.view, &self.viewport.framing.camera())?;
        self.draw_minimap(encoder, window)
    }

    fn awaits_dialog(&self) -> bool {
        self.awaits_prompt || self.file_picker.has_answer() || self.quit_state == QuitState::Storing
    }

    fn begin_to_quit(&mut self) {
        self.suspend();
        self.transport.pause(&mut self.worker);
        self.worker.run_slow("Keeping your work…", Editor::quit);
        self.quit_state = QuitState::Storing;
    }

    fn quit_state(&mut self) -> QuitState {
        self.follow_prompts();
        let quit_state = self.quit_state;
        if quit_state == QuitState::Asking {
            self.quit_state = QuitState::Staying;
        }
        quit_state
    }

    fn resume(&mut self) {
        self.transport.drive(&mut self.worker);
    }

    fn suspend(&mut self) {
        self.toolbox.finish();
        self.send_jobs();
        self.send_materials();
        self.worker.set_speed(None);
    }

    #[cfg(target_family = "wasm")]
    fn store_now(&mut self) {
        self.send_materials();
        self.worker.ask(Editor::hurry_autosave);
    }

    #[cfg(target_family = "wasm")]
    fn is_at_risk(&self, has_storage: bool) -> bool {
        let Report { document, at_risk, .. } = self.worker.report().0;
        document.is_unsaved
            && (!has_storage || at_risk.is_some_and(|at| at <= web_time::Instant::now()))
    }

    #[cfg(target_family = "wasm")]
    fn transport(&self) -> &Transport {
        &self.transport
    }
}
