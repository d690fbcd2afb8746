//! A body's cells in its own frame, which no motion changes, and where they lie in the world.

use glam::IVec2;

use super::fixed::{Rotation, nearest_quarter, times};

/// The side of a *block*. Shapes are stored, and worked on, a block at a time.
pub const BLOCK: i32 = 32;

/// The cells from `low` to `high`, both included.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: IVec2,
    pub high: IVec2,
}

impl Bounds {
    /// Panics if there are none.
    pub fn around(cells: impl IntoIterator<Item = IVec2>) -> Self {
        let each = cells.into_iter().map(|cell| Self { low: cell, high: cell });
        each.reduce(Self::with).expect("there is a cell")
    }

    pub fn with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn grown(self, by: i32) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    pub fn has(self, cell: IVec2) -> bool {
        cell.cmpge(self.low).all() && cell.cmple(self.high).all()
    }

    /// How many cells apart they are, which is 0 or less if they overlap.
    pub fn distance(self, other: Self) -> i32 {
        (self.low - other.high).max(other.low - self.high).max_element()
    }

    /// Column by column.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        let column = move |x| (self.low.y..=self.high.y).map(move |y| IVec2::new(x, y));
        (self.low.x..=self.high.x).flat_map(column)
    }
}

/// A mask whose top left cell is (0,0).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub size: IVec2,
    /// Each has 32 cells of a column. They go block by block, in row order.
    pub words: Vec<u32>,
}

impl Shape {
    pub fn blank(size: IVec2) -> Self {
        Self { size, words: vec![0; (Self::blocks_for(size) * BLOCK as u32) as usize] }
    }

    pub fn blocks_for(size: IVec2) -> u32 {
        ((size + BLOCK - 1) / BLOCK).element_product() as u32
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { low: IVec2::ZERO, high: self.size - 1 }
    }

    fn word_of(&self, cell: IVec2) -> usize {
        (cell.y / BLOCK * (self.size.x as u32).next_multiple_of(BLOCK as u32) as i32 + cell.x)
            as usize
    }

    pub fn has(&self, cell: IVec2) -> bool {
        self.bounds().has(cell) && self.words[self.word_of(cell)] >> (cell.y % BLOCK) & 1 == 1
    }

    pub fn toggle(&mut self, cell: IVec2) {
        let word = self.word_of(cell);
        self.words[word] ^= 1 << (cell.y % BLOCK);
    }

    /// In row order, each as far as it lies within the size.
    pub fn blocks(&self) -> impl Iterator<Item = Bounds> {
        let size = self.size;
        let starts = |side: i32| (0..side).step_by(BLOCK as usize);
        let lows = starts(size.y).flat_map(move |y| starts(size.x).map(move |x| IVec2::new(x, y)));
        lows.map(|low| self.block_at(low))
    }

    /// The block that a cell within the size is in.
    pub fn block_at(&self, cell: IVec2) -> Bounds {
        let low = cell / BLOCK * BLOCK;
        Bounds { low, high: (low + BLOCK).min(self.size) - 1 }
    }

    pub fn cells_in(&self, block: Bounds) -> impl Iterator<Item = IVec2> {
        block.cells().filter(|&cell| self.has(cell))
    }

    /// Block by block.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.blocks().flat_map(|block| self.cells_in(block))
    }
}

/// Puts the cell `pivot` of a shape at `at` in the world, and turns the others about it by quarter
/// turns and three shears. That gives one cell for one cell at any angle.
#[derive(Clone, Copy)]
pub struct Placement {
    pub pivot: IVec2,
    pub at: IVec2,
    pub angle: i32,
    pub rotation: Rotation,
}

impl Placement {
    pub fn new(pivot: IVec2, at: IVec2, angle: i32) -> Self {
        Self { pivot, at, angle, rotation: Rotation::new(angle) }
    }

    fn sheared(self, mut cell: IVec2, sense: i32) -> IVec2 {
        cell.x -= sense * times(self.rotation.half_tangent, cell.y);
        cell.y += sense * times(self.rotation.sine, cell.x);
        cell.x -= sense * times(self.rotation.half_tangent, cell.y);
        cell
    }

    pub fn to_world(self, own: IVec2) -> IVec2 {
        self.at + self.sheared(self.rotation.quartered(own - self.pivot, 1), 1)
    }

    pub fn to_own(self, cell: IVec2) -> IVec2 {
        self.pivot + self.rotation.quartered(self.sheared(cell - self.at, -1), -1)
    }

    /// Shears round to whole cells, which can put a cell two beyond the corners.
    pub fn bounds_of(self, own: Bounds) -> Bounds {
        let Bounds { low, high } = own;
        let corners = [low, low.with_x(high.x), low.with_y(high.y), high];
        let margin = if nearest_quarter(self.angle) == self.angle { 0 } else { 2 };
        Bounds::around(corners.map(|corner| self.to_world(corner))).grown(margin)
    }
}

/// The cells on the straight way from one to another, without the first. They touch along edges.
pub fn path(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    crate::world::shapes::path(from.into(), to.into()).map(IVec2::from)
}
