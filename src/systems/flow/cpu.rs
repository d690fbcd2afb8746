//! Row flow. Where a horizontal run of one material has an open end, one of its cells, picked at
//! random, moves to that end. All runs decide from the same picture, and then all move. A
//! liquid with weight moves into empty space by waves and pressure instead.

use super::OVERHANG;
use crate::cpu::Notes;
use crate::dice::{purpose, succeeds};
use crate::materials::{Repose, Sweep};
use crate::world::{Point, World};

pub struct OpenEnd {
    /// The last cell of the run.
    pub front: Point,
    /// The columns of the cells that may leave it. There is at least one.
    pub givers: Vec<i32>,
}

/// Leaves the open ends.
pub fn survey(world: &mut World, notes: &mut Notes) {
    notes.leave(open_ends(world));
}

pub fn flow(world: &mut World, notes: &mut Notes) {
    let (dice, mut moves) = (world.dice(), Vec::new());
    for &OpenEnd { front, ref givers } in notes.read::<Vec<OpenEnd>>() {
        let (end, material) = ((front.0 + world.heading(), front.1), world.material(front));
        let draw = |purpose| dice.draw(end.0 as u32, end.1 as u32, purpose);
        // A wave may have filled the end since the survey.
        let spills = material.pressure.is_some() && world.is_free(end)
            || material.is_one_with(world.material(end));
        // A row that overhangs goes no further, or it would be drawn out into a whisker.
        let overhangs =
            (0..OVERHANG).all(|n| world.is_free((front.0 - n * world.heading(), front.1 + 1)));
        let holds = material.repose.is_some_and(|it| overhangs || is_held(world, end, it));
        if !spills && !holds && succeeds(draw(purpose::FLOW_CHANCE), material.flow) {
            // On a gentle slope the last grain rolls by itself, which leaves no hole in the heap.
            let rolls = material.repose.is_some() && !world.is_free((end.0, end.1 + 1));
            let picked = givers[draw(purpose::FLOW_PICK) as usize % givers.len()];
            moves.push(((if rolls { front.0 } else { picked }, end.1), end));
        }
    }
    for (giver, end) in moves {
        world.swap(giver, end);
    }
}

/// Whether the row below reaches far enough past a powder's open `end`.
fn is_held(world: &World, (x, y): Point, repose: Repose) -> bool {
    let is_over_drop = |x| world.is_free((x, y)) && world.is_free((x, y + 1));
    !(0..repose.tread(y) as i32).any(|n| is_over_drop(x + n * world.heading()))
}

fn open_ends(world: &World) -> Vec<OpenEnd> {
    let (heading, mut ends) = (world.heading(), Vec::new());
    let is_one_run = |a, b| a == b || world.materials.get(a).is_one_with(world.materials.get(b));
    // Per column: the cell stands on an unbroken column down to something fixed.
    let mut supported = vec![true; world.size.width as usize];

    for y in world.size.rect().rows().rev() {
        for (x, supported) in (0..).zip(&mut supported) {
            let stands = *supported || !world.material((x, y)).is_loose();
            *supported = stands && !world.cell((x, y)).is_empty();
        }
        let row = world.rows().nth(y as usize).unwrap_or_default();
        let mut next = 0;
        for run in row.chunk_by(|a, b| is_one_run(a.id(), b.id())) {
            let columns = next..next + run.len() as i32;
            next = columns.end;
            let front = (if heading > 0 { columns.end - 1 } else { columns.start }, y);
            if !is_open_end(world, front, heading) {
                continue;
            }
            let is_gas = world.material(front).is_gas();
            let may_give =
                |x| if is_gas { is_trapped(world, (x, y)) } else { supported[x as usize] };
            let givers: Vec<i32> =
                columns.filter(|&x| may_leave(world, (x, y), heading) && may_give(x)).collect();
            ends.extend((!givers.is_empty()).then_some(OpenEnd { front, givers }));
        }
    }
    ends
}

/// Whether nothing but what rises lies between the cell and something fixed above it.
fn is_trapped(world: &World, (x, y): Point) -> bool {
    let rises = |&y: &i32| world.material((x, y)).movement.sweep() == Some(Sweep::Rise);
    (0..y).rfind(|y| !rises(y)).is_none_or(|roof| world.is_fixed((x, roof)))
}

/// A liquid flows into empty space or a lighter liquid, a gas into empty space or a heavier liquid,
/// and a powder over a face steeper than 45°. One with an angle of repose is tested later.
fn is_open_end(world: &World, (x, y): Point, heading: i32) -> bool {
    let end = (x + heading, y);
    if world.get((x, y)).is_none() || world.get(end).is_none() {
        return false;
    }
    let (own, other) = (world.material((x, y)), world.material(end));
    own.flow > 0
        && if own.is_liquid() {
            world.is_free(end) || other.is_liquid() && own.settling_density > other.settling_density
        } else if own.is_gas() {
            world.is_free(end) || other.is_liquid() && own.settling_density < other.settling_density
        } else {
            world.is_free(end) && (own.repose.is_some() || world.is_free((end.0, y + 1)))
        }
}

/// A liquid gives up only cells with more of itself on top, and a gas with more of itself below, so
/// that a level surface rests. A cell that another run may flow into is left to that run.
fn may_leave(world: &World, (x, y): Point, heading: i32) -> bool {
    let own = world.material((x, y));
    let behind = (x, if own.is_gas() { y + 1 } else { y - 1 });
    let covered = world.get(behind).is_some_and(|other| other.id() == world.cell((x, y)).id());
    (covered || !own.is_fluid()) && !is_open_end(world, (x - heading, y), heading)
}
