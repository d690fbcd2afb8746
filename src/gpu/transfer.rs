//! Between cells in row order and the planes.

use super::Gpu;
use super::cast::Cast;
use super::device::TRANSFER_BYTES;
use super::grid::{Grid, WORD_BYTES, Word};
use crate::Result;
use crate::world::{Cell, TILE_HEIGHT};

/// How many cells cross at once: whole bands that fill the staging buffer.
fn cells_per_piece(width: usize) -> usize {
    (TRANSFER_BYTES / WORD_BYTES) as usize / width * width * TILE_HEIGHT as usize
}

/// The words of each buffer for whole bands of `cells`, of which the last may be short.
fn pack(cells: &[Cell], width: usize, cast: &Cast) -> Vec<Vec<Word>> {
    let mut buffers = vec![Vec::new(); cast.buffers()];
    let mut planes = vec![vec![0u32; width]; 4 * cast.buffers()];
    let mut slots = vec![0u32; width];
    for band in cells.chunks(width * TILE_HEIGHT as usize) {
        planes.iter_mut().for_each(|plane| plane.fill(0));
        for (y, row) in band
            .chunks(width)
            .enumerate()
            .filter(|(_, row)| row.iter().any(|cell| !cell.is_empty()))
        {
            for (slot, cell) in slots.iter_mut().zip(row) {
                *slot = cell.renumbered(&cast.slots).0.into();
            }
            for (bit, plane) in planes.iter_mut().enumerate().take(cast.planes() as usize) {
                for (word, slot) in plane.iter_mut().zip(&slots) {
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
pub fn unpack(buffers: &[Vec<Word>], width: usize, cast: &Cast, cells: &mut [Cell]) {
    let mut slots = vec![0u32; width];
    for (band, cells) in cells.chunks_mut(width * TILE_HEIGHT as usize).enumerate() {
        let plane = |bit: usize| {
            buffers[bit / 4][band * width..][..width].iter().map(|word| word[bit % 4]).collect()
        };
        let planes: Vec<Vec<u32>> = (0..cast.planes() as usize).map(plane).collect();
        let used_rows = planes.iter().flatten().fold(0, |rows, word| rows | word);
        for (y, row) in cells.chunks_mut(width).enumerate().filter(|(y, _)| used_rows >> y & 1 == 1)
        {
            slots.fill(0);
            for (bit, plane) in planes.iter().enumerate() {
                for (slot, word) in slots.iter_mut().zip(plane) {
                    *slot |= (word >> y & 1) << bit;
                }
            }
            for (cell, &slot) in row.iter_mut().zip(&slots) {
                *cell = Cell(slot as u16).renumbered(&cast.ids);
            }
        }
    }
}

impl Grid {
    pub fn upload(&self, gpu: &Gpu, cells: &[Cell]) -> Result<()> {
        let width = self.size.width as usize;
        let mut offset = 0;
        for piece in cells.chunks(cells_per_piece(width)) {
            let buffers = pack(piece, width, &self.cast);
            for (buffer, words) in self.planes.iter().zip(&buffers) {
                gpu.write(buffer, offset, words)?;
            }
            offset += buffers[0].len() as u64 * WORD_BYTES;
        }
        Ok(())
    }

    /// Fills empty `cells` with whole rows, from the top of `first_band` on.
    pub fn download(&self, gpu: &Gpu, first_band: u32, cells: &mut [Cell]) -> Result<()> {
        let width = self.size.width as usize;
        let mut offset = u64::from(first_band) * width as u64 * WORD_BYTES;
        for piece in cells.chunks_mut(cells_per_piece(width)) {
            let words = piece.len().div_ceil(width * TILE_HEIGHT as usize) * width;
            let buffers: Result<Vec<_>> =
                self.planes.iter().map(|buffer| gpu.read(buffer, offset, words)).collect();
            unpack(&buffers?, width, &self.cast, piece);
            offset += words as u64 * WORD_BYTES;
        }
        Ok(())
    }
}
