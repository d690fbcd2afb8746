//! What balls and blasts do to bodies, and bodies to balls.

use glam::IVec2;

use super::moves::Traffic;
use super::survey::{Matter, Survey};
use crate::systems::collapse::body::Body;
use crate::systems::collapse::fixed::*;
use crate::systems::collapse::holds::OWNED;
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::shape::{Bounds, path};
use crate::world::flight::FRACTION_BITS;
use crate::world::{Ball, Point, World};

/// A ball fills no cell, so a body would pass over it. Instead the body takes it along, or else
/// waits for it. Returns the pushes of the balls that are about to hit a body: which body, which
/// cell of it, and the gain in velocity.
pub fn meet_balls(
    world: &mut World,
    survey: &Survey,
    bodies: &[Body],
    traffic: &Traffic,
    is_refused: &mut [bool],
) -> Vec<(usize, IVec2, IVec2)> {
    let mut balls = std::mem::take(&mut world.balls);
    let kicks = Vec::from_iter(balls.iter().filter_map(|ball| hit(world, survey, bodies, ball)));
    for ball in balls.iter_mut().filter(|ball| !survey.at(ball.point().into()).is_solid()) {
        let at = IVec2::from(ball.point());
        let sweeping = Vec::from_iter(traffic.over(at));
        let is_clear = |body, end| {
            !path(at, end).any(|it| survey.at(it).is_solid())
                && !traffic.is_passed_by_other(body, end)
        };
        match sweeping[..] {
            [(body, own)] if is_clear(body, own.carried(at)) => {
                let way = own.carried(at) - at;
                ball.position =
                    [0, 1].map(|n| ball.position[n] + (i64::from(way[n]) << FRACTION_BITS));
            }
            _ => sweeping.iter().for_each(|&(body, _)| is_refused[body] = true),
        }
    }
    world.balls = balls;
    kicks
}

/// A ball that flies into a body on this tick shares its momentum with it.
fn hit(
    world: &World,
    survey: &Survey,
    bodies: &[Body],
    ball: &Ball,
) -> Option<(usize, IVec2, IVec2)> {
    let end =
        [0, 1].map(|n| ((ball.position[n] + i64::from(ball.velocity[n])) >> FRACTION_BITS) as i32);
    let at = path(ball.point().into(), end.into()).find(|&at| survey.at(at) != Matter::Empty)?;
    if ball.rising || ball.wait > 0 || world.hold(at) != OWNED {
        return None;
    }
    let (body, cell) = bodies.iter().enumerate().find_map(|(n, it)| Some((n, it.cell_at(at)?)))?;
    let (state, density) =
        (&bodies[body].state, world.materials.get(ball.cell.id()).whole_density());
    let speed = IVec2::from(ball.velocity) / (1 << (FRACTION_BITS - 16)) - state.velocity;
    let gain = |along| {
        quotient(i64::from(along) * i64::from(density), state.mass() + i64::from(density), 0)
    };
    Some((body, cell, speed.map(gain)))
}

/// Pushes each cell of a body that a wave `hits` away from the wave's centre.
pub fn blast_bodies(world: &mut World, centre: Point, reach: u32, hits: impl Fn(Point) -> bool) {
    let area = Bounds::around([centre.into()]).grown(reach as i32);
    for body in &mut world.bodies {
        if body.state.placement().bounds_of(body.shape.bounds()).distance(area) > 0 {
            continue;
        }
        for at in area.cells().filter(|&at| hits(at.into())) {
            let Some(cell) = body.cell_at(at) else { continue };
            let away = at - IVec2::from(centre);
            let impulse = BLAST_IMPULSE * (reach as i32 + 1 - longest(away));
            let speed = quotient(impulse.into(), body.state.mass(), 16).min(2 * TOP_SPEED);
            body.state.push(cell, scaled(normalized(away), speed));
        }
    }
}
