//! What powder and liquid do to a body.

use glam::IVec2;

use super::survey::{Matter, Survey, density_at};
use crate::systems::collapse::body::Body;
use crate::systems::collapse::fixed::*;
use crate::systems::collapse::numbers::*;
use crate::systems::waves::CELL_A_TICK;
use crate::world::World;

/// Masses are sums of densities. Moments are in half cells, about the cell that a body is placed at.
#[derive(Default)]
pub struct Burden {
    /// The powder on it, and the liquid in it.
    pub load: i64,
    /// The liquid that it displaces.
    pub lift: i64,
    /// That of the load less that of the lift.
    pub moment: i64,
    /// The lift's moment in height, less the width at the waterline that keeps a hull upright.
    pub instability: i64,
    /// How much the lift changes if it sinks by a cell, and the moment if it heels by one.
    pub lift_step: i64,
    pub moment_step: i64,
    /// About how much liquid has yet to fill a hollow that is open at the side.
    pub unfilled: i64,
}

/// Each column of powder that stands on it. On a pivot, liquid counts too.
pub fn add_powder(world: &World, survey: &Survey, body: &Body, burden: &mut Burden) {
    for (_, at) in body.cells() {
        let weight = survey.load_on(world, at, body.state.has(BODY_PIVOTED));
        burden.load += weight;
        burden.moment += weight * i64::from(2 * (at.x - body.state.at.x));
    }
}

/// Row by row, a body displaces the liquid beside it from its first cell to its last. So a dry
/// hollow gives lift. Any liquid between those cells is load.
pub fn add_liquid(world: &World, survey: &Survey, body: &Body, burden: &mut Burden) {
    let placement = body.state.placement();
    let bounds = placement.bounds_of(body.shape.bounds());
    for y in bounds.low.y..=bounds.high.y {
        let row = (bounds.low.x..=bounds.high.x).map(|x| IVec2::new(x, y));
        let mut own = row.filter(|&at| body.shape.has(placement.to_own(at)));
        let Some(left) = own.next() else { continue };
        let right = own.next_back().unwrap_or(left);
        for at in (left.x..right.x).map(|x| left.with_x(x)) {
            if survey.at(at) == Matter::Liquid {
                burden.load += density_at(world, at);
                burden.moment += density_at(world, at) * i64::from(2 * (at.x - placement.at.x));
            }
        }
        if body.state.has(BODY_PIVOTED) {
            let height = rounded(body.state.position).y - y;
            let speed = (body.state.turning_speed() * height).clamp(-TOP_SPEED, TOP_SPEED);
            for x in [bounds.low.x - 1, bounds.high.x + 1] {
                burden.moment +=
                    current_at(world, survey, IVec2::new(x, y), speed) * i64::from(height);
            }
        }
        // An end that something covers has the liquid of the other end.
        let ends = [(left, IVec2::NEG_X), (right, IVec2::X)];
        let is_covered = ends.iter().any(|&(end, outward)| survey.at(end + outward).is_firm());
        let is_open =
            |(end, outward)| [1, 2].map(|n| survey.at(end + outward * n)) == [Matter::Empty; 2];
        let is_filling = ends.into_iter().any(is_open);
        let span = i64::from(right.x - left.x + 1);
        for (end, outward) in ends {
            // Liquid that only lies on it lifts nothing.
            if is_filling && survey.at(end - IVec2::Y) == Matter::Liquid {
                continue;
            }
            // What a wheel has in its own buckets is no pool, so that looks beyond itself.
            let furthest = if outward.x < 0 { bounds.low.x } else { bounds.high.x };
            let end = if body.state.has(BODY_PIVOTED) { end.with_x(furthest) } else { end };
            // Liquid may be yet to close the gap that the body has left.
            let gap = i32::from(survey.at(end + outward) == Matter::Empty);
            let beside = end + outward * (1 + gap);
            if !is_pool(survey, beside, outward, is_filling) {
                continue;
            }
            let lift = density_at(world, beside) * span / if is_covered { 1 } else { 2 };
            burden.lift += lift;
            burden.moment -= lift * i64::from(left.x + right.x - 2 * placement.at.x);
            burden.instability += lift * i64::from(2 * (y - placement.at.y));
            let above = beside - IVec2::Y;
            if !is_pool(survey, above, outward, is_filling) && !survey.at(above).is_firm() {
                burden.instability -= lift * (span * span / 6);
                burden.lift_step += lift;
                burden.moment_step += lift * (span / 8);
            } else if is_filling && survey.at(beside.with_y(bounds.high.y + 1)) != Matter::Empty {
                // With nothing under it, it is a tray that carries the liquid, and no hull.
                let rest = i64::from(bounds.high.x - bounds.low.x + 1) - span;
                burden.unfilled += density_at(world, beside) * rest;
            }
        }
    }
}

/// What the current in a cell beside a wheel presses its row to the right with, as a weight. The row
/// moves at a `speed` of its own.
fn current_at(world: &World, survey: &Survey, at: IVec2, speed: i32) -> i64 {
    let is_wet = |&rows: &i32| survey.at(at - IVec2::Y * rows) == Matter::Liquid;
    let Some(depth) = (0..DEEPEST_CURRENT).take_while(is_wet).last() else { return 0 };
    let current = world.wave(at.x, (at.y - depth) / 32).map_or(0, |wave| wave.speed);
    times(current * (ONE / CELL_A_TICK) - speed, CURRENT_HEAD * density_at(world, at) as i32).into()
}

/// Whether there is liquid from a cell outward, and more of it than a splash. Beside a row whose
/// other end is in the open, a narrow gap of it is only a leak.
fn is_pool(survey: &Survey, first: IVec2, outward: IVec2, is_in_open: bool) -> bool {
    let mut pool = (0..POOL_WIDTH).map(|n| survey.at(first + outward * n));
    pool.next() == Some(Matter::Liquid)
        && pool.find(|&it| it != Matter::Liquid).is_none_or(|it| it.is_firm() && !is_in_open)
}
