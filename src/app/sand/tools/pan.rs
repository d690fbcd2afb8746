//! Dragging the world, which the viewport does, and clicking switches without painting.

use egui::Key;

use super::hand::Hand;
use super::tool::{Behaviour, Drag, RightButton, Tool, ToolContext};
use crate::app::actions::{Command, key};
use crate::app::editor::pressing;

pub const PAN: &Tool = &Tool {
    hint: "Drag the world, or press a switch",
    pans: true,
    right_button: RightButton::TakesEraser,
    ..Tool::new(Command::new("Pan", &[key(Key::H)]), || Box::new(Pan))
};

struct Pan;

impl Behaviour for Pan {
    fn press(&mut self, hand: &mut Hand, Drag { to, .. }: Drag, _: &ToolContext) -> bool {
        hand.run(async move |editor| pressing::press(&mut editor.work, to).await.map(drop));
        true
    }

    fn can_press(&self, _: &Hand) -> bool {
        true
    }
}
