//! Placing, moving and removing labels.

use egui::{Key, Ui};

use super::hand::Hand;
use super::options::{Options, hint_row};
use super::tool::{Behaviour, Drag, Tool, ToolContext};
use crate::app::actions::{Command, shift};
use crate::app::sand::sight::Sight;
use crate::instruments::Label;
use crate::world::Parameters;

pub const LABEL: &Tool = &Tool {
    hint: "Writes on the world",
    mouse_hint: "Click to write, or drag from the text to what it points at",
    ..Tool::new(Command::new("Label", &[shift(Key::L)]), || Box::<Labels>::default())
};

#[derive(Default)]
struct Labels {
    /// The one that was pressed on.
    held: Option<Label>,
}

impl Labels {
    /// What letting go would leave. A new one has no text yet.
    fn dragged(&self, Drag { from, to, .. }: Drag, now: &Parameters) -> Label {
        let (last_x, last_y) = (now.size.width as i32 - 1, now.size.height as i32 - 1);
        let inside = |x: i32, y: i32| (x.clamp(0, last_x), y.clamp(0, last_y));
        match self.held.clone() {
            Some(old @ Label { at: (x, y), .. }) => {
                Label { at: inside(x + to.0 - from.0, y + to.1 - from.1), ..old }
            }
            None => Label {
                text: String::new(),
                at: inside(from.0, from.1),
                arrow: (from != to).then(|| inside(to.0, to.1)),
            },
        }
    }
}

impl Behaviour for Labels {
    fn press(&mut self, hand: &mut Hand, drag: Drag, now: &ToolContext) -> bool {
        let mut labels = now.parameters.instruments.labels.iter().zip(&hand.label_areas);
        self.held = labels.rfind(|(_, area)| area.contains(drag.to)).map(|it| it.0.clone());
        if drag.erases {
            hand.replace_label(self.held.take(), None);
        }
        !drag.erases
    }

    fn release(&mut self, hand: &mut Hand, drag: Drag, now: &ToolContext) {
        // A hand that clicks also moves a little.
        let way = f64::from(drag.to.0 - drag.from.0).hypot(f64::from(drag.to.1 - drag.from.1));
        let drag =
            if way < now.grab_distance / 2.0 { Drag { to: drag.from, ..drag } } else { drag };
        let new = self.dragged(drag, now.parameters);
        match self.held.take() {
            Some(old) if old != new => hand.replace_label(Some(old), Some(new)),
            old => hand.label_to_write = Some((old, new)),
        }
    }

    fn options(&mut self, ui: &mut Ui, _: &mut Options) {
        hint_row(ui, "Click to write, or drag for an arrow.");
        hint_row(ui, "Drag a label to move it.");
    }

    fn preview(&self, _: &Hand, drag: Drag, sight: &Sight) {
        let label = self.dragged(drag, &sight.report.view.parameters);
        let text = if label.text.is_empty() { "…".into() } else { label.text };
        sight.marks().label(&Label { text, ..label });
    }
}
