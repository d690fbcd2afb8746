//! What conveyors do to loose matter. Those to the right and those to the left take turns, so no
//! two particles want one cell.

use std::collections::HashSet;

use glam::IVec2;

use super::displacing::is_stray;
use super::fitting::part_at;
use super::survey::{Matter, Survey};
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::shape::Bounds;
use crate::world::World;

/// From where to where each particle goes. `taken` has the cells that bodies need.
pub fn convey(world: &World, survey: &Survey, taken: &HashSet<IVec2>) -> Vec<(IVec2, IVec2)> {
    let tick = world.tick as u32;
    let way = if tick.is_multiple_of(2) { IVec2::X } else { IVec2::NEG_X };
    let mut carried = HashSet::new();
    for &belt in &survey.parts {
        let part = part_at(world, belt);
        if part.is_belt() && part.heading() == way && tick % part.period() < 2 {
            let above = (1..=DEEPEST_CONVEYED).map(|rows| belt - IVec2::Y * rows);
            let lying = above.take_while(|&at| survey.at(at).is_burden());
            carried.extend(lying.filter(|at| !taken.contains(at)));
        }
    }
    // A body that passes over a cell takes one that is near it.
    let is_open = |at: IVec2| {
        survey.at(at) == Matter::Empty
            && !is_stray(world, survey, at - IVec2::Y)
            && !Bounds::around([at]).grown(BIN_MARGIN).cells().any(|it| taken.contains(&it))
    };
    // A belt that is drawn by hand has steps, which a particle climbs. It lands clear of the edge,
    // or it would slide back.
    let climbs = |at: IVec2| {
        part_at(world, at + way).is_belt()
            && [at, at + way].iter().all(|&it| survey.at(it - IVec2::Y) == Matter::Empty)
            && is_open(at + 2 * way - IVec2::Y)
    };
    let journey = |&at: &IVec2| {
        if climbs(at) {
            return Some((at, at + 2 * way - IVec2::Y));
        }
        let end = (1..=LONGEST_CONVEYED).map(|n| at + way * n).find(|it| !carried.contains(it))?;
        (is_open(end) || climbs(end - way)).then_some((at, at + way))
    };
    carried.iter().filter_map(journey).collect()
}
