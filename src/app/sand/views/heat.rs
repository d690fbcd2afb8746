//! Temperatures.

use egui::Key;

use super::legend::show_legend;
use super::view::View;
use crate::app::actions::{Command, key};
use crate::app::theme::icons;
use crate::render::ViewMode;
use crate::scales;

pub const HEAT: &View = &View {
    hint: "Colours stand for temperatures",
    overlay: |sight| show_legend(sight, scales::HEAT, "°C", sight.report.readout.celsius),
    ..View::new(Command::new("Heat view", &[key(Key::V)]), ViewMode::Heat, icons::Thermometer)
};
