//! Play, pause and speed, and the status line. Sand and critters share them.

use std::collections::VecDeque;
use std::time::Duration;

use egui::Ui;
use web_time::Instant;

use super::actions::Action;
use super::menus::Menus;
use super::runner::{Activity, Model};
use super::worker::Worker;
use super::{layout, theme};
use crate::world::Size;

/// The end of the slider, which stands for no limit.
const UNLIMITED: f64 = 4000.0;
pub const COMPILING: &str = "Compiling…";
/// More frames than this would take a software driver's cores from its compiler.
pub const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

pub struct Transport {
    pub playing: bool,
    pub speed: f64,
    /// "tick" or "turn".
    unit: &'static str,
    /// What the status line last said of the world.
    pub summary: String,
    pub can_step_back: bool,
    /// The switches of the menus that are on.
    pub ticked: Vec<Action>,
}

/// What the status line says of the window.
pub struct WindowStats<'a> {
    pub adapter: &'a str,
    pub frames_per_second: usize,
    /// While kernels are waited for: how many are ready, and of how many.
    pub compiling: Option<[usize; 2]>,
}

/// When each frame of the last second began.
#[derive(Default)]
pub struct FrameRate(VecDeque<Instant>);

impl FrameRate {
    /// Counts a frame, and gives the rate.
    pub fn count(&mut self, now: Instant) -> usize {
        self.0.retain(|&began| (now - began).as_secs() < 1);
        self.0.push_back(now);
        self.0.len()
    }
}

impl Transport {
    pub fn new(speed: u32, unit: &'static str) -> Self {
        Self {
            playing: true,
            speed: speed.into(),
            unit,
            summary: String::new(),
            can_step_back: false,
            ticked: Vec::new(),
        }
    }

    /// Tells the worker how to run.
    pub fn drive<M: Model>(&self, worker: &mut Worker<M>) {
        worker.set_speed(self.playing.then_some(if self.speed < UNLIMITED {
            self.speed
        } else {
            f64::INFINITY
        }));
    }

    pub fn pause<M: Model>(&mut self, worker: &mut Worker<M>) {
        self.playing = false;
        self.drive(worker);
    }

    /// Ignores actions that are not its own.
    pub fn perform<M: Model>(&mut self, action: Action, worker: &mut Worker<M>) {
        match action {
            Action::Play => {
                self.playing = !self.playing;
                self.drive(worker);
            }
            Action::Faster => self.speed = (self.speed * 2.0).min(UNLIMITED),
            Action::Slower => self.speed = (self.speed / 2.0).round().max(1.0),
            Action::Step => {
                self.pause(worker);
                worker.run(async |model| model.step(1).await);
            }
            _ => {}
        }
    }

    /// The menus and the controls. On a phone, all but play and pause fold into one menu.
    pub fn menu_bar(
        &mut self,
        ui: &mut Ui,
        menus: &Menus,
        asked: &mut Vec<Action>,
        after: impl FnMut(&mut Ui, Action),
    ) {
        if layout::is_compact(ui.ctx()) {
            ui.menu_button("Menu", |ui| {
                menus.show(ui, &self.ticked, asked, after);
                ui.separator();
                self.speed_slider(ui);
            });
            return self.play_button(ui, asked);
        }
        menus.show(ui, &self.ticked, asked, after);
        ui.separator();
        self.play_button(ui, asked);
        if !menus.in_arena {
            ui.add_enabled_ui(self.can_step_back, |ui| Action::StepBack.button(ui, "Back", asked));
        }
        Action::Step.button(ui, "Step", asked);
        ui.separator();
        self.speed_slider(ui);
        ui.separator();
    }

    fn play_button(&self, ui: &mut Ui, asked: &mut Vec<Action>) {
        let label = if self.playing { "⏸ Pause" } else { "⏵ Play" };
        let button =
            egui::Button::new(label).selected(!self.playing).min_size(egui::vec2(64.0, 0.0));
        asked.extend(ui.add(button).on_hover_text("Space").clicked().then_some(Action::Play));
    }

    fn speed_slider(&mut self, ui: &mut Ui) {
        ui.spacing_mut().slider_width = 66.0;
        let slider = egui::Slider::new(&mut self.speed, 1.0..=UNLIMITED)
            .logarithmic(true)
            .integer()
            .show_value(false);
        ui.add(slider).on_hover_text("Speed   PageUp, PageDown");
        let text = if self.speed < UNLIMITED {
            format!("{} {}s/s", self.speed, self.unit)
        } else {
            "unlimited".into()
        };
        ui.add_sized([74.0, 18.0], egui::Label::new(text));
    }

    /// `pointed` is what lies under the cursor.
    pub fn status(
        &mut self,
        ui: &mut Ui,
        (size, tick): (Size, u64),
        activity: Activity,
        stats: &WindowStats,
        pointed: &str,
    ) {
        let unit = self.unit;
        let rate =
            activity.rate.map_or_else(|| "…".into(), |rate| theme::count(rate.round() as u64));
        let place = format!("{}×{}  ·  {unit} {}  ·", size.width, size.height, theme::count(tick));
        let plain = ui.visuals().text_color();
        let (color, state) = match activity.busy_with {
            _ if let Some([ready, all]) = stats.compiling => {
                ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
                (theme::ACCENT, format!("{COMPILING} {ready} of {all}"))
            }
            Some(job) => (theme::ACCENT, job.into()),
            None if !self.playing => (theme::ACCENT, "paused".into()),
            None if activity.is_at_rest => (plain, "at rest".into()),
            None if activity.is_behind => {
                (theme::PROBLEM, format!("{rate} {unit}s/s: the GPU cannot keep up"))
            }
            None => (plain, format!("{rate} {unit}s/s")),
        };
        self.summary = format!("{place} {state}{pointed}");
        let is_compact = layout::is_compact(ui.ctx());
        let left = |ui: &mut Ui| {
            ui.label(place);
            ui.colored_label(color, state);
            if !is_compact {
                ui.label(format!("·  {} frames/s", stats.frames_per_second));
            }
            ui.strong(pointed);
        };
        let adapter = |ui: &mut Ui| (!is_compact).then(|| ui.weak(stats.adapter));
        ui.spacing_mut().interact_size.y = 18.0;
        egui::Sides::new().shrink_right().truncate().show(ui, left, adapter);
    }
}
