//! What a tool is.

use std::any::Any;

use egui::Ui;

use super::hand::Hand;
use super::options::Options;
use crate::Materials;
use crate::app::actions::Command;
use crate::app::input::Device;
use crate::app::sand::sight::Sight;
use crate::world::{Parameters, Point};

#[derive(Debug)]
pub struct Tool {
    pub command: Command,
    /// It is short, and true with any device.
    pub hint: &'static str,
    /// What Shift and the right button add.
    pub mouse_hint: &'static str,
    /// Is called once, so what it makes keeps the tool's state.
    pub behaviour: fn() -> Box<dyn Behaviour>,
    /// It lays the chosen material, so it comes back after the eyedropper or a paste.
    pub uses_material: bool,
    /// The left button erases too.
    pub erases: bool,
    /// The left button drags the world.
    pub pans: bool,
    /// It needs frames while it is down, even if the pointer rests.
    pub acts_while_held: bool,
    pub right_button: RightButton,
    /// The tool that stands in for it while Shift is down.
    pub with_shift: Option<&'static Tool>,
}

#[derive(Debug)]
pub enum RightButton {
    /// The tool gets a drag that `erases`.
    Reverses,
    TakesEraser,
    Cancels,
}

impl Tool {
    /// What is true of a tool that does not say otherwise.
    pub const fn new(command: Command, behaviour: fn() -> Box<dyn Behaviour>) -> Self {
        Self {
            command,
            hint: "",
            mouse_hint: "",
            behaviour,
            uses_material: false,
            erases: false,
            pans: false,
            acts_while_held: false,
            right_button: RightButton::Reverses,
            with_shift: None,
        }
    }

    pub fn hint_for(&self, context: &egui::Context) -> String {
        match self.mouse_hint.is_empty() || Device::in_use(context) == Device::Finger {
            true => self.hint.into(),
            false => format!("{}. {}", self.hint, self.mouse_hint),
        }
    }
}

impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        self.command == other.command
    }
}

/// What a tool must know of the world.
pub struct ToolContext<'a> {
    pub parameters: &'a Parameters,
    pub materials: &'a Materials,
    pub playing: bool,
    /// How many cells from a star a click still hits it.
    pub grab_distance: f64,
}

#[derive(Clone, Copy)]
pub struct Drag {
    pub tool: &'static Tool,
    pub from: Point,
    pub to: Point,
    pub erases: bool,
}

pub trait Behaviour: Any {
    /// Says whether a drag begins.
    fn press(&mut self, _: &mut Hand, _: Drag, _: &ToolContext) -> bool {
        true
    }

    /// Where a drag ends while Shift is down.
    fn constrained(&self, _from: Point, to: Point) -> Point {
        to
    }

    /// The drag is only the last stretch of the pointer's way.
    fn moved(&mut self, _: &mut Hand, _: Drag, _: &ToolContext) {}

    /// Comes once a frame during a drag.
    fn held(&mut self, _: &mut Hand, _: &mut Drag, _seconds: f64) {}

    /// Does not come for a drag that is broken off.
    fn release(&mut self, _: &mut Hand, _: Drag, _: &ToolContext) {}

    /// Comes whichever tool is in hand.
    fn cancel(&mut self) {}

    /// A material that is to be the chosen one. It is asked for whichever tool is in hand.
    fn take_pick(&mut self) -> Option<String> {
        None
    }

    /// Whether a click works a switch or a button.
    fn can_press(&self, _: &Hand) -> bool {
        false
    }

    /// What the keys for a larger and a smaller brush do.
    fn resize(&mut self, hand: &mut Hand, larger: bool) {
        hand.resize_tip(larger);
    }

    /// At most two rows, under the tools' buttons.
    fn options(&mut self, _: &mut Ui, _: &mut Options) {}

    /// Draws over the world while the tool is in hand.
    fn mark(&self, _: &Sight) {}

    /// Draws what letting go would do.
    fn preview(&self, _: &Hand, _: Drag, _: &Sight) {}

    /// Draws at the pointer, or at the end of the drag.
    fn cursor(&mut self, _: &Hand, _at: Point, _: Option<Drag>, _: &Sight) {}
}
