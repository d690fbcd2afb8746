//! Handing loads on. Each node of the lattice finds the shortest route to a support, and passes
//! along that what it weighs and what it is given. The nodes take turns as the squares of a
//! chessboard do, so news travels two nodes a tick.

use glam::IVec2;

use super::survey::{Matter, STEPS, Survey, density_at};
use crate::dice::scramble;
use crate::systems::collapse::holds::{HELD, OWNED};
use crate::systems::collapse::lattice::{Flow, Node};
use crate::systems::collapse::numbers::*;
use crate::systems::collapse::shape::Bounds;
use crate::world::World;

pub fn route_loads(world: &mut World, survey: &Survey) {
    let in_use = world.lattice_in_use();
    for colour in 0..2 {
        for &at in in_use.iter().filter(|at| at.element_sum() % 2 == colour) {
            let (old, new) = (world.lattice_node(at), routed(world, survey, at));
            let new = Node { stress: old.stress, overloaded: old.overloaded, ..new };
            world.set_lattice_node(at, if new.cells == 0 { Node::default() } else { new });
        }
    }
}

/// The circulation that enters the routes at a node, by its link to the next along an axis.
pub fn loop_number(at: IVec2, axis: usize) -> Flow {
    let circulation = scramble((at.x | at.y << 12) as u32 * 2 + axis as u32 + 1) as u16 | 1;
    Flow { circulation, ..Flow::default() }
}

/// A node with its own cells and their weight alone.
fn surveyed(world: &World, survey: &Survey, at: IVec2) -> Node {
    let low = at * LATTICE_SIDE;
    let square = Bounds { low, high: low + LATTICE_SIDE - 1 };
    let mask = |hold| -> u16 {
        (0..).zip(square.cells()).map(|(n, it)| u16::from(world.hold(it) == hold) << n).sum()
    };
    let (held, owned) = (mask(HELD), mask(OWNED));
    if held | owned == 0 {
        return Node::default();
    }
    let (cells, is_body) = if held == 0 { (owned, true) } else { (held, false) };
    let of = |mask: u16| (0..).zip(square.cells()).filter(move |(n, _)| mask >> n & 1 == 1);

    let is_supported = of(cells).any(|(_, cell)| {
        let mut under = (1..=LATTICE_SIDE).map(|n| cell + IVec2::Y * n);
        if is_body {
            let is_ground = |it| survey.at(it) == Matter::Anchored || world.hold(it) == HELD;
            return under.any(|it| survey.at(it).is_burden() || is_ground(it));
        }
        STEPS.iter().any(|&step| survey.get(cell + step) == Some(Matter::Anchored))
            || under.all(|it| survey.at(it) == Matter::Powder)
    });
    let mut flow = Flow::default();
    for x in low.x..=square.high.x {
        let column = of(held | owned).filter(|(_, cell)| cell.x == x);
        let borne = |cell| density_at(world, cell) + survey.load_on(world, cell, true);
        let weight = column.map(|(_, cell)| borne(cell)).sum::<i64>() as i32 / WEIGHT_UNIT;
        flow =
            flow.plus(Flow { weight, moment: weight.wrapping_mul(2 * x + 1), circulation: 0 }, 1);
    }
    Node {
        cells,
        is_body,
        route: if is_supported { AT_SUPPORT } else { 0 },
        flow,
        ..Node::default()
    }
}

fn routed(world: &World, survey: &Survey, at: IVec2) -> Node {
    let mut node = surveyed(world, survey, at);
    if node.cells == 0 {
        return node;
    }
    let around = STEPS.map(|step| world.lattice_node(at + step));
    let is_linked = [0, 1, 2, 3].map(|edge| match edge < 2 {
        true => around[edge].is_linked(node, edge % 2),
        false => node.is_linked(around[edge], edge % 2),
    });
    if node.route != AT_SUPPORT {
        // Sideways first, so that each floor of a frame takes its own share across.
        let leading = [0, 2, 3, 1].into_iter().filter(|&it| is_linked[it] && around[it].route != 0);
        let furthest = if node.is_body { LONGEST_BODY_ROUTE } else { LONGEST_ROUTE };
        match leading.min_by_key(|&edge| around[edge].distance) {
            Some(edge) if around[edge].distance < furthest => {
                (node.route, node.distance) = (edge as u16 + 1, around[edge].distance + 1);
            }
            // So a body in flight leaves no trace.
            _ if node.is_body => return Node::default(),
            _ => return Node { flow: Flow::default(), ..node },
        }
    }
    for (edge, other) in around.into_iter().enumerate().filter(|&(edge, _)| is_linked[edge]) {
        let leads_here = usize::from(other.route) == (edge ^ 2) + 1;
        if leads_here && other.distance == node.distance + 1 {
            node.flow = node.flow.plus(other.flow, 1);
        } else if usize::from(node.route) != edge + 1 {
            let (first, sign) = if edge < 2 { (at + STEPS[edge], -1) } else { (at, 1) };
            node.flow = node.flow.plus(loop_number(first, edge % 2), sign);
        }
    }
    // A body only lies on what is held, so it passes on its weight and no moment.
    let above = around[1];
    if above.is_body && above.route == AT_SUPPORT && !node.is_body {
        let (weight, middle) = (above.flow.weight, (2 * at.x + 1) * LATTICE_SIDE);
        let lying = Flow { weight, moment: weight.wrapping_mul(middle), circulation: 0 };
        node.flow = node.flow.plus(lying, 1);
    }
    node
}
