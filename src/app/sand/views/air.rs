//! Pressure and wind.

use egui::Key;

use super::legend::show_legend;
use super::view::View;
use crate::app::actions::{Command, shift};
use crate::app::theme::icons;
use crate::render::ViewMode;
use crate::scales;

pub const AIR: &View = &View {
    hint: "Colours stand for pressure, and streaks for the wind",
    inquiry: |inquiry| inquiry.air = true,
    overlay: |sight| {
        show_legend(sight, scales::PRESSURE, "kPa", sight.report.readout.air.map(|it| it.pressure));
    },
    ..View::new(Command::new("Air view", &[shift(Key::A)]), ViewMode::Air, icons::Tornado)
};
