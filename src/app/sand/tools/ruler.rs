//! Measuring lengths and angles.

use egui::{Key, Ui};

use super::hand::Hand;
use super::options::{Options, hint_row};
use super::tool::{Behaviour, Drag, Tool, ToolContext};
use crate::app::actions::{Action, Command, shift};
use crate::app::sand::sight::Sight;
use crate::instruments::Stopwatch;
use crate::world::{Point, check_point, shapes};

pub const RULER: &Tool = &Tool {
    hint: "Drag to measure a length and an angle",
    ..Tool::new(Command::new("Ruler", &[shift(Key::R)]), || Box::new(Ruler))
};

struct Ruler;

impl Behaviour for Ruler {
    fn constrained(&self, from: Point, to: Point) -> Point {
        shapes::straightened(from, to)
    }

    fn release(&mut self, hand: &mut Hand, drag: Drag, _: &ToolContext) {
        hand.change_instruments(move |instruments| {
            instruments.ruler = (drag.from != drag.to && !drag.erases)
                .then_some([drag.from, check_point(drag.to)?]);
            Ok(())
        });
    }

    fn options(&mut self, ui: &mut Ui, options: &mut Options) {
        hint_row(ui, "Drag to measure. A click puts it away.");
        let text = match options.report.view.parameters.instruments.stopwatch {
            None => "Start the stopwatch",
            Some(Stopwatch { stopped: None, .. }) => "Stop the stopwatch",
            Some(_) => "Put the stopwatch away",
        };
        ui.horizontal(|ui| Action::Stopwatch.button(ui, text, options.asked));
    }

    fn preview(&self, _: &Hand, Drag { from, to, erases, .. }: Drag, sight: &Sight) {
        if from != to && !erases {
            sight.marks().ruler([from, to]);
        }
    }
}
