//! Moving the bodies, and counting how far they fall.

use super::{Roles, upward};
use crate::materials::Material;
use crate::systems::collapse::keys::{FALL_STEP, LONGEST_FALL};
use crate::world::{Cell, Point, Size, World};

/// A liquid breaks a fall.
pub(super) fn count_falls_and_shatter(world: &mut World, roles: &Roles) {
    let (size, counts) = (world.size, world.tick.is_multiple_of(FALL_STEP.into()));
    for at @ (x, y) in upward(size) {
        let (role, fall) = (roles[at], world.fall_of(at));
        world.set_fall(at, 0);
        if !role.is_solid() || role.is_in_liquid {
            continue;
        }
        let solidity = &world.material(at).solidity;
        if role.step > 0 {
            world.set_fall((x, y + 1), (fall + u8::from(counts)).min(LONGEST_FALL));
        } else if let Some((debris, least)) = solidity.debris.zip(solidity.shatters_after)
            && fall >= least
        {
            world.set_cell(at, Cell::new(debris, world.cell(at).shade().into()));
        }
    }
}

/// The cells that have moved by one row in the same direction, by where they were.
pub(super) struct Shift {
    size: Size,
    /// The rows that they went down by: 1 or -1.
    pub step: i32,
    moved: Vec<bool>,
    /// The cells with a body at or under them whose top is no lower than they are.
    covered: Vec<bool>,
}

/// An edge between a cell that has moved and one that has not.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Edge {
    pub cell: Point,
    pub outward: Point,
}

impl Shift {
    /// The edges after `start` along its outline, round and round. Each comes with the turn that
    /// led to it: 1 at an outer corner, and -1 at an inner one.
    pub fn outline(&self, start: Edge) -> impl Iterator<Item = (Edge, i32)> {
        let beside = |(x, y): Point, (dx, dy): Point| (x + dx, y + dy);
        let next = move |&(Edge { cell, outward }, _): &(Edge, i32)| {
            let along = (outward.1, -outward.0);
            let (ahead, corner) = (beside(cell, along), beside(beside(cell, along), outward));
            Some(match (self.has_moved(ahead), self.has_moved(corner)) {
                (false, _) => (Edge { cell, outward: along }, 1),
                (true, false) => (Edge { cell: ahead, outward }, 0),
                (true, true) => (Edge { cell: corner, outward: (-along.0, -along.1) }, -1),
            })
        };
        std::iter::successors(Some((start, 0)), next).skip(1)
    }

    pub fn has_moved(&self, (x, y): Point) -> bool {
        self.size.index(x, y).is_some_and(|index| self.moved[index])
    }

    pub fn is_covered(&self, (x, y): Point) -> bool {
        self.size.index(x, y).is_some_and(|index| self.covered[index])
    }

    /// The cell that the run through a cell, or right behind it, has left.
    pub fn far_end(&self, (x, mut y): Point) -> Point {
        while self.has_moved((x, y - self.step)) {
            y -= self.step;
        }
        (x, y)
    }
}

/// Each run of a column that goes by `step` turns like a wheel: the cell ahead of it goes to its
/// far end. A run takes in the gaps within a body, so what is in a box stays in, and what is
/// outside stays out.
pub(super) fn shift(world: &mut World, roles: &Roles, step: i32) -> Shift {
    let none = vec![false; world.cells.len()];
    let mut shift = Shift { size: world.size, step, moved: none.clone(), covered: none };
    for x in world.size.rect().columns() {
        // The highest row of the bodies so far, and each run's step, lowest row and highest row.
        let (mut top, mut runs) = (i32::MAX, Vec::<(i32, i32, i32)>::new());
        let mut can_go_on = false;
        for y in world.size.rect().rows().rev() {
            let role = roles[(x, y)];
            top = top.min(role.top.unwrap_or(top));
            shift.covered[world.index_of((x, y))] = y >= top;
            match runs.last_mut() {
                _ if role.step == 0 => {
                    can_go_on &= y >= top && !role.is_solid() && !role.is_in_heap
                }
                Some((step, _, highest)) if can_go_on && *step == role.step => *highest = y,
                _ => runs.push((role.step, y, y)),
            }
            can_go_on |= role.step != 0;
        }
        for (_, lowest, highest) in runs.into_iter().filter(|run| run.0 == step) {
            // Otherwise a tree that drops onto its own fire would light at the top.
            let goes_out = |it: &Material| it.is_flame() || it.is_flash();
            if step > 0 && goes_out(world.material((x, lowest + 1))) {
                world.set_cell((x, lowest + 1), Cell::EMPTY);
            }
            for n in 0..=lowest - highest {
                let y = if step > 0 { lowest - n } else { highest + n };
                world.swap((x, y), (x, y + step));
                shift.moved[world.index_of((x, y))] = true;
            }
        }
    }
    shift
}
