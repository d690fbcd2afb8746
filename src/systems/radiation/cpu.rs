//! All rays of a tick are parallel, and no two of their lines share a cell. Each cell tosses a coin,
//! and then either sends or receives. So no cell is in two exchanges, and their order is free.

use super::numbers::*;
use super::{stops_rays, yields_to_rays};
use crate::dice::purpose;
use crate::world::{Point, World};

/// What the weights of a ray are counted out of.
const WHOLE: i32 = 256;

#[derive(Clone, Copy)]
struct Direction {
    is_upright: bool,
    /// 1 or -1, along the row or column.
    sign: i32,
    /// The cells that it goes aside by in [`RAY_RUN`].
    slope: i32,
}

impl Direction {
    fn of_tick(tick: u64) -> Self {
        let nth = ((tick as u32).wrapping_mul(RAY_STRIDE) % RAY_DIRECTIONS) as i32;
        let way = nth / RAY_RUN;
        let slope = 2 * (nth % RAY_RUN) + 1 - RAY_RUN;
        Self { is_upright: way % 2 == 1, sign: if way < 2 { 1 } else { -1 }, slope }
    }

    /// The cell that is so many steps on. The lines are fixed to the world, and not to their starts.
    fn ahead(self, (x, y): Point, steps: i32) -> Point {
        let (start, along) = (if self.is_upright { y } else { x }, self.sign * steps);
        let offset = |at: i32| (at * self.slope).div_euclid(RAY_RUN);
        let aside = offset(start + along) - offset(start);
        if self.is_upright { (x + aside, y + along) } else { (x + along, y + aside) }
    }

    /// Slanted lines lie closer together, and so do their angles. This makes up for both: it is
    /// about the cube of the cosine.
    fn weight(self) -> i32 {
        WHOLE * RAY_RUN.pow(2) / (RAY_RUN.pow(2) + 7 * self.slope.pow(2) / 4)
    }
}

pub fn radiate(world: &mut World) {
    let (direction, dice) = (Direction::of_tick(world.tick), world.dice());
    let sends = |(x, y): Point| dice.coin(x as u32, y as u32, purpose::RADIATE);
    for source in world.size.rect().points() {
        if world.material(source).radiates
            && world.temperature(source).steps() > RADIANT_ABOVE
            && sends(source)
            && let Some(target) = end_of_ray(world, source, direction)
            && !sends(target)
            && yields_to_rays(world.material(target))
        {
            let heat = carried(world, source, target, direction);
            world.set_temperature(target, world.temperature(target).plus(heat));
            if yields_to_rays(world.material(source)) {
                world.set_temperature(source, world.temperature(source).plus(-heat));
            }
        }
    }
}

/// The cell that stops it, unless there is no gap before that.
fn end_of_ray(world: &World, source: Point, direction: Direction) -> Option<Point> {
    let stops = |at: Point| world.get(at).is_none_or(|it| stops_rays(it.id(), world.material(at)));
    for steps in 1..RAY_REACH {
        let [from, to] = [steps - 1, steps].map(|steps| direction.ahead(source, steps));
        // It is lost in the crack between two cells that touch at their corners.
        let is_diagonal = from.0 != to.0 && from.1 != to.1;
        if is_diagonal && stops((from.0, to.1)) && stops((to.0, from.1)) {
            return None;
        }
        if stops(to) {
            return (steps > 1 && world.get(to).is_some()).then_some(to);
        }
    }
    None
}

/// In steps. It never leaves the target warmer than the source.
fn carried(world: &World, source: Point, target: Point, direction: Direction) -> i32 {
    let [hot, cold] = [source, target].map(|at| world.temperature(at).steps());
    let squared_distance = (target.0 - source.0).pow(2) + (target.1 - source.1).pow(2);
    let fade = WHOLE - WHOLE * squared_distance / RAY_REACH.pow(2);
    let sent = (brightness(hot) - brightness(cold)) * direction.weight() / WHOLE;
    (sent * fade.max(0) / WHOLE / RAY_SHARE).min((hot - cold) / 2).max(0)
}

/// The fourth power of the absolute temperature, scaled to 18 bits.
fn brightness(steps: i32) -> i32 {
    let squared = (steps as u32).pow(2) >> 16;
    (squared.pow(2) >> 14) as i32
}
