//! A set of cells: the shape of an edit. Both engines take it as it is, so shapes are drawn once.

use std::ops::Range;

use super::{Point, Rect, Size, TILE_HEIGHT};

const BAND: i32 = TILE_HEIGHT as i32;

/// One bit a cell, in words that hold 32 cells of a column. Cells outside its bounds are dropped.
#[derive(Clone, Debug)]
pub struct Mask {
    bounds: Rect,
    words: Vec<u32>,
}

impl Mask {
    /// An empty mask with room for the part of `bounds` that is inside the world.
    pub fn new(bounds: Rect, world: Size) -> Self {
        let mut mask = Self { bounds: bounds.clipped(world), words: Vec::new() };
        mask.words = vec![0; mask.bands().len() * mask.bounds.columns().len()];
        mask
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    #[cfg(feature = "app")]
    pub fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }

    fn bands(&self) -> Range<i32> {
        self.bounds.top / BAND..(self.bounds.bottom + BAND - 1) / BAND
    }

    /// The column, band and rows of each word that has any, band by band from the left.
    pub fn words(&self) -> impl Iterator<Item = (u32, u32, u32)> {
        let places = self.bands().flat_map(|band| self.bounds.columns().map(move |x| (x, band)));
        let words = places.zip(&self.words).filter(|(_, rows)| **rows != 0);
        words.map(|((x, band), &rows)| (x as u32, band as u32, rows))
    }

    fn word(&self, x: i32, band: i32) -> usize {
        let row = (band - self.bounds.top / BAND) * (self.bounds.right - self.bounds.left);
        (row + x - self.bounds.left) as usize
    }

    #[cfg(feature = "app")]
    pub fn insert(&mut self, (x, y): Point) {
        self.insert_column(x, y..y.saturating_add(1));
    }

    pub fn insert_column(&mut self, x: i32, rows: Range<i32>) {
        let (mut y, end) = (rows.start.max(self.bounds.top), rows.end.min(self.bounds.bottom));
        while y < end && self.bounds.columns().contains(&x) {
            let count = (end - y).min(BAND - y % BAND);
            let word = self.word(x, y / BAND);
            self.words[word] |= u32::MAX >> (BAND - count) << (y % BAND);
            y += count;
        }
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        self.bounds.columns().contains(&x)
            && self.bounds.rows().contains(&y)
            && self.words[self.word(x, y / BAND)] >> (y % BAND) & 1 == 1
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        let row = |y| self.bounds.columns().map(move |x| (x, y));
        self.bounds.rows().flat_map(row).filter(|&point| self.contains(point))
    }
}
