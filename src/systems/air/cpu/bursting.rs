//! What pressure does to fixed materials: it bursts walls, and trips sensors.

use glam::IVec2;

use super::Nodes;
use super::squares::{Link, Square, cells_of};
use crate::systems::air::numbers::*;
use crate::world::{Cell, World};

pub fn burst_and_trigger(world: &mut World, squares: &Nodes<Square>) {
    for node in squares.all().filter(|&node| !squares.at(node).is_empty) {
        let (square, pressure) = (squares.at(node), world.air_node(node).pressure);
        let load = std::cell::OnceCell::new();
        for at in cells_of(world, node) {
            let material = world.material(at.into());
            let bursts = |&(_, holds): &(_, u32)| {
                *load.get_or_init(|| load_on(world, squares, node)) > holds
            };
            let debris = material.bursting().filter(bursts).map(|(debris, _)| debris);
            let felt = if square.reaches(at) { pressure } else { 0 };
            if let Some(into) = debris.or(material.aero.triggered(felt)) {
                world.set_cell(at.into(), Cell::new(into, world.cell(at.into()).shade().into()));
            }
        }
    }
}

/// The greatest difference of pressure across a wall in a node's square, for each node that the wall
/// spans. It is 0 while the strongest part of that wall holds.
fn load_on(world: &World, squares: &Nodes<Square>, node: IVec2) -> u32 {
    let load_along = |axis: usize| {
        let step = IVec2::AXES[axis];
        let open = |way: i32| (1..LONGEST_SPAN).find(|n| squares.at(node + step * way * n).is_open);
        let between = |before: Option<i32>, after: Option<i32>| {
            let (before, after) = before.zip(after).filter(|(a, b)| a + b <= LONGEST_SPAN)?;
            let [a, b] = [-before, after].map(|n| world.air_node(node + step * n).pressure);
            let load = a.abs_diff(b) / (before + after).max(LEAST_SPAN) as u32;
            let bracing = (-before..=after).map(|n| squares.at(node + step * n).bracing).max()?;
            let holds = holding_pressure(bracing.checked_sub(1)? * BRACING_STEP);
            (bracing != UNBREAKABLE && load > holds).then_some(load)
        };
        if !squares.at(node).is_open {
            return between(open(-1), open(1));
        }
        let own_end = |link: IVec2| (squares.links(link)[axis] == Link::Closed).then_some(0);
        between(open(-1), own_end(node - step)).max(between(own_end(node), open(1)))
    };
    load_along(0).max(load_along(1)).unwrap_or(0)
}
