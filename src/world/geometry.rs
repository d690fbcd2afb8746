//! Sizes, rectangles, and the cuts that the rule makes through a world.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::{Error, Result};

/// The longest side of a world, in cells.
pub const MAX_SIDE: u32 = 32768;
/// The width of a tall block, and of a tile.
pub const BLOCK_WIDTH: u32 = 64;
/// The height of a tile, and of a band of rows that share a word.
pub const TILE_HEIGHT: u32 = 32;

// A tile looks for blasts only in the eight around it.
const _: () = assert!(crate::systems::blasts::keys::MAX_BLAST_RADIUS <= TILE_HEIGHT);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        if [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Ok(Self { width, height });
        }
        Err(Error::Invalid(format!(
            "each side must be 1 to {MAX_SIDE} cells, not {width}x{height}"
        )))
    }

    pub fn cells(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn bands(self) -> u32 {
        self.height.div_ceil(TILE_HEIGHT)
    }

    /// Tiles across. They reach one cell past the world, for the shifted checkerboard.
    pub fn strips(self) -> u32 {
        self.width / BLOCK_WIDTH + 1
    }

    pub fn tile_count(self) -> u32 {
        self.strips() * (self.height / TILE_HEIGHT + 1)
    }

    #[cfg(feature = "wgpu-30")]
    pub fn sides(self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub fn rect(self) -> Rect {
        Rect { left: 0, top: 0, right: self.width as i32, bottom: self.height as i32 }
    }

    /// Where a cell stands in row order, if it is inside.
    pub fn index(self, x: i32, y: i32) -> Option<usize> {
        let inside = (x as u32) < self.width && (y as u32) < self.height;
        inside.then(|| y as usize * self.width as usize + x as usize)
    }

    /// The largest size of the same shape that is no larger than this or `bounds`.
    pub fn shrunk_into(self, bounds: Self) -> Self {
        let scale = |bound: u32, side: u32| f64::from(bound) / f64::from(side);
        let scale = scale(bounds.width, self.width).min(scale(bounds.height, self.height)).min(1.0);
        let side = |side: u32| ((f64::from(side) * scale).round() as u32).max(1);
        Self { width: side(self.width), height: side(self.height) }
    }

    /// How far a world's contents move when it is given the `other` size.
    #[cfg(feature = "app")]
    pub fn shift_into(self, other: Self) -> Point {
        ((other.width as i32 - self.width as i32) / 2, other.height as i32 - self.height as i32)
    }

    /// Column `x` is in tall block `(x + seam_offset) / BLOCK_WIDTH`.
    pub fn seam_offset(self, tick: u64) -> u32 {
        if self.width <= BLOCK_WIDTH { 0 } else { (tick % 64) as u32 * 39 % BLOCK_WIDTH }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let sides = text.split_once(['x', 'X', '×']);
        match sides.map(|(width, height)| (width.trim().parse(), height.trim().parse())) {
            Some((Ok(width), Ok(height))) => Self::new(width, height),
            _ => {
                Err(Error::Invalid(format!("a size looks like 1024x576, up to {MAX_SIDE} a side")))
            }
        }
    }
}

/// How far left and up the 2×2 checkerboard is shifted. Four ticks pair every two neighbours.
pub fn checkerboard_shift(tick: u64) -> (u32, u32) {
    [(0, 0), (1, 1), (1, 0), (0, 1)][(tick % 4) as usize]
}

/// A rectangle of cells. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// A cell's column and row.
pub type Point = (i32, i32);

/// How far from (0,0) a line may end. Its cost follows its length, also outside the world.
pub const MAX_COORDINATE: i32 = 100_000;

pub fn check_point((x, y): Point) -> Result<Point> {
    let allowed = -MAX_COORDINATE..=MAX_COORDINATE;
    let too_far =
        || Error::Invalid(format!("({x}, {y}) is over {MAX_COORDINATE} cells from (0, 0)"));
    (allowed.contains(&x) && allowed.contains(&y)).then_some((x, y)).ok_or_else(too_far)
}

pub fn check_radius(radius: u32, most: u32) -> Result<i32> {
    let too_large = || Error::Invalid(format!("a radius is at most {most} cells, not {radius}"));
    (radius <= most).then_some(radius as i32).ok_or_else(too_large)
}

impl Rect {
    pub fn sized((left, top): Point, (width, height): (u32, u32)) -> Self {
        let (right, bottom) =
            (left.saturating_add_unsigned(width), top.saturating_add_unsigned(height));
        Self { left, top, right, bottom }
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: Point, b: Point) -> Self {
        let (right, bottom) = (a.0.max(b.0) + 1, a.1.max(b.1) + 1);
        Self { left: a.0.min(b.0), top: a.1.min(b.1), right, bottom }
    }

    pub fn moved(self, (dx, dy): Point) -> Self {
        let (left, top) = (self.left + dx, self.top + dy);
        Self { left, top, right: self.right + dx, bottom: self.bottom + dy }
    }

    /// Its sides, which unlike a world's may be 0.
    pub fn size(self) -> Size {
        Size { width: self.columns().len() as u32, height: self.rows().len() as u32 }
    }

    pub fn grown(self, by: i32) -> Self {
        let (left, top) = (self.left - by, self.top - by);
        Self { left, top, right: self.right + by, bottom: self.bottom + by }
    }

    /// The part inside a world, which may have no area.
    pub fn clipped(self, size: Size) -> Self {
        let x = |x: i32| x.clamp(0, size.width as i32);
        let y = |y: i32| y.clamp(0, size.height as i32);
        Self { left: x(self.left), top: y(self.top), right: x(self.right), bottom: y(self.bottom) }
    }

    #[cfg(feature = "app")]
    pub fn contains(self, (x, y): Point) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    /// In row order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        self.rows().flat_map(move |y| self.columns().map(move |x| (x, y)))
    }

    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    pub fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }
}
