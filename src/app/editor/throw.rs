//! Throwing balls.

use rand::RngExt;

use super::Editor;
use crate::Result;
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

impl Editor {
    pub async fn throw(
        &mut self,
        drag: (Point, Point),
        volley: Volley,
        tip: Tip,
        material: &str,
    ) -> Result<()> {
        let (parameters, id) =
            (self.engine.world.view().parameters, self.materials().id(material)?);
        let tip = if volley == Volley::Brushful { tip } else { Tip { radius: 0, ..tip } };
        let (count, every) =
            if let Volley::Stream { count, every } = volley { (count, every) } else { (1, 0) };
        let (velocity, mut balls) = (aimed(&parameters, drag).velocity, Vec::new());
        let carried = Carried::fresh(self.materials().get(id));
        for at in shapes::stroke(drag.0, drag.0, tip, parameters.size).points() {
            for nth in 0..count {
                let mut ball = Ball::new([0.0; 2], [0.0; 2], Cell::new(id, self.random.random()));
                ball.stop_at(at);
                balls.push(Ball { velocity, wait: nth * every, carried, ..ball });
            }
        }
        if self.engine.count_objects().await? + balls.len() > MAX_BALLS {
            self.notices.say(format!(
                "At most {} balls can fly at once",
                crate::app::theme::count(MAX_BALLS as u64)
            ));
        }
        self.checkpoint().await?;
        self.edit(Edit::Launch(balls))
    }
}
