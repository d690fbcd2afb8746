//! Each cell's exact colour, with no effects.

use egui::Key;

use super::view::View;
use crate::app::actions::{Command, shift};
use crate::render::ViewMode;

pub const PLAIN: &View = &View {
    has_own_colors: true,
    ..View::new(Command::new("Plain view", &[shift(Key::V)]), ViewMode::Plain)
};
