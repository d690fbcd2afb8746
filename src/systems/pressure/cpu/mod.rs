//! Liquids with weight. An empty cell that a liquid presses on *bids* for the top cell of one of
//! its columns, and the deepest bid gets that cell. So the inside of a liquid never has to move.

mod levels;
mod splash;
mod surge;
mod transfers;

use transfers::Transfer;

use super::numbers::{Manner, PIPE_WIDTH, STREAM_HEIGHT};
use crate::cpu::Notes;
use crate::systems::flow::cpu::OpenEnd;
use crate::world::{Point, World};

#[derive(Clone, Copy)]
struct Bid {
    /// The top of a column.
    from: Point,
    /// An empty cell. It is lower than the column's level, or else the bid is for a splash.
    to: Point,
    manner: Manner,
}

/// Leaves the bids that win on this tick.
pub fn bid(world: &mut World, notes: &mut Notes) {
    let (liquids, ends) = (Liquids::new(world), notes.read::<Vec<OpenEnd>>());
    let bids = [levels::bids(&liquids), surge::bids(&liquids, ends)].concat();
    notes.leave(transfers::winners(&liquids, bids));
}

pub fn transfer(world: &mut World, notes: &mut Notes) {
    transfers::make_transfers(world, notes.read::<Vec<Transfer>>());
}

/// A world, and which of its cells are in a lake. A cell of a liquid with weight is *wet*.
struct Liquids<'a> {
    world: &'a World,
    confined: Vec<bool>,
}

impl<'a> Liquids<'a> {
    /// A lake is made of rows that are closed at both ends, so a stream or a hill is no part of
    /// one. Otherwise a stream would join its tank to the pool below, and empty it in an instant.
    fn new(world: &'a World) -> Self {
        let mut liquids = Self { world, confined: vec![false; world.cells.len()] };
        let width = world.size.width as i32;
        for y in world.size.rect().rows() {
            let mut left = 0;
            while left < width {
                let right = (left..width).find(|&x| !liquids.is_wet((x, y))).unwrap_or(width);
                // A leak reaches along the row as far as a pipe.
                let outside = |x: &i32| !liquids.in_pipe((*x, y));
                let leaks = |end| world.is_free((end, y));
                let from_left = (left..right).take_while(|x| leaks(left - 1) && outside(x)).count();
                let from_right =
                    (left..right).rev().take_while(|x| leaks(right) && outside(x)).count();
                for x in left + from_left as i32..right - from_right as i32 {
                    // Where two liquids meet, one cell is left out, so a lake has one material.
                    let differs = |at| !liquids.same(at, (x, y)) && liquids.is_wet(at);
                    let is_border = differs((x - 1, y)) || differs((x, y - 1));
                    liquids.confined[(y * width + x) as usize] = !is_border;
                }
                left = right + 1;
            }
        }
        liquids
    }

    fn is_wet(&self, at: Point) -> bool {
        self.world.get(at).is_some() && self.world.material(at).pressure.is_some()
    }

    fn is_confined(&self, (x, y): Point) -> bool {
        self.world.size.index(x, y).is_some_and(|index| self.confined[index])
    }

    fn same(&self, at: Point, other: Point) -> bool {
        self.world.get(at).is_some_and(|cell| cell.id() == self.world.cell(other).id())
    }

    /// Whether a wet cell has a grain on it that will sink.
    fn is_burdened(&self, (x, y): Point) -> bool {
        let sinks = || self.world.material((x, y - 1)).sinks_through(self.world.material((x, y)));
        y > 0 && !self.is_wet((x, y - 1)) && sinks()
    }

    /// The steps from `at` to the fixed cells on either side, if they are close enough for a pipe.
    fn pipe_walls(&self, (x, y): Point, (dx, dy): Point) -> Option<[i32; 2]> {
        let wall = |side: i32| {
            (1..=PIPE_WIDTH).find(|n| self.world.is_fixed((x + side * n * dx, y + side * n * dy)))
        };
        Some([wall(-1)?, wall(1)?]).filter(|[before, after]| before + after - 1 <= PIPE_WIDTH)
    }

    /// Whether it lies between a floor and a roof that are close.
    fn in_pipe(&self, at: Point) -> bool {
        self.pipe_walls(at, (0, 1)).is_some()
    }

    /// The highest cell of the same material that stands on `at` with no gap.
    fn top_of(&self, at: Point) -> Point {
        (at.0, (0..at.1).rfind(|&y| !self.same((at.0, y), at)).map_or(0, |y| y + 1))
    }

    /// Whether a column's top is the surface of a lake, and not the top of a stream.
    fn is_surface(&self, (x, y): Point) -> bool {
        (0..STREAM_HEIGHT).any(|n| self.is_confined((x, y + n)))
    }
}
