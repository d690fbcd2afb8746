//! How near each solid is to snapping.

use egui::Key;

use super::legend::show_legend;
use super::view::View;
use crate::app::actions::{Command, shift};
use crate::app::theme::icons;
use crate::render::ViewMode;
use crate::scales;

pub const STRESS: &View = &View {
    hint: "With collapse on, a solid snaps where it stays at 100%",
    overlay: |sight| show_legend(sight, scales::STRESS, "%", None),
    ..View::new(Command::new("Stress view", &[shift(Key::S)]), ViewMode::Stress, icons::Weight)
};
