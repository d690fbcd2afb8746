//! Warming and cooling.

use egui::{DragValue, Key, Ui};

use super::hand::Hand;
use super::options::Options;
use super::outlines::{outline, tip_outline};
use super::tool::{Behaviour, Drag, Tool, ToolContext};
use crate::app::actions::{Command, key};
use crate::app::sand::sight::Sight;
use crate::systems::heat::Warming;
use crate::temperature;
use crate::world::{Point, shapes};

/// A click, however brief, warms or cools as much as holding for this long.
const CLICK_SECONDS: f64 = 0.05;

pub const WARM: &Tool = &Tool {
    hint: "Hold to warm",
    mouse_hint: "The right button cools",
    acts_while_held: true,
    ..Tool::new(Command::new("Warm", &[key(Key::W)]), || Box::new(Warm { sign: 1.0 }))
};

pub const COOL: &Tool = &Tool {
    hint: "Hold to cool",
    mouse_hint: "The right button warms",
    acts_while_held: true,
    ..Tool::new(Command::new("Cool", &[key(Key::C)]), || Box::new(Warm { sign: -1.0 }))
};

struct Warm {
    /// That of the change that the left button makes.
    sign: f64,
}

impl Behaviour for Warm {
    fn press(&mut self, hand: &mut Hand, mut drag: Drag, _: &ToolContext) -> bool {
        hand.checkpoint();
        self.held(hand, &mut drag, CLICK_SECONDS);
        true
    }

    /// Acts on all that the pointer has passed over since the last time.
    fn held(&mut self, hand: &mut Hand, drag: &mut Drag, seconds: f64) {
        let (from, to) = (std::mem::replace(&mut drag.from, drag.to), drag.to);
        let sign = if drag.erases { -self.sign } else { self.sign };
        let warming = Warming::By(temperature::steps(sign * hand.degrees_per_second * seconds));
        let (tip, reach) = (hand.tip, hand.paint(true).reach);
        hand.run(async move |editor| {
            let mask = shapes::stroke(from, to, tip, editor.work.world.size());
            let over = reach.over(&editor.work.world.materials())?;
            editor.work.edit(warming.edit(mask, over))
        });
    }

    fn release(&mut self, hand: &mut Hand, mut drag: Drag, _: &ToolContext) {
        if drag.from != drag.to {
            self.held(hand, &mut drag, CLICK_SECONDS);
        }
    }

    fn options(&mut self, ui: &mut Ui, options: &mut Options) {
        options.tip_row(ui);
        ui.horizontal(|ui| {
            options.only_chooser(ui);
            let rate = &mut options.hand.degrees_per_second;
            let speed = *rate / 40.0;
            let rate = DragValue::new(rate).range(10.0..=10_000.0).speed(speed);
            ui.add(rate.max_decimals(0).suffix(" °C/s")).on_hover_text("Drag, or click and type");
        });
    }

    fn cursor(&mut self, hand: &Hand, at: Point, _: Option<Drag>, sight: &Sight) {
        outline(sight.painter, tip_outline(sight.viewport, hand.tip, at));
    }
}
