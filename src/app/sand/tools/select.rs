//! Selecting a rectangle.

use egui::{Key, Ui};

use super::hand::Hand;
use super::options::Options;
use super::outlines::{corners, outline, show_size};
use super::tool::{Behaviour, Drag, RightButton, Tool, ToolContext};
use crate::app::actions::{Action, Command, key};
use crate::app::sand::sight::Sight;
use crate::world::{Point, Rect, shapes};

pub const SELECT: &Tool = &Tool {
    hint: "Drag round a part of the world",
    right_button: RightButton::TakesEraser,
    ..Tool::new(Command::new("Select", &[key(Key::M)]), || Box::new(Select))
};

struct Select;

impl Behaviour for Select {
    fn constrained(&self, from: Point, to: Point) -> Point {
        shapes::squared(from, to)
    }

    fn release(&mut self, hand: &mut Hand, Drag { from, to, .. }: Drag, now: &ToolContext) {
        let area = Rect::spanning(from, to).clipped(now.parameters.size);
        hand.selection = (from != to && area.size().cells() > 0).then_some(area);
    }

    fn options(&mut self, ui: &mut Ui, options: &mut Options) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal(|ui| {
            for action in [Action::Cut, Action::Copy, Action::Paste] {
                action.button(ui, action.label(), options.asked);
            }
            Action::KeepStamp.button(ui, "Keep as stamp", options.asked);
        });
        ui.horizontal(|ui| {
            options.turn_buttons(ui);
            Action::Stamps.button(ui, "Stamps…", options.asked);
        });
    }

    fn preview(&self, _: &Hand, Drag { from, to, .. }: Drag, sight: &Sight) {
        outline(sight.painter, corners(sight.viewport.on_screen(Rect::spanning(from, to))));
        show_size(sight, from, to);
    }
}
