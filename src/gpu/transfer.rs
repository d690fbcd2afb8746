//! Between cells in row order and the words of the planes.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::CommandEncoder;

use super::Context;
use super::grid::{Grid, WORD_BYTES, Word};
use super::readback::Download;
use super::slots::Slots;
use crate::Result;
use crate::temperature::Temperature;
use crate::world::{Cell, Parameters, Size, TILE_HEIGHT, World};

/// How many rows cross at once: whole bands, and at least one.
pub fn rows_per_piece(context: &Context, size: Size) -> usize {
    let bands = context.tuning.transfer_bytes / WORD_BYTES / u64::from(size.width);
    bands.max(1) as usize * TILE_HEIGHT as usize
}

/// The words of each layer for whole bands of `items`, of which the last may be short. `number` gives the
/// bits of an item, and 0 for a blank one.
fn pack<T: Pod + Default + PartialEq>(
    items: &[T],
    width: usize,
    bits: usize,
    number: impl Fn(T) -> u16,
) -> Vec<Vec<Word>> {
    let mut layers = vec![Vec::new(); bits.div_ceil(4)];
    let mut planes = vec![vec![0u32; width]; 4 * layers.len()];
    let mut numbers = vec![0u32; width];
    for band in items.chunks(width * TILE_HEIGHT as usize) {
        planes.iter_mut().for_each(|plane| plane.fill(0));
        let rows = band.chunks(width).enumerate();
        for (y, row) in rows.filter(|(_, row)| row.iter().any(|&item| item != T::default())) {
            numbers.iter_mut().zip(row).for_each(|(bits, &item)| *bits = number(item).into());
            for (bit, plane) in planes.iter_mut().enumerate().take(bits) {
                for (word, number) in plane.iter_mut().zip(&numbers) {
                    *word |= (number >> bit & 1) << y;
                }
            }
        }
        for (words, four) in layers.iter_mut().zip(planes.chunks(4)) {
            words.extend((0..width).map(|x| [four[0][x], four[1][x], four[2][x], four[3][x]]));
        }
    }
    layers
}

/// The reverse of `pack`, into `items` that are all blank.
fn unpack_into<T>(
    items: &mut [T],
    layers: &[impl AsRef<[Word]>],
    width: usize,
    bits: usize,
    item: impl Fn(u16) -> T,
) {
    let mut numbers = vec![0u32; width];
    for (band, items) in items.chunks_mut(width * TILE_HEIGHT as usize).enumerate() {
        let plane = |bit: usize| {
            let words = &layers[bit / 4].as_ref()[band * width..][..width];
            words.iter().map(|word| word[bit % 4]).collect()
        };
        let planes: Vec<Vec<u32>> = (0..bits).map(plane).collect();
        let used_rows = planes.iter().flatten().fold(0, |rows, word| rows | word);
        for (y, row) in items.chunks_mut(width).enumerate().filter(|(y, _)| used_rows >> y & 1 == 1)
        {
            numbers.fill(0);
            for (bit, plane) in planes.iter().enumerate() {
                for (number, word) in numbers.iter_mut().zip(plane) {
                    *number |= (word >> y & 1) << bit;
                }
            }
            row.iter_mut().zip(&numbers).for_each(|(own, &number)| *own = item(number as u16));
        }
    }
}

/// Some rows of cells, with their temperatures and their falls if those are wanted.
pub type Piece<'a> = (&'a mut [Cell], &'a mut [Temperature], &'a mut [u8]);

fn chunks_or_none<T>(items: &mut [T], length: usize) -> impl Iterator<Item = &mut [T]> {
    items.chunks_mut(length).chain(std::iter::repeat_with(Default::default))
}

pub fn pieces(world: &mut World, rows: usize) -> impl Iterator<Item = Piece<'_>> {
    let cells = rows * world.size.width as usize;
    let rest =
        chunks_or_none(&mut world.temperatures, cells).zip(chunks_or_none(&mut world.falls, cells));
    world.cells.chunks_mut(cells).zip(rest).map(|(cells, (heat, falls))| (cells, heat, falls))
}

impl Slots {
    /// One that [`Self::unpack`] can fill.
    pub fn empty_world(&self, parameters: &Parameters) -> Result<World> {
        let mut world = parameters.empty_world(&self.materials)?;
        if self.has_heat {
            world.allocate_temperatures()?;
        }
        if self.has_falls {
            world.allocate_falls()?;
        }
        Ok(world)
    }

    /// Fills a blank piece from the same words of all layers.
    pub fn unpack(
        &self,
        layers: &[impl AsRef<[Word]>],
        width: usize,
        (cells, temperatures, falls): Piece,
    ) {
        let (planes, rest) = layers.split_at(self.layers());
        let (heat, fall_layer) = rest.split_at(rest.len() - usize::from(self.has_falls));
        unpack_into(cells, planes, width, self.planes() as usize, |slot| {
            Cell(slot).renumbered(&self.ids)
        });
        unpack_into(temperatures, heat, width, 4 * heat.len(), Temperature);
        unpack_into(falls, fall_layer, width, 4 * fall_layer.len(), |count| count as u8);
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
    /// Writes the cells of a new grid, a piece each time that the iterator is advanced.
    pub fn initialize(&self, context: &Context, world: &World) -> impl Iterator<Item = ()> {
        let width = self.size.width as usize;
        let mut offset = 0;
        let length = rows_per_piece(context, self.size) * width;
        let mut temperatures = world.temperatures.chunks(length).filter(|_| self.slots.has_heat);
        let mut falls = world.falls.chunks(length);
        world.cells.chunks(length).map(move |cells| {
            let slot = |cell: Cell| cell.renumbered(&self.slots.by_id).0;
            let mut buffers = pack(cells, width, self.slots.planes() as usize, slot);
            buffers.extend(
                temperatures.next().into_iter().flat_map(|it| pack(it, width, 16, |it| it.0)),
            );
            for (buffer, words) in self.all_layers().zip(&buffers) {
                context.initialize(buffer, offset, words);
            }
            for (buffer, falls) in self.falls.iter().zip(falls.next()) {
                context.initialize(buffer, offset, &pack(falls, width, 4, u16::from)[0]);
            }
            offset += buffers[0].len() as u64 * WORD_BYTES;
        })
    }

    /// The same stretches of words from all layers.
    pub fn download(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        stretches: &[Range<u64>],
    ) -> Result<Vec<Download>> {
        download_from(self.all_layers(), context, encoder, stretches)
    }
}

/// The same stretches of words from each of `layers`.
pub fn download_from<'a>(
    layers: impl IntoIterator<Item = &'a wgpu::Buffer>,
    context: &Context,
    encoder: &mut CommandEncoder,
    stretches: &[Range<u64>],
) -> Result<Vec<Download>> {
    let ranges = stretches.iter().map(|it| it.start * WORD_BYTES..it.end * WORD_BYTES);
    layers.into_iter().map(|buffer| context.download(encoder, buffer, ranges.clone())).collect()
}
