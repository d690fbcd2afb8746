//! Words in scenes.

use super::Easel;
use crate::world::{Point, Rect};

/// Five dots across and seven down, a row to a byte.
fn letter(letter: char) -> [u8; 7] {
    match letter {
        'S' => [0b01111, 0b10000, 0b10000, 0b01110, 0b00001, 0b00001, 0b11110],
        'A' => [0b01110, 0b10001, 0b10001, 0b11111, 0b10001, 0b10001, 0b10001],
        'N' => [0b10001, 0b11001, 0b11001, 0b10101, 0b10011, 0b10011, 0b10001],
        'D' => [0b11110, 0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b11110],
        'W' => [0b10001, 0b10001, 0b10001, 0b10101, 0b10101, 0b11111, 0b01010],
        'E' => [0b11111, 0b10000, 0b10000, 0b11110, 0b10000, 0b10000, 0b11111],
        'R' => [0b11110, 0b10001, 0b10001, 0b11110, 0b10100, 0b10010, 0b10001],
        'U' => [0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b01110],
        'T' => [0b11111, 0b00100, 0b00100, 0b00100, 0b00100, 0b00100, 0b00100],
        'M' => [0b10001, 0b11011, 0b10101, 0b10101, 0b10001, 0b10001, 0b10001],
        'H' => [0b10001, 0b10001, 0b10001, 0b11111, 0b10001, 0b10001, 0b10001],
        'O' => [0b01110, 0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b01110],
        'P' => [0b11110, 0b10001, 0b10001, 0b11110, 0b10000, 0b10000, 0b10000],
        _ => unreachable!("no scene writes {letter}"),
    }
}

impl Easel {
    /// From its top left, in dots of `dot` cells a side.
    pub fn write(&mut self, material: &str, text: &str, (left, top): Point, dot: i32) {
        let glyphs: Vec<_> = text.chars().map(letter).collect();
        let area =
            Rect { left, top, right: left + 6 * dot * glyphs.len() as i32, bottom: top + 7 * dot };
        self.fill_where(material, area, |(x, y)| {
            let (column, row) = (((x - left) / dot) as usize, ((y - top) / dot) as usize);
            column % 6 < 5 && glyphs[column / 6][row] >> (4 - column % 6) & 1 == 1
        });
    }
}
