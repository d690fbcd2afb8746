//! Throwing balls.

use egui::{Color32, DragValue, Key, Shape, Stroke, Ui};
use rand::RngExt;

use super::hand::Hand;
use super::options::Options;
use super::outlines::{outline, tip_outline};
use super::sky::flight_menu;
use super::tool::{Behaviour, Drag, RightButton, Tool, ToolContext};
use crate::Result;
use crate::app::actions::{Command, key};
use crate::app::editor::Work;
use crate::app::sand::sight::Sight;
use crate::app::theme;
use crate::systems::balls::cpu::advance;
use crate::world::Parameters;
use crate::world::flight::real;
use crate::world::shapes::{self, Tip};
use crate::world::{Ball, Carried, Cell, Edit, MAX_BALLS, Point};

/// How far a ball flies in a second, for each cell of the drag.
const STRENGTH: f64 = 1.5;
/// No throw crosses the world in less.
const SHORTEST_CROSSING_SECONDS: f64 = 2.0;
const PREDICTED_SECONDS: u32 = 8;

pub const THROW: &Tool = &Tool {
    hint: "Drag to aim, let go to throw",
    uses_material: true,
    right_button: RightButton::TakesEraser,
    ..Tool::new(Command::new("Throw", &[key(Key::T)]), || {
        Box::new(Throw { volley: Volley::Brushful })
    })
};

pub struct Throw {
    pub volley: Volley,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Volley {
    One,
    Brushful,
    Stream { count: u32, every: u32 },
}

/// The ball that a drag throws.
fn aimed(parameters: &Parameters, (from, to): (Point, Point)) -> Ball {
    let speed = f64::from(parameters.speed);
    let velocity = [to.0 - from.0, to.1 - from.1].map(|drag| STRENGTH * f64::from(drag) / speed);
    let fastest = f64::from(parameters.size.width) / (SHORTEST_CROSSING_SECONDS * speed);
    let scale = (fastest / velocity[0].abs()).min(1.0);
    Ball::new(
        [from.0, from.1].map(|along| f64::from(along) + 0.5),
        velocity.map(|it| it * scale),
        Cell::EMPTY,
    )
}

/// Where the ball is after each tick, if nothing is in its way.
pub fn predicted_arc(
    parameters: &Parameters,
    drag: (Point, Point),
) -> impl Iterator<Item = [f64; 2]> {
    let next = |ball: &Ball| {
        let mut ball = *ball;
        advance(&mut ball, &parameters.sky);
        Some(ball)
    };
    std::iter::successors(Some(aimed(parameters, drag)), next)
        .take_while(|ball| parameters.size.index(ball.point().0, ball.point().1).is_some())
        .take((PREDICTED_SECONDS * parameters.speed.min(1000)) as usize)
        .map(|ball| ball.position.map(real))
}

async fn throw(
    work: &mut Work,
    drag: (Point, Point),
    volley: Volley,
    tip: Tip,
    material: &str,
) -> Result<()> {
    let (parameters, id) = (work.world.view().parameters, work.world.materials().id(material)?);
    let tip = if volley == Volley::Brushful { tip } else { Tip { radius: 0, ..tip } };
    let (count, every) =
        if let Volley::Stream { count, every } = volley { (count, every) } else { (1, 0) };
    let (velocity, mut balls) = (aimed(&parameters, drag).velocity, Vec::new());
    let carried = Carried::fresh(work.world.materials().get(id));
    for at in shapes::stroke(drag.0, drag.0, tip, parameters.size).points() {
        for nth in 0..count {
            let mut ball = Ball::new([0.0; 2], [0.0; 2], Cell::new(id, work.random.random()));
            ball.stop_at(at);
            balls.push(Ball { velocity, wait: nth * every, carried, ..ball });
        }
    }
    if work.world.count_objects().await? + balls.len() > MAX_BALLS {
        work.notices
            .say(format!("At most {} balls can fly at once", theme::count(MAX_BALLS as u64)));
    }
    work.checkpoint().await?;
    work.edit(Edit::Launch(balls))
}

impl Behaviour for Throw {
    fn release(&mut self, hand: &mut Hand, Drag { from, to, .. }: Drag, _: &ToolContext) {
        let (volley, tip, material) = (self.volley, hand.tip, hand.material.clone());
        hand.run(async move |editor| {
            throw(&mut editor.work, (from, to), volley, tip, &material).await
        });
    }

    fn options(&mut self, ui: &mut Ui, options: &mut Options) {
        ui.horizontal(|ui| {
            let volley = &mut self.volley;
            ui.selectable_value(volley, Volley::One, "One");
            ui.selectable_value(volley, Volley::Brushful, "Brushful");
            let stream = Some(*volley).filter(|it| matches!(it, Volley::Stream { .. }));
            ui.selectable_value(
                volley,
                stream.unwrap_or(Volley::Stream { count: 200, every: 3 }),
                "Stream",
            );
            flight_menu(ui, options);
        });
        match &mut self.volley {
            Volley::One => {}
            Volley::Brushful => options.tip_row(ui),
            Volley::Stream { count, every } => {
                ui.horizontal(|ui| {
                    ui.add(DragValue::new(count).range(2..=10_000).speed(5).suffix(" balls"));
                    ui.add(DragValue::new(every).range(1..=60).speed(0.2).suffix(" ticks apart"));
                });
            }
        }
    }

    fn preview(&self, _: &Hand, Drag { from, to, .. }: Drag, sight: &Sight) {
        let Sight { painter, viewport, report, .. } = sight;
        let ends = [from, to].map(|end| viewport.centre_of(end));
        painter.line_segment(ends, Stroke::new(1.0, Color32::from_white_alpha(90)));
        let parameters = &report.view.parameters;
        let stride = (parameters.speed as usize / 20).max(1);
        let dot = |cell| Shape::circle_filled(viewport.position_of(cell), 2.0, theme::ACCENT);
        painter.extend(predicted_arc(parameters, (from, to)).step_by(stride).map(dot));
    }

    fn cursor(&mut self, hand: &Hand, at: Point, drag: Option<Drag>, sight: &Sight) {
        if self.volley == Volley::Brushful {
            let start = drag.map_or(at, |drag| drag.from);
            outline(sight.painter, tip_outline(sight.viewport, hand.tip, start));
        }
    }
}
