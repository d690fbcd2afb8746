//! Between cells in row order and the words of the planes.

use std::ops::Range;

use wgpu::CommandEncoder;

use super::Context;
use super::grid::{Grid, WORD_BYTES, Word};
use super::readback::Download;
use super::slots::Slots;
use crate::Result;
use crate::world::{Cell, Size, TILE_HEIGHT};

/// How many rows cross at once: whole bands, and at least one.
pub fn rows_per_piece(context: &Context, size: Size) -> usize {
    let bands = context.tuning.transfer_bytes / WORD_BYTES / u64::from(size.width);
    bands.max(1) as usize * TILE_HEIGHT as usize
}

/// The words of each buffer for whole bands of `cells`, of which the last may be short.
fn pack(cells: &[Cell], width: usize, slots: &Slots) -> Vec<Vec<Word>> {
    let mut buffers = vec![Vec::new(); slots.layers()];
    let mut planes = vec![vec![0u32; width]; 4 * slots.layers()];
    let mut numbers = vec![0u32; width];
    for band in cells.chunks(width * TILE_HEIGHT as usize) {
        planes.iter_mut().for_each(|plane| plane.fill(0));
        for (y, row) in band
            .chunks(width)
            .enumerate()
            .filter(|(_, row)| row.iter().any(|cell| !cell.is_empty()))
        {
            for (slot, cell) in numbers.iter_mut().zip(row) {
                *slot = cell.renumbered(&slots.by_id).0.into();
            }
            for (bit, plane) in planes.iter_mut().enumerate().take(slots.planes() as usize) {
                for (word, slot) in plane.iter_mut().zip(&numbers) {
                    *word |= (slot >> bit & 1) << y;
                }
            }
        }
        for (words, four) in buffers.iter_mut().zip(planes.chunks(4)) {
            words.extend((0..width).map(|x| [four[0][x], four[1][x], four[2][x], four[3][x]]));
        }
    }
    buffers
}

/// The reverse of `pack`, into `cells` that are all empty.
pub fn unpack(buffers: &[impl AsRef<[Word]>], width: usize, slots: &Slots, cells: &mut [Cell]) {
    let mut numbers = vec![0u32; width];
    for (band, cells) in cells.chunks_mut(width * TILE_HEIGHT as usize).enumerate() {
        let plane = |bit: usize| {
            buffers[bit / 4].as_ref()[band * width..][..width]
                .iter()
                .map(|word| word[bit % 4])
                .collect()
        };
        let planes: Vec<Vec<u32>> = (0..slots.planes() as usize).map(plane).collect();
        let used_rows = planes.iter().flatten().fold(0, |rows, word| rows | word);
        for (y, row) in cells.chunks_mut(width).enumerate().filter(|(y, _)| used_rows >> y & 1 == 1)
        {
            numbers.fill(0);
            for (bit, plane) in planes.iter().enumerate() {
                for (slot, word) in numbers.iter_mut().zip(plane) {
                    *slot |= (word >> y & 1) << bit;
                }
            }
            for (cell, &slot) in row.iter_mut().zip(&numbers) {
                *cell = Cell(slot as u16).renumbered(&slots.ids);
            }
        }
    }
}

/// One cell, with its slot for an id, from the same word of each buffer.
pub fn cell_at(buffers: impl Iterator<Item = Word>, row: u32) -> Cell {
    Cell(buffers.flatten().enumerate().map(|(bit, plane)| (plane >> row & 1) << bit).sum::<u32>()
        as u16)
}

pub fn words_of<'a>(parts: &[&'a [u8]]) -> Vec<&'a [Word]> {
    parts.iter().map(|bytes| bytemuck::cast_slice(bytes)).collect()
}

impl Grid {
    /// Writes the cells of a new grid, and calls `after_piece` between pieces.
    pub fn initialize(
        &self,
        context: &Context,
        cells: &[Cell],
        after_piece: impl Fn() -> Result<()>,
    ) -> Result<()> {
        let width = self.size.width as usize;
        let mut offset = 0;
        for piece in cells.chunks(rows_per_piece(context, self.size) * width) {
            if offset > 0 {
                after_piece()?;
            }
            let buffers = pack(piece, width, &self.slots);
            for (buffer, words) in self.layers.iter().zip(&buffers) {
                context.initialize(buffer, offset, words);
            }
            offset += buffers[0].len() as u64 * WORD_BYTES;
        }
        Ok(())
    }

    /// The same stretches of words from each buffer.
    pub fn download(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        stretches: &[Range<u64>],
    ) -> Result<Vec<Download>> {
        let ranges = stretches.iter().map(|it| it.start * WORD_BYTES..it.end * WORD_BYTES);
        self.cell_layers()
            .iter()
            .map(|buffer| context.download(encoder, buffer, ranges.clone()))
            .collect()
    }
}
