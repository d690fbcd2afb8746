//! Moving the cells. Only what a column loses or gains in all has to move.
//!
//! Think of the cells that cross a face as a stack. A column that sends on more than it gets adds its
//! own top cells to the stack, and one that sends on fewer takes the last that were added. So the
//! `nth` cell at a face is from the nearest column upstream that gets no more than `nth`.

use super::columns::Column;
use super::currents::Flows;
use super::links::Link;
use super::{Columns, SIDES, Word, index_of};
use crate::dice::{purpose, scramble};
use crate::systems::waves::numbers::*;
use crate::world::flight::ONE;
use crate::world::{Ball, Cell, MAX_BALLS, Point, World};

pub enum Move {
    Pile {
        from: Point,
        to: Point,
    },
    /// The ball has the cell, if there is one to give.
    Spill {
        from: Option<Point>,
        ball: Ball,
    },
}

/// The spills come in the order of their balls.
pub fn plan(world: &World, columns: &Columns, flows: &Flows) -> Vec<Move> {
    let mut moves = Vec::new();
    for (word, way) in columns.keys().flat_map(|&word| SIDES.map(|way| (word, way))) {
        let (column, (x, y)) = (&columns[&word], columns[&word].top());
        let [arriving, leaving] = crossing(columns, flows, word, way);
        // What comes from the right lies on top of what comes from the left.
        let under = if way < 0 { gain(crossing(columns, flows, word, 1)) } else { 0 };
        let taken = leaving..leaving + gain([arriving, leaving]).min(column.room - under);
        let givers = taken.rev().filter_map(|nth| giver(columns, flows, word, way, nth));
        moves
            .extend((under..).zip(givers).map(|(n, from)| Move::Pile { from, to: (x, y - 1 - n) }));
        if let Link::End { is_ledge, fall } = column.links[index_of(way)] {
            let spill = Spill { column, speed: way * flows[&word].wave.speed, way, is_ledge, fall };
            moves.extend((0..leaving).map(|nth| Move::Spill {
                from: giver(columns, flows, word, way, nth),
                ball: spill.ball(world, nth, leaving),
            }));
        }
    }
    moves
}

/// At the limit on balls, nothing spills.
pub fn make(world: &mut World, moves: Vec<Move>) {
    for one in moves {
        match one {
            Move::Pile { from, to } => world.swap(from, to),
            Move::Spill { from, ball } if world.balls.len() < MAX_BALLS => {
                let (cell, carried) = from.map(|from| world.particle(from)).unwrap_or_default();
                from.inspect(|&from| world.set_cell(from, Cell::EMPTY));
                world.balls.push(Ball {
                    cell,
                    carried,
                    rising: ball.rising || from.is_none(),
                    ..ball
                });
            }
            Move::Spill { .. } => {}
        }
    }
}

/// The cells that come into a column going one `way`, and those that leave it that way.
fn crossing(columns: &Columns, flows: &Flows, word: Word, way: i32) -> [i32; 2] {
    [-way, way].map(|side| {
        let cells = (way * flows[&word].cells[index_of(side)]).max(0);
        match columns[&word].links[index_of(side)] {
            Link::To { .. } => cells,
            _ if side == way => cells.min(MOST_SPILLED),
            _ => 0,
        }
    })
}

fn gain([arriving, leaving]: [i32; 2]) -> i32 {
    (arriving - leaving).max(0)
}

/// The cell that is the `nth` in the stack at a column, if its own column has so many to give.
fn giver(columns: &Columns, flows: &Flows, mut word: Word, way: i32, nth: i32) -> Option<Point> {
    while crossing(columns, flows, word, way)[0] > nth {
        word = columns[&word].links[index_of(-way)].target(word.1, -way)?;
    }
    let [arriving, leaving] = crossing(columns, flows, word, -way);
    // What goes left lies under what goes right.
    let over = if way < 0 { gain([leaving, arriving]) } else { 0 };
    let down = over + nth - crossing(columns, flows, word, way)[0];
    let (x, y) = columns[&word].top();
    (down < columns[&word].stock).then_some((x, y + down))
}

/// What leaves by one end of a surface.
#[derive(Clone, Copy)]
struct Spill<'a> {
    column: &'a Column,
    /// Outward.
    speed: i32,
    way: i32,
    is_ledge: bool,
    fall: i32,
}

impl Spill<'_> {
    /// Off a ledge, a fast liquid flies. Otherwise the ball has stopped where it is to land.
    fn ball(&self, world: &World, nth: i32, count: i32) -> Ball {
        let (Self { column, speed, way, is_ledge, fall }, (x, y)) = (*self, self.column.top());
        let depth = if is_ledge { column.depth.min(fall) } else { fall };
        let jets = world.material((x, y)).pressure.is_some_and(|it| it.jets);
        // A slow drop only falls, or it could hop from one ledge to another for ever.
        let flies = is_ledge && jets && (depth > 1 || speed > LEAST_SPILL);
        if flies && world.sky.gravity > 0 {
            let draw = world.dice().draw(x as u32, y as u32, purpose::SPILL);
            let scatter = (scramble(draw ^ nth as u32) % SPILL_SCATTER) as i32;
            let speed = speed.max(LEAST_SPILL) * (ONE / CELL_A_TICK / 512) * (512 - scatter);
            let from = (x + way, y + depth - 1 - nth * depth / count);
            return Ball::thrown(from, [way * speed, 0], Cell::EMPTY);
        }
        // It lays a tongue, row by row from the ground up. Over a ledge that falls as a sheet.
        let length = if is_ledge { THICKEST_SHEET } else { (speed / CELL_A_TICK + 1).max(1) };
        let layer = (nth / length).min(depth - 1);
        let row = y + depth - 1 - layer;
        let reach = (1..=nth % length + 1).take_while(|n| !world.is_fixed((x + way * n, row)));
        let x = x + way * reach.count() as i32;
        let below = (1..=layer + TONGUE_DROP).take_while(|n| world.is_free((x, row + n)));
        let drop = if is_ledge { 0 } else { (below.count() as i32 - layer).max(0) };
        Ball { rising: true, ..Ball::thrown((x, row + drop), [0; 2], Cell::EMPTY) }
    }
}
