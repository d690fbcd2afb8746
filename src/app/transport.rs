//! Play, pause and speed, and the status line. Sand and critters share them.

use egui::Ui;

use super::actions::Action;
use super::runner::{Activity, Model};
use super::theme;
use super::worker::Worker;
use crate::world::Size;

/// The end of the slider, which stands for no limit.
const UNLIMITED: f64 = 4000.0;

pub struct Transport {
    pub playing: bool,
    pub speed: f64,
    /// "tick" or "turn".
    unit: &'static str,
}

/// What the status line says of the window.
pub struct WindowStats<'a> {
    pub adapter: &'a str,
    pub frames_per_second: usize,
}

impl Transport {
    pub fn new(speed: u32, unit: &'static str) -> Self {
        Self { playing: true, speed: speed.into(), unit }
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
                worker.run(|model| model.step(1));
            }
            _ => {}
        }
    }

    pub fn controls(&mut self, ui: &mut Ui, asked: &mut Vec<Action>) {
        ui.separator();

        let label = if self.playing { "⏸ Pause" } else { "⏵ Play" };
        let button =
            egui::Button::new(label).selected(!self.playing).min_size(egui::vec2(64.0, 0.0));
        asked.extend(ui.add(button).on_hover_text("Space").clicked().then_some(Action::Play));
        Action::Step.button(ui, "Step", asked);
        ui.separator();
        ui.spacing_mut().slider_width = 90.0;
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
        ui.separator();
    }

    /// `pointed` is what lies under the cursor.
    pub fn status(
        &self,
        ui: &mut Ui,
        (size, tick): (Size, u64),
        activity: Activity,
        stats: &WindowStats,
        pointed: &str,
    ) {
        let unit = self.unit;
        let rate =
            activity.rate.map_or_else(|| "…".into(), |rate| theme::count(rate.round() as u64));
        let left = |ui: &mut Ui| {
            ui.label(format!(
                "{}×{}  ·  {unit} {}  ·",
                size.width,
                size.height,
                theme::count(tick)
            ));
            match activity.busy_with {
                Some(job) => ui.colored_label(theme::ACCENT, job),
                None if !self.playing => ui.colored_label(theme::ACCENT, "paused"),
                None if activity.is_at_rest => ui.label("at rest"),
                None if activity.is_behind => ui.colored_label(
                    theme::PROBLEM,
                    format!("{rate} {unit}s/s: the GPU cannot keep up"),
                ),
                None => ui.label(format!("{rate} {unit}s/s")),
            };
            ui.label(format!("·  {} frames/s", stats.frames_per_second));
            ui.strong(pointed);
        };
        egui::Sides::new().shrink_right().truncate().show(ui, left, |ui| ui.weak(stats.adapter));
    }
}
