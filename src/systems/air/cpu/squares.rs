//! What the air finds in the 4×4 cells round each node.

use glam::IVec2;

use super::Nodes;
use crate::systems::air::field::cell_of;
use crate::systems::air::numbers::*;
use crate::world::{Point, World};

const SIDE: usize = NODE_SIDE as usize;

#[derive(Clone, Copy, Default)]
pub struct Square {
    /// Whether air can be in the node's own cell.
    pub is_open: bool,
    /// Whether it can also get from there to the square's left, right and bottom edge.
    to_left: bool,
    to_right: bool,
    to_bottom: bool,
    /// The node lies deep in powder or liquid that air only seeps through.
    pub is_choked: bool,
    /// It is at the top of the world, or at an open side, with nothing in between.
    pub is_at_top: bool,
    pub is_at_side: bool,
    /// It has no particle, and so nothing to look for.
    pub is_empty: bool,
    /// The greatest of its cells.
    pub bracing: u32,
    /// By column and row, the cells that air can get to from the node.
    reach: [[bool; SIDE]; SIDE],
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Link {
    #[default]
    Closed,
    Choked,
    Open,
}

impl Square {
    pub fn of(world: &World, node: IVec2) -> Self {
        let (corner, size) = (node * NODE_SIDE, world.size.rect());
        let is_beyond_open_side =
            |at: IVec2| world.settings.open_edges && at.x >= size.right && at.y < size.bottom;
        let is_clear = |at: IVec2| !world.stops_air(at) || is_beyond_open_side(at);
        let cell = |x: usize, y: usize| corner + IVec2::new(x as i32, y as i32);
        let is_empty = (0..SIDE).all(|y| (0..SIDE).all(|x| world.is_free(cell(x, y).into())));
        let clear = match is_empty {
            true => [[true; SIDE]; SIDE],
            false => std::array::from_fn(|x| std::array::from_fn(|y| is_clear(cell(x, y)))),
        };

        let middle = NODE_COLUMN as usize;
        let is_clear_along = |columns: &[[bool; SIDE]]| columns.iter().all(|column| column[0]);
        let (to_left, to_right) =
            (is_clear_along(&clear[..=middle]), is_clear_along(&clear[middle..]));
        let chokes = |at: Point| world.get(at).is_some() && world.material(at).chokes();
        let bracing = |at: IVec2| world.material(at.into()).bracing();
        let is_open = clear[middle][0];
        let is_at_side = node.x == 0 && to_left || corner.x + NODE_SIDE >= size.right && to_right;
        Self {
            is_open,
            to_left,
            to_right,
            to_bottom: clear[middle] == [true; SIDE],
            is_choked: (0..SIDE).all(|y| !clear[middle][y] || chokes(cell(middle, y).into())),
            is_at_top: node.y == 0 && is_open,
            is_at_side: world.settings.open_edges && is_at_side,
            is_empty,
            bracing: if is_empty {
                0
            } else {
                cells_of(world, node).map(bracing).fold(0, u32::max)
            },
            reach: reach(clear),
        }
    }

    pub fn reaches(&self, cell: IVec2) -> bool {
        self.reach[cell.x as usize % SIDE][cell.y as usize % SIDE]
    }
}

fn reach(clear: [[bool; SIDE]; SIDE]) -> [[bool; SIDE]; SIDE] {
    if clear == [[true; SIDE]; SIDE] || clear == [[false; SIDE]; SIDE] {
        return clear;
    }
    let mut reached = [[false; SIDE]; SIDE];
    reached[NODE_COLUMN as usize][0] = clear[NODE_COLUMN as usize][0];
    for _ in 0..REACH {
        let has = |x: usize, y: usize| x < SIDE && y < SIDE && reached[x][y];
        let touches = |x: usize, y: usize| {
            has(x, y)
                || has(x + 1, y)
                || has(x.wrapping_sub(1), y)
                || has(x, y + 1)
                || has(x, y.wrapping_sub(1))
        };
        reached = std::array::from_fn(|x| std::array::from_fn(|y| clear[x][y] && touches(x, y)));
    }
    reached
}

/// The cells of a node's square that lie in the world.
pub fn cells_of(world: &World, node: IVec2) -> impl Iterator<Item = IVec2> + use<> {
    let corner = cell_of(node) - IVec2::X * NODE_COLUMN;
    let square = crate::world::Rect::sized(corner.into(), (SIDE as u32, SIDE as u32));
    square.clipped(world.size).points().map(IVec2::from)
}

impl Nodes<Square> {
    /// To the right, and down. A link is closed if any of its five cells stops air.
    pub fn links(&self, node: IVec2) -> [Link; 2] {
        let [own, right, below] = [IVec2::ZERO, IVec2::X, IVec2::Y].map(|it| self.at(node + it));
        let link = |is_clear: bool, other: Square| match is_clear {
            false => Link::Closed,
            true if own.is_choked || other.is_choked => Link::Choked,
            true => Link::Open,
        };
        [link(own.to_right && right.to_left, right), link(own.to_bottom && below.is_open, below)]
    }
}
