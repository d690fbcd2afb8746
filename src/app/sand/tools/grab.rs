//! Dragging and throwing bodies.

use egui::{Color32, CursorIcon, Key, Stroke};

use super::hand::Hand;
use super::tool::{Behaviour, Drag, RightButton, Tool, ToolContext};
use crate::app::IN_BROWSER;
use crate::app::actions::{Command, key, shift};
use crate::app::editor::gripping;
use crate::app::sand::sight::Sight;
use crate::world::{Point, Rect};

/// In a page, J shares.
const KEY: egui::KeyboardShortcut = if IN_BROWSER { shift(Key::J) } else { key(Key::J) };

pub const GRAB: &Tool = &Tool {
    hint: "Drag a loose solid, let go to throw",
    right_button: RightButton::TakesEraser,
    ..Tool::new(Command::new("Grab", &[KEY]), || Box::new(Grab))
};

struct Grab;

impl Behaviour for Grab {
    fn press(&mut self, hand: &mut Hand, Drag { to, .. }: Drag, _: &ToolContext) -> bool {
        hand.run(async move |editor| gripping::grab(&mut editor.work, to).await);
        true
    }

    fn moved(&mut self, hand: &mut Hand, Drag { to, .. }: Drag, _: &ToolContext) {
        hand.run(async move |editor| gripping::drag(&mut editor.work, to));
    }

    fn cursor(&mut self, _: &Hand, at: Point, drag: Option<Drag>, sight: &Sight) {
        let icon = if drag.is_some() { CursorIcon::Grabbing } else { CursorIcon::Grab };
        sight.painter.ctx().set_cursor_icon(icon);
        let centre = sight.viewport.on_screen(Rect::spanning(at, at)).center();
        sight.painter.circle_stroke(centre, 5.0, Stroke::new(1.5, Color32::WHITE));
    }
}
