//! The usual look.

use super::view::View;
use crate::app::actions::Command;
use crate::app::theme::icons;
use crate::render::ViewMode;

pub const MATERIALS: &View = &View {
    hint: "Materials, with light, flames and foam",
    has_own_colors: true,
    ..View::new(Command::new("Materials view", &[]), ViewMode::Materials, icons::Eye)
};
