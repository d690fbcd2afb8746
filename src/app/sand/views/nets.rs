//! The nets of circuits.

use egui::Key;

use super::view::View;
use crate::app::actions::{Command, key};
use crate::app::theme::icons;
use crate::render::ViewMode;

pub const NETS: &View = &View {
    hint: "Each net has a colour, and the one pointed at is white",
    inquiry: |inquiry| inquiry.nets = true,
    ..View::new(Command::new("Net view", &[key(Key::N)]), ViewMode::Nets, icons::Zap)
};
