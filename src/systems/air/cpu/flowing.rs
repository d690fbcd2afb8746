//! How the air is stirred, and how it flows. Every node goes by the air as it was before.

use glam::IVec2;

use super::Nodes;
use super::squares::{Link, Square, cells_of};
use crate::dice::{scramble, wind_height};
use crate::systems::air::field::Node;
use crate::systems::air::numbers::*;
use crate::world::World;

/// What the cells of one square do to the air in a tick.
#[derive(Clone, Copy, Default)]
struct Forcing {
    push: IVec2,
    pressure: i32,
}

/// The air with what materials add to it, and with no wind on any link that is closed.
pub fn stirred(world: &World, squares: &Nodes<Square>) -> Nodes<Node> {
    let forcings = squares.map(|node| forcing(world, node, squares.at(node)));
    squares.map(|node| {
        let (old, own, links) = (world.air_node(node), forcings.at(node), squares.links(node));
        let along = |axis: usize| {
            let push = (own.push[axis] + forcings.at(node + IVec2::AXES[axis]).push[axis]) / 2;
            let wind = (old.wind[axis] + push).clamp(-TOP_WIND, TOP_WIND);
            if links[axis] == Link::Closed { 0 } else { wind }
        };
        let pressure = (old.pressure + own.pressure).clamp(-TOP_PRESSURE, TOP_PRESSURE);
        let pressure = vented(world, node, squares.at(node)).unwrap_or(pressure);
        Node { wind: [0, 1].map(along).into(), pressure }
    })
}

/// The pressure of a node at which air leaves the world. What flows in during the tick raises that
/// again, by about as much as lets a wave out with no echo. A side takes most of that away in advance,
/// so that a steady wind can leave too.
fn vented(world: &World, node: IVec2, square: Square) -> Option<i32> {
    let inflow = world.air_node(node - IVec2::X).wind.x - world.air_node(node).wind.x;
    square.is_at_top.then_some(0).or(square.is_at_side.then_some(-inflow - inflow / 4))
}

fn forcing(world: &World, node: IVec2, square: Square) -> Forcing {
    if square.is_empty {
        return Forcing::default();
    }
    let stirs = |&at: &IVec2| square.reaches(at) && world.material(at.into()).aero.stirs();
    let mut cells = Vec::from_iter(cells_of(world, node).filter(stirs));
    cells.sort_by_key(|&at| world.cell(at.into()).id());
    let mut forcing = Forcing::default();
    for alike in cells.chunk_by(|&a, &b| world.cell(a.into()).id() == world.cell(b.into()).id()) {
        let (aero, count) = (&world.material(alike[0].into()).aero, alike.len() as i32);
        // A gas that is trapped drags no air along, so that both can rest.
        let has_room = |&&at: &&IVec2| {
            let ahead = at - IVec2::Y * aero.lift.signum();
            ahead.y.div_euclid(NODE_SIDE) == node.y && world.is_free(ahead.into())
        };
        let lift = aero.lift * alike.iter().filter(has_room).count() as i32;
        forcing.push += IVec2::new(lift.max(0) * sway(world, node), -lift);

        // A fan also stops the wind across it, or its jet would keep the slant of its intake.
        let (way, wind) = (aero.blows.signum(), world.wind_at(node));
        let lacking = way * (aero.blows - wind).dot(way).max(0) - way.perp().abs() * wind;
        forcing.push += lacking * count.min(FAN_CELLS) / (FAN_SHARE * FAN_CELLS);

        if let Some(source) = aero.source.filter(|_| !square.is_choked) {
            forcing.pressure += source.change(count, world.air_node(node).pressure);
        }
    }
    let steps = (forcing.push + forcing.push.signum() * PUSH_STEP / 2) / PUSH_STEP;
    Forcing { push: steps.map(|along| along.clamp(-TOP_PUSH, TOP_PUSH) * PUSH_STEP), ..forcing }
}

/// The side that rising gas pushes the air to, which is what makes a plume meander. It is the same
/// in patches of 8×16 cells, which rise.
fn sway(world: &World, node: IVec2) -> i32 {
    let row = ((node.y * NODE_SIDE) as u32).wrapping_add(wind_height(world.seed, world.tick)) / 16;
    (scramble((node.x as u32 / 2) | row << 16) % 2) as i32 * 2 - 1
}

/// Half a tick. What leaves one node enters the next, so a sealed room keeps its sum of pressure.
pub fn step(air: &Nodes<Node>, links: &Nodes<[Link; 2]>) -> Nodes<Node> {
    let wind = |node: IVec2| air.at(node).wind;
    let inflows = air
        .map(|node| wind(node - IVec2::X).x + wind(node - IVec2::Y).y - wind(node).element_sum());
    // Looking a little past the new pressure damps sound, and leaves eddies alone.
    let felt = |node: IVec2| air.at(node).pressure + inflows.at(node) + inflows.at(node) / 4;
    air.map(|node| {
        let along = |axis: usize| {
            let fall = felt(node) - felt(node + IVec2::AXES[axis]);
            let speed = match links.at(node)[axis] {
                Link::Closed => 0,
                Link::Choked => fall / SEEPING_SHARE,
                Link::Open => wind(node)[axis] + fall / 4 + brought(air, node, axis),
            };
            // The last step of speed goes too, so that the air comes to rest.
            (speed - speed / DRAG_SHARE - speed.signum()).clamp(-TOP_WIND, TOP_WIND)
        };
        let pressure = air.at(node).pressure + inflows.at(node);
        Node {
            wind: [0, 1].map(along).into(),
            pressure: pressure.clamp(-TOP_PRESSURE, TOP_PRESSURE),
        }
    })
}

/// The momentum that the wind brings to a link from the four that lie round it.
fn brought(air: &Nodes<Node>, node: IVec2, axis: usize) -> i32 {
    let (ahead, aside) = (IVec2::AXES[axis], IVec2::AXES[1 - axis]);
    let along = |offset: IVec2| air.at(node + offset).wind[axis];
    let across = |offset: IVec2| air.at(node + offset).wind[1 - axis];
    let own = along(IVec2::ZERO);
    carried((along(-ahead) + own) / 2, along(-ahead) - own)
        + carried(-(along(ahead) + own) / 2, along(ahead) - own)
        + carried((across(-aside) + across(ahead - aside)) / 2, along(-aside) - own)
        + carried(-(across(IVec2::ZERO) + across(ahead)) / 2, along(aside) - own)
}

/// From a link that is faster by `gap`, given the wind from there. This is the scheme of Lax and
/// Wendroff, which keeps eddies sharp, with a little more from upwind to keep it smooth.
fn carried(inflow: i32, gap: i32) -> i32 {
    // The wind that crosses a square in one step.
    const CROSSING: i32 = 2 * NODE_SIDE * WIND_STEPS;
    let inflow = inflow.clamp(-TOP_CARRYING_WIND, TOP_CARRYING_WIND);
    (inflow + inflow.abs() / 8 + inflow * inflow / CROSSING) * gap / (2 * CROSSING)
}
