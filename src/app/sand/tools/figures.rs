//! Rectangles and ellipses, solid or hollow.

use egui::{Key, Slider, Ui};

use super::hand::{Hand, next_size};
use super::options::Options;
use super::outlines::{preview_color, preview_figure, show_size};
use super::tool::{Behaviour, Drag, Tool, ToolContext};
use crate::app::actions::{Command, key};
use crate::app::editor::brush;
use crate::app::sand::sight::Sight;
use crate::world::shapes::{self, Figure};
use crate::world::{Point, Rect};

pub const MAX_WALL: i32 = 256;

pub const RECTANGLE: &Tool = &Tool {
    hint: "Drag from corner to corner",
    mouse_hint: "Shift makes a square",
    uses_material: true,
    ..Tool::new(Command::new("Rectangle", &[key(Key::R)]), || Box::new(Figures { is_round: false }))
};

pub const ELLIPSE: &Tool = &Tool {
    hint: "Drag from corner to corner",
    mouse_hint: "Shift makes a circle",
    uses_material: true,
    ..Tool::new(Command::new("Ellipse", &[key(Key::O)]), || Box::new(Figures { is_round: true }))
};

struct Figures {
    is_round: bool,
}

impl Figures {
    fn figure(&self, hand: &Hand, Drag { from, to, .. }: Drag) -> Figure {
        let wall = hand.is_hollow.then_some(hand.wall);
        Figure { rect: Rect::spanning(from, to), is_round: self.is_round, wall }
    }
}

impl Behaviour for Figures {
    fn constrained(&self, from: Point, to: Point) -> Point {
        shapes::squared(from, to)
    }

    fn release(&mut self, hand: &mut Hand, drag: Drag, _: &ToolContext) {
        let (figure, paint) = (self.figure(hand, drag), hand.paint(drag.erases));
        hand.run(async move |editor| {
            let mask = figure.mask(editor.work.world.size());
            editor.work.checkpoint().await?;
            brush::paint(&mut editor.work, mask, &paint)
        });
    }

    fn resize(&mut self, hand: &mut Hand, larger: bool) {
        if hand.is_hollow {
            hand.wall = next_size(hand.wall, larger).clamp(1, MAX_WALL);
        } else {
            hand.resize_tip(larger);
        }
    }

    fn options(&mut self, ui: &mut Ui, options: &mut Options) {
        let hand = &mut *options.hand;
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = 92.0;
            ui.checkbox(&mut hand.is_hollow, "Hollow");
            let wall = Slider::new(&mut hand.wall, 1..=MAX_WALL).logarithmic(true).prefix("wall ");
            let wall =
                ui.add(wall).on_hover_text("The thickness of a hollow shape's wall   [ and ]");
            hand.is_hollow |= wall.changed();
        });
        options.reach_row(ui);
    }

    fn preview(&self, hand: &Hand, drag: Drag, sight: &Sight) {
        let color = preview_color(sight.report.view.materials(), &hand.paint(drag.erases));
        preview_figure(sight, self.figure(hand, drag), color);
        show_size(sight, drag.from, drag.to);
    }
}
