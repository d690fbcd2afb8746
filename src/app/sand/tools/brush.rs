//! The tools that paint as they move: the brush, the spray and the eraser.

use egui::{Key, Ui};

use super::hand::Hand;
use super::line::LINE;
use super::options::Options;
use super::outlines::{outline, tip_outline};
use super::tool::{Behaviour, Drag, Tool, ToolContext};
use crate::Result;
use crate::app::actions::{Command, key};
use crate::app::editor::{Held, Paint, Reach, Work, brush, pressing};
use crate::app::sand::sight::Sight;
use crate::world::Point;
use crate::world::shapes::Tip;

/// The share of its cells that a moving brush of loose material fills.
const TRAIL_DENSITY: f64 = 0.15;
/// The share of its cells that a spray fills in a second.
const SPRAY_RATE: f64 = 0.8;

pub const BRUSH: &Tool = &Tool {
    hint: "Paints with the chosen material",
    mouse_hint: "It pours loose material while the world plays. Shift draws a line",
    uses_material: true,
    with_shift: Some(LINE),
    ..Tool::new(Command::new("Brush", &[key(Key::B)]), || Box::new(Stroke::Brush))
};

pub const SPRAY: &Tool = &Tool {
    hint: "Speckles any material",
    uses_material: true,
    acts_while_held: true,
    ..Tool::new(Command::new("Spray", &[key(Key::A)]), || Box::new(Stroke::Spray))
};

pub const ERASER: &Tool = &Tool {
    hint: "Empties cells",
    mouse_hint: "So does the right button, with most tools",
    erases: true,
    with_shift: Some(LINE),
    ..Tool::new(Command::new("Eraser", &[key(Key::E)]), || Box::new(Stroke::Eraser))
};

#[derive(PartialEq)]
enum Stroke {
    Brush,
    Spray,
    Eraser,
}

/// Part of a stroke, unless that began on a switch or a button.
fn run_stroke(hand: &mut Hand, job: impl FnOnce(&mut Work) -> Result<()> + Send + 'static) {
    hand.run(async |editor| match editor.work.world.controls.is_pressing {
        true => Ok(()),
        false => job(&mut editor.work),
    });
}

fn scatter(
    work: &mut Work,
    ends: (Point, Point),
    tip: Tip,
    grains: f64,
    paint: &Paint,
) -> Result<()> {
    let mask = brush::scattered(work, ends, tip, grains);
    brush::paint(work, mask, paint)
}

impl Behaviour for Stroke {
    fn press(&mut self, hand: &mut Hand, drag: Drag, now: &ToolContext) -> bool {
        let (at, can_press) = (drag.to, self.can_press(hand) && !drag.erases);
        hand.run(async move |editor| {
            let has_pressed = can_press && pressing::press(&mut editor.work, at).await?;
            if has_pressed { Ok(()) } else { editor.work.checkpoint().await }
        });
        self.moved(hand, drag, now);
        true
    }

    fn moved(&mut self, hand: &mut Hand, Drag { from, to, erases, .. }: Drag, now: &ToolContext) {
        let ((tip, paint), sprays) = (hand.brush(now.materials, erases), *self == Self::Spray);
        let material = now.materials.id(&hand.material).ok().map(|id| now.materials.get(id));
        let is_loose = !erases && material.is_some_and(|it| it.is_loose());
        let is_liquid = material.is_some_and(|it| it.is_liquid());
        let length = f64::from(to.0 - from.0).hypot(f64::from(to.1 - from.1));
        let swept = if from == to { tip.area() } else { length * f64::from(2 * tip.radius + 1) };
        let held = (!sprays && (erases || is_loose) && now.playing).then(|| Held {
            at: to,
            tip,
            paint: paint.clone(),
        });
        run_stroke(hand, move |work| {
            let scatters = sprays || is_loose && held.is_some();
            let density = TRAIL_DENSITY / if sprays { 3.0 } else { 1.0 };
            work.world.held = held;
            // A liquid leaves an unbroken trail, which holds as much as a scattered one.
            let trail = Tip { radius: (f64::from(tip.radius) * TRAIL_DENSITY) as i32, ..tip };
            match scatters {
                true if is_liquid && !sprays => brush::stroke(work, (from, to), trail, &paint),
                true => scatter(work, (from, to), tip, (density * swept).max(1.0), &paint),
                false => brush::stroke(work, (from, to), tip, &paint),
            }
        });
    }

    fn held(&mut self, hand: &mut Hand, &mut Drag { to, erases, .. }: &mut Drag, seconds: f64) {
        if *self == Self::Spray {
            let (tip, paint) = (hand.tip, hand.paint(erases));
            let grains = (SPRAY_RATE * tip.area()).max(20.0) * seconds;
            run_stroke(hand, move |work| scatter(work, (to, to), tip, grains, &paint));
        }
    }

    fn can_press(&self, hand: &Hand) -> bool {
        *self != Self::Eraser && hand.paint(false).reach == Reach::Empty
    }

    fn options(&mut self, ui: &mut Ui, options: &mut Options) {
        options.tip_row(ui);
        options.reach_row(ui);
    }

    fn cursor(&mut self, hand: &Hand, at: Point, _: Option<Drag>, sight: &Sight) {
        let (tip, _) = hand.brush(sight.report.view.materials(), *self == Self::Eraser);
        outline(sight.painter, tip_outline(sight.viewport, tip, at));
    }
}
