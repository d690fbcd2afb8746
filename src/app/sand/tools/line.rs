//! Straight lines, as wide as the brush.

use egui::{Key, Shape, Stroke, Ui};

use super::hand::Hand;
use super::options::Options;
use super::outlines::{outline, preview_color, swept, tip_outline};
use super::tool::{Behaviour, Drag, Tool, ToolContext};
use crate::app::actions::{Command, key};
use crate::app::editor::brush;
use crate::app::sand::sight::Sight;
use crate::world::{Point, shapes};

pub const LINE: &Tool = &Tool {
    hint: "Drag a line as wide as the brush",
    mouse_hint: "Shift keeps it level, upright or at 45°",
    uses_material: true,
    ..Tool::new(Command::new("Line", &[key(Key::L)]), || Box::new(Line))
};

struct Line;

impl Behaviour for Line {
    fn constrained(&self, from: Point, to: Point) -> Point {
        shapes::straightened(from, to)
    }

    fn release(&mut self, hand: &mut Hand, Drag { from, to, erases, .. }: Drag, now: &ToolContext) {
        let (tip, paint) = hand.brush(now.materials, erases);
        hand.run(async move |editor| {
            editor.work.checkpoint().await?;
            brush::stroke(&mut editor.work, (from, to), tip, &paint)
        });
    }

    fn options(&mut self, ui: &mut Ui, options: &mut Options) {
        options.tip_row(ui);
        options.reach_row(ui);
    }

    fn preview(&self, hand: &Hand, Drag { from, to, erases, .. }: Drag, sight: &Sight) {
        let Sight { painter, viewport, report, .. } = sight;
        let way = viewport.centre_of(to) - viewport.centre_of(from);
        let (tip, paint) = hand.brush(report.view.materials(), erases);
        let line = swept(&tip_outline(viewport, tip, from), way);
        let color = preview_color(report.view.materials(), &paint);
        painter.add(Shape::convex_polygon(line.clone(), color, Stroke::NONE));
        outline(painter, line);
    }

    fn cursor(&mut self, hand: &Hand, at: Point, _: Option<Drag>, sight: &Sight) {
        let (tip, _) = hand.brush(sight.report.view.materials(), false);
        outline(sight.painter, tip_outline(sight.viewport, tip, at));
    }
}
