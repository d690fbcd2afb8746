//! Balls fill no cell, so a body would move over them, and they would come out on its other side.
//! Instead it takes along those within it, and pushes those ahead of it out of its way.

use super::LONGEST_OUTLINES;
use super::shift::{Edge, Shift};
use crate::world::flight::ONE;
use crate::world::{Point, World};

pub(super) fn carry(world: &mut World, shift: &Shift) {
    let mut balls = std::mem::take(&mut world.balls);
    for ball in &mut balls {
        let (from, to) = (ball.point(), carried(world, shift, ball.point()));
        ball.position[0] += i64::from(to.0 - from.0) * i64::from(ONE);
        ball.position[1] += i64::from(to.1 - from.1) * i64::from(ONE);
    }
    world.balls = balls;
}

/// Whether a body has come into it.
fn is_overrun(shift: &Shift, (x, y): Point) -> bool {
    !shift.has_moved((x, y)) && shift.has_moved((x, y - shift.step))
}

fn carried(world: &World, shift: &Shift, at @ (x, y): Point) -> Point {
    if shift.has_moved(at) {
        return (x, y + shift.step);
    }
    if !is_overrun(shift, at) {
        return at;
    }
    let exits = [-1, 1].into_iter().filter_map(|side| exit(world, shift, at, side));
    exits.min_by_key(|exit| (exit.0 - x).abs()).unwrap_or_else(|| way_round(shift, at))
}

/// The way out is ahead. Where the body has closed up with a wall, it is to one side along that
/// seam.
fn exit(world: &World, shift: &Shift, (mut x, y): Point, side: i32) -> Option<Point> {
    while is_overrun(shift, (x, y)) && world.is_wall((x, y + shift.step)) {
        x += side;
    }
    let goes_ahead = shift.has_moved((x, y)) || is_overrun(shift, (x, y));
    let exit = (x, if goes_ahead { y + shift.step } else { y });
    (!world.is_wall(exit)).then_some(exit)
}

/// The ball's pocket has closed altogether. It goes round the body, to a cell of its column that
/// that has left.
fn way_round(shift: &Shift, at @ (x, y): Point) -> Point {
    let start = Edge { cell: (x, y - shift.step), outward: (0, shift.step) };
    let mut outline = shift.outline(start).take(LONGEST_OUTLINES as usize);
    let behind = outline.find(|(edge, _)| edge.cell.0 == x && edge.outward == (0, -shift.step));
    behind.map_or_else(|| shift.far_end(at), |(edge, _)| edge.cell)
}
