//! Whether solids bear their loads. A *section* is a run of linked nodes along a row or a column.
//! What crosses it bends it, and it snaps along the weakest of its four lines of cells.

use glam::IVec2;

use super::routing::loop_number;
use crate::systems::collapse::body::Body;
use crate::systems::collapse::fixed::quotient;
use crate::systems::collapse::holds::{HELD, OWNED};
use crate::systems::collapse::lattice::{Flow, Node};
use crate::systems::collapse::numbers::*;
use crate::world::World;

struct Verdict {
    /// Past [`FULL_STRESS`], it is too much.
    stress: u16,
    /// Those of the weakest line.
    cells: Vec<IVec2>,
    /// That of the nearest node to a support.
    distance: u16,
}

/// Goes by the lattice as the last tick left it. The nodes of each colour have every other tick.
/// Returns the cells that break.
pub fn judge(world: &mut World, bodies: &[Body]) -> Vec<IVec2> {
    let mut breaking = Vec::new();
    for at in world.lattice_in_use() {
        let mut node = world.lattice_node(at);
        if node.cells == 0 || at.element_sum() as u64 % 2 != world.tick % 2 {
            continue;
        }
        let verdicts = [0, 1].map(|axis| verdict(world, at, axis));
        node.stress = verdicts.each_ref().map(|it| it.as_ref().map_or(0, |it| it.stress));
        let is_overloaded = node.stress.iter().any(|&stress| stress > FULL_STRESS);
        node.overloaded = if is_overloaded { (node.overloaded + 2).min(LONGEST_WAIT) } else { 0 };
        node.stress = node.stress.map(|stress| stress.min(FULL_STRESS));
        let failing = verdicts.into_iter().flatten().rfind(|it| it.stress > FULL_STRESS);
        if let Some(Verdict { cells, distance, .. }) = failing {
            // It waits until the load has reached the support, which may be the first to give.
            let is_due = node.overloaded >= (SHORTEST_WAIT + distance).min(LONGEST_WAIT);
            let moves = |it: &Body| it.state.calm < SETTLED_AFTER && it.cell_at(cells[0]).is_some();
            if is_due && !bodies.iter().any(moves) {
                breaking.extend(cells);
            }
        }
        world.set_lattice_node(at, node);
    }
    breaking
}

/// What goes from a node to the next along an axis.
fn flow_after(world: &World, at: IVec2, axis: usize) -> Flow {
    let [node, next] = [at, at + IVec2::AXES[axis]].map(|it| world.lattice_node(it));
    let (flow, sign) = match () {
        () if !node.is_linked(next, axis) => (Flow::default(), 0),
        () if usize::from(node.route) == axis + 3 => (node.flow, 1),
        () if usize::from(next.route) == axis + 1 => (next.flow, -1),
        () => (loop_number(at, axis), -1),
    };
    Flow::default().plus(flow, sign)
}

/// The nodes of the section that starts at a node, if one does that can snap.
fn section(world: &World, first: IVec2, axis: usize) -> Option<Vec<(IVec2, Node)>> {
    let node = |n| world.lattice_node(first + IVec2::AXES[axis] * n);
    // A body is not fixed at its foot, so what would bend that tips it over instead.
    if node(-1).is_linked(node(0), axis) || axis == 0 && node(0).is_body {
        return None;
    }
    let last = (0..LONGEST_SECTION).find(|&n| !node(n).is_linked(node(n + 1), axis))?;
    let all = Vec::from_iter((0..=last).map(|n| (first + IVec2::AXES[axis] * n, node(n))));
    all.iter().all(|(_, node)| (1..AT_SUPPORT).contains(&node.route)).then_some(all)
}

/// The square of the thickness of a solid line that would resist bending as well as cells at these
/// places do.
fn modulus(places: &[i32]) -> i32 {
    let (count, sum) = (places.len() as i32, places.iter().sum::<i32>());
    let squares: i32 = places.iter().map(|place| place * place).sum();
    let extent = places.last().map_or(1, |last| last - places[0] + 1);
    (12 * (count * squares - sum * sum) / count.max(1) + count) / extent
}

fn verdict(world: &World, first: IVec2, axis: usize) -> Option<Verdict> {
    let (nodes, across) = (section(world, first, axis)?, 1 - axis);
    let [before, after] = [IVec2::AXES[across], IVec2::ZERO].map(|back| {
        let add = |sum: Flow, &(at, _): &_| sum.plus(flow_after(world, at - back, across), 1);
        nodes.iter().fold(Flow::default(), add)
    });
    let load = match (before.weight.signum(), after.weight.signum()) {
        (1, 1) => before,
        (-1, -1) => after,
        _ => return None,
    };
    let places_in = |line| {
        let has = |&place: &i32| nodes[place as usize / 4].1.line(across, line) >> (place % 4) & 1;
        Vec::from_iter((0..4 * nodes.len() as i32).filter(|place| has(place) == 1))
    };
    let line = (0..4).min_by_key(|&line| modulus(&places_in(line)))?;
    let (places, start) = (places_in(line), first * LATTICE_SIDE + IVec2::AXES[across] * line);
    let cells = Vec::from_iter(places.iter().map(|&place| start + IVec2::AXES[axis] * place));

    let hold = if nodes[0].1.is_body { OWNED } else { HELD };
    let limit_of = |&at: &IVec2| match world.hold(at) == hold {
        true => world.material(at.into()).solidity.bending,
        false => 0,
    };
    cells.iter().map(limit_of).min().filter(|&least| least > 0)?;
    let count = cells.len() as u32;
    let limit = cells.iter().map(limit_of).sum::<u32>() / count;

    let middle = cells.iter().map(|at| 2 * at.x as u32 + 1).sum::<u32>() + count / 2;
    let moment = load.moment.wrapping_sub(load.weight.wrapping_mul((middle / count) as i32));
    // In quarters. What is held at both ends bends far less than its two halves would. A post leans
    // under its load, which makes that worse.
    let severity = match (load.circulation == 0 && hold == HELD, axis) {
        (true, 0) if load.weight > 0 => 16,
        (true, _) => 4,
        (false, 0) => 0,
        (false, _) => 1,
    };
    let bending = moment.unsigned_abs() / modulus(&places) as u32 / 8 * 3 / 8 * severity;
    let demand = bending + load.weight.unsigned_abs() / count / 16;
    let stress = quotient(demand.into(), limit.into(), 5).min(32) as u16;
    Some(Verdict { stress, cells, distance: nodes.iter().map(|(_, it)| it.distance).min()? })
}
