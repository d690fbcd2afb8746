//! Row flow. Where a horizontal run of one material has an open end, one of its cells, picked at
//! random, moves to that end. All runs decide from the same picture, and then all move.

use crate::dice::{purpose, succeeds};
use crate::world::{Point, World};

pub fn flow(world: &mut World) {
    let heading = if world.tick.is_multiple_of(2) { 1 } else { -1 };
    let dice = world.dice();
    let mut moves = Vec::new();
    // Per column: the cell stands on an unbroken column down to something fixed.
    let mut supported = vec![true; world.size.width as usize];

    for y in world.size.rect().rows().rev() {
        for (x, supported) in (0..).zip(&mut supported) {
            let stands = *supported || !world.material((x, y)).is_loose();
            *supported = stands && !world[(x, y)].is_empty();
        }
        let row = world.rows().nth(y as usize).unwrap_or_default();
        let mut next = 0;
        for run in row.chunk_by(|a, b| a.id() == b.id()) {
            let columns = next..next + run.len() as i32;
            next = columns.end;
            let front = (if heading > 0 { columns.end - 1 } else { columns.start }, y);
            if !is_open_end(world, front, heading) {
                continue;
            }
            let givers: Vec<i32> = columns
                .filter(|&x| supported[x as usize] && may_leave(world, (x, y), heading))
                .collect();
            let end = (front.0 + heading, y);
            let draw = |purpose| dice.draw(end.0 as u32, y as u32, purpose);
            if !givers.is_empty()
                && succeeds(draw(purpose::FLOW_CHANCE), world.material(front).flow)
            {
                moves.push(((givers[draw(purpose::FLOW_PICK) as usize % givers.len()], y), end));
            }
        }
    }
    for (giver, end) in moves {
        world.swap(giver, end);
    }
}

/// A liquid flows into empty space or a lighter liquid, and a powder over a face steeper than 45°.
fn is_open_end(world: &World, (x, y): Point, heading: i32) -> bool {
    let end = (x + heading, y);
    if world.get((x, y)).is_none() || world.get(end).is_none() {
        return false;
    }
    let (own, other) = (world.material((x, y)), world.material(end));
    own.flow > 0
        && if own.is_liquid() {
            world.is_free(end) || other.is_liquid() && own.density > other.density
        } else {
            world.is_free(end) && world.is_free((end.0, y + 1))
        }
}

/// A liquid gives up only cells with more of itself on top, so that a level surface rests. A cell
/// that a heavier run may flow into is left to that run.
fn may_leave(world: &World, (x, y): Point, heading: i32) -> bool {
    let covered = world.get((x, y - 1)).is_some_and(|above| above.id() == world[(x, y)].id());
    (covered || !world.material((x, y)).is_liquid())
        && !is_open_end(world, (x - heading, y), heading)
}
