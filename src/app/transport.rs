//! Play, pause and speed, and the status line. Sand and critters share them.

use std::collections::VecDeque;
use std::time::Duration;

use egui::Ui;
use web_time::Instant;

use super::actions::Action;
use super::bar::{Bar, Item};
use super::menus::Menus;
use super::runner::{Activity, Model};
use super::theme::icons;
use super::worker::Worker;
use super::{layout, theme};
use crate::world::Size;

/// The end of the slider, which stands for no limit.
const UNLIMITED: f64 = 4000.0;
const MENU_WIDTH: f32 = 190.0;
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

    /// The menus and the controls. Under fingers, the menus and the speed fold into one menu.
    pub fn menu_bar(&mut self, bar: &mut Bar, menus: &Menus, after: impl FnMut(&mut Ui, Action)) {
        if bar.is_compact() {
            let menu = egui::Popup::menu(&bar.opener(icons::Menu, "Menu"));
            menu.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
                ui.set_width(MENU_WIDTH);
                ui.spacing_mut().button_padding.x = 8.0;
                menus.show(ui, &self.ticked, bar.asked, after);
                ui.horizontal(|ui| self.speed_slider(ui, 100.0, true));
            });
        } else {
            bar.ui.scope(|ui| {
                ui.spacing_mut().button_padding.x = 4.0;
                menus.show(ui, &self.ticked, bar.asked, after);
            });
        }
        bar.separator();
        if !menus.in_arena {
            bar.add(Item::new(Action::StepBack, icons::StepBack, 10).enabled(self.can_step_back));
        }
        let icon = if self.playing { icons::Pause } else { icons::Play };
        bar.add(Item { is_on: Some(!self.playing), ..Item::new(Action::Play, icon, 2) });
        bar.add(Item::new(Action::Step, icons::StepForward, if menus.in_arena { 3 } else { 9 }));
        if !bar.is_compact() {
            let is_wordy = bar.is_wordy();
            bar.ui.add_space(4.0);
            self.speed_slider(bar.ui, if is_wordy { 80.0 } else { 56.0 }, is_wordy);
        }
        bar.separator();
    }

    fn speed_slider(&mut self, ui: &mut Ui, width: f32, has_text: bool) {
        let text = if self.speed < UNLIMITED {
            format!("{} {}s/s", self.speed, self.unit)
        } else {
            "unlimited".into()
        };
        let slider = egui::Slider::new(&mut self.speed, 1.0..=UNLIMITED)
            .logarithmic(true)
            .integer()
            .show_value(false);
        ui.scope(|ui| {
            let height = if layout::is_compact(ui.ctx()) { theme::FINGER } else { 18.0 };
            (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (width, height);
            let hint = format!("Speed: {text}   PageUp, PageDown");
            ui.add(slider).accessible_name("Speed").on_hover_text(hint);
        });
        if has_text {
            ui.add_sized([78.0, 18.0], egui::Label::new(text));
        }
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
        if layout::is_compact(ui.ctx()) {
            // It gets no room of its own, and lies over the world.
            let (painter, font) = (ui.painter(), egui::FontId::proportional(11.0));
            let text = painter.layout_no_wrap(self.summary.clone(), font, color);
            let at = ui.available_rect_before_wrap().min + egui::vec2(6.0, 4.0);
            let ground = egui::Rect::from_min_size(at, text.size()).expand(2.0);
            painter.rect_filled(ground, 3.0, egui::Color32::from_black_alpha(210));
            painter.galley(at, text, color);
            return;
        }
        let left = |ui: &mut Ui| {
            ui.label(place);
            ui.colored_label(color, state);
            ui.label(format!("·  {} frames/s", stats.frames_per_second));
            ui.strong(pointed);
        };
        egui::Panel::bottom("status").show(ui, |ui| {
            egui::Sides::new().shrink_right().truncate().show(ui, left, |ui| ui.weak(stats.adapter))
        });
    }
}
