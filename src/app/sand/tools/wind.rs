//! Blowing.

use egui::{DragValue, Key, Ui};

use super::hand::Hand;
use super::options::Options;
use super::outlines::{outline, tip_outline};
use super::tool::{Behaviour, Drag, RightButton, Tool, ToolContext};
use crate::app::actions::{Command, shift};
use crate::app::sand::sight::Sight;
use crate::systems::air::Stirring;
use crate::world::shapes::{self, Tip};
use crate::world::{Edit, Point};

/// A smaller tip could fall between the nodes of the air.
const LEAST_RADIUS: i32 = 6;
/// The pointer must go so many cells for a new direction, or that would be one of only eight.
const LEAST_STRETCH: f64 = 4.0;

pub const WIND: &Tool = &Tool {
    hint: "Drag or hold to blow that way",
    acts_while_held: true,
    right_button: RightButton::TakesEraser,
    ..Tool::new(Command::new("Wind", &[shift(Key::W)]), || {
        Box::new(Wind { speed: 3.0, heading: None })
    })
};

struct Wind {
    /// In cells a tick.
    speed: f64,
    /// That of the drag's last stretch. It has the length 1.
    heading: Option<[f64; 2]>,
}

/// Air is so coarse that it takes a wider tip than paint.
fn tip_of(hand: &Hand) -> Tip {
    Tip { radius: (2 * hand.tip.radius).max(LEAST_RADIUS), ..hand.tip }
}

impl Behaviour for Wind {
    fn press(&mut self, hand: &mut Hand, _: Drag, context: &ToolContext) -> bool {
        self.heading = None;
        let has_air = context.parameters.settings.air;
        match has_air {
            true => hand.checkpoint(),
            false => hand.run(async |editor| {
                editor.work.notices.say("Turn on Air to blow");
                Ok(())
            }),
        }
        has_air
    }

    fn held(&mut self, hand: &mut Hand, drag: &mut Drag, _: f64) {
        let Drag { from, to, .. } = *drag;
        let way = [to.0 - from.0, to.1 - from.1].map(f64::from);
        let length = way[0].hypot(way[1]);
        if length >= LEAST_STRETCH {
            (self.heading, drag.from) = (Some(way.map(|along| along / length)), to);
        }
        let Some(velocity) = self.heading.map(|it| it.map(|along| along * self.speed)) else {
            return;
        };
        let tip = tip_of(hand);
        hand.run(async move |editor| {
            let mask = shapes::stroke(from, to, tip, editor.work.world.size());
            editor.work.edit(Edit::Stir(Stirring::blow(&mask, velocity)?))
        });
    }

    fn release(&mut self, hand: &mut Hand, mut drag: Drag, _: &ToolContext) {
        self.held(hand, &mut drag, 0.0);
    }

    fn options(&mut self, ui: &mut Ui, options: &mut Options) {
        options.tip_row(ui);
        ui.horizontal(|ui| {
            let speed = DragValue::new(&mut self.speed).range(0.1..=7.0).speed(0.02);
            ui.add(speed.max_decimals(1).suffix(" cells a tick"))
                .on_hover_text("Drag, or click and type");
        });
    }

    fn cursor(&mut self, hand: &Hand, at: Point, _: Option<Drag>, sight: &Sight) {
        outline(sight.painter, tip_outline(sight.viewport, tip_of(hand), at));
    }
}
