//! Each cell's exact colour, with no effects.

use egui::Key;

use super::view::View;
use crate::app::actions::{Command, shift};
use crate::app::theme::icons;
use crate::render::ViewMode;

pub const PLAIN: &View = &View {
    hint: "Each cell's exact colour, with no light or blur",
    has_own_colors: true,
    ..View::new(Command::new("Plain view", &[shift(Key::V)]), ViewMode::Plain, icons::Grid2x2)
};
