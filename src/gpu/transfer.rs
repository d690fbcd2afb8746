//! Between cells and fields in row order, and the words of the planes.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::CommandEncoder;

use super::Context;
use super::grid::{Grid, WORD_BYTES, Word};
use super::layers::Layer;
use super::readback::{Download, Readback};
use crate::world::{Cell, Field, Fields, Parameters, Rect, Size, Slots, TILE_HEIGHT, World};
use crate::{Result, memory};

/// How many rows cross at once: whole bands, and at least one.
pub fn rows_per_piece(context: &Context, size: Size) -> usize {
    let bands = context.tuning.transfer_bytes / WORD_BYTES / u64::from(size.width);
    bands.max(1) as usize * TILE_HEIGHT as usize
}

/// The words of each layer for whole bands of `items`, of which the last may be short. `number`
/// gives the bits of an item, and 0 for a blank one.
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

impl Slots {
    /// Blank memory for the fields that [`Self::unpack`] fills.
    pub fn blank_fields(&self, size: Size) -> Result<Fields> {
        let mut fields = Fields::default();
        self.fine_fields().try_for_each(|field| fields.allocate(field, size)).map(|()| fields)
    }

    /// One that [`Self::unpack`] can fill.
    pub fn empty_world(&self, parameters: &Parameters) -> Result<World> {
        let fields = self.blank_fields(parameters.size)?;
        Ok(World { fields, ..parameters.empty_world(&self.materials)? })
    }

    /// Fills whole bands of blank cells and fields, from the same words of all layers. They start
    /// at cell `first`, and end with the words or with the cells.
    pub fn unpack(
        &self,
        layers: &[impl AsRef<[Word]>],
        (width, first): (usize, usize),
        cells: &mut [Cell],
        fields: &mut Fields,
    ) {
        let (planes, mut rest) = layers.split_at(self.layers());
        let piece = first..cells.len().min(first + planes[0].as_ref().len() * TILE_HEIGHT as usize);
        let cell = |slot| Cell(slot).renumbered(&self.ids);
        unpack_into(&mut cells[piece.clone()], planes, width, self.planes() as usize, cell);
        for field in self.fine_fields() {
            let own = rest.split_off(..field.layers() as usize).expect("all layers were read");
            let stored = &mut fields.stored_mut(field)[piece.clone()];
            unpack_into(stored, own, width, field.bits as usize, |stored| stored);
        }
    }
}

/// The nodes of a coarse field as the host stores them.
pub fn nodes_from(field: &Field, bytes: &[u8]) -> Result<Vec<u16>> {
    let (padded, parts) = (bytes.as_chunks().0, field.parts());
    let value = |n| u16::from_le_bytes(padded[n / parts * field.padded_parts() + n % parts]);
    memory::collect((0..padded.len() / field.padded_parts() * parts).map(value))
}

/// The reverse of [`nodes_from`].
fn padded(field: &Field, stored: &[u16]) -> Vec<u16> {
    let padding = &[0][..field.padded_parts() - field.parts()];
    stored.chunks(field.parts()).flat_map(|node| node.iter().chain(padding)).copied().collect()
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
    /// Writes the cells and fields of a new grid, a piece each time that the iterator is advanced.
    pub fn initialize(&self, context: &Context, world: &World) -> impl Iterator<Item = ()> {
        for (field, buffer) in self.coarse_buffers() {
            context.initialize(buffer, 0, &padded(field, world.fields.stored(field)));
        }
        let width = self.size.width as usize;
        let length = rows_per_piece(context, self.size) * width;
        (0..).step_by(length).zip(world.cells.chunks(length)).map(move |(first, cells)| {
            let write = |layers: &[Layer], words: Vec<Vec<Word>>| {
                let offset = (first / TILE_HEIGHT as usize) as u64 * WORD_BYTES;
                layers.iter().zip(&words).for_each(|(it, words)| {
                    context.initialize(&it.buffer, it.offset + offset, words)
                });
            };
            let slot = |cell: Cell| cell.renumbered(&self.slots.by_id).0;
            write(&self.layers, pack(cells, width, self.slots.planes() as usize, slot));
            for field in self.slots.fine_fields() {
                if let Some(stored) = world.fields.stored(field).get(first..first + cells.len()) {
                    write(self.layers_of(field), pack(stored, width, field.bits as usize, |it| it));
                }
            }
        })
    }

    /// Where the buffer of a coarse field has each row of `nodes`.
    fn rows_of(&self, field: &Field, nodes: Rect) -> Vec<Range<u64>> {
        let across = u64::from(field.nodes(self.size).width);
        let byte = |x: i32, y: i32| (y as u64 * across + x as u64) * field.node_bytes();
        nodes.rows().map(|y| byte(nodes.left, y)..byte(nodes.right, y)).collect()
    }

    /// Sets some nodes of a coarse field that the world has.
    pub fn write_nodes(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        (field, nodes): (&Field, Rect),
        values: &[u16],
    ) -> Result<()> {
        let buffer = &self.layers_of(field)[0].buffer;
        let rows = values.chunks(nodes.columns().len().max(1) * field.parts());
        self.rows_of(field, nodes).into_iter().zip(rows).try_for_each(|(bytes, row)| {
            let stored = Vec::from_iter(row.iter().map(|value| value ^ field.blank));
            context.upload_at(encoder, buffer, bytes.start, &padded(field, &stored))
        })
    }

    /// Asks for the coarse fields of an area of the world.
    pub fn read_coarse(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        area: Rect,
    ) -> Result<Readback<Fields>> {
        let download = |(field, buffer): (&Field, _)| {
            context.download(encoder, buffer, self.rows_of(field, field.nodes_of(area)))
        };
        let downloads = self.coarse_buffers().map(download).collect::<Result<_>>()?;
        let fields: Vec<_> = self.slots.coarse_fields().collect();
        Ok(context.readback(downloads, move |parts| {
            let values =
                fields.into_iter().zip(parts).map(|(it, part)| Ok((it, nodes_from(it, part)?)));
            values.collect::<Result<_>>().map(Fields)
        }))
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
    layers: impl IntoIterator<Item = &'a Layer>,
    context: &Context,
    encoder: &mut CommandEncoder,
    stretches: &[Range<u64>],
) -> Result<Vec<Download>> {
    let ranges = stretches.iter().map(|it| it.start * WORD_BYTES..it.end * WORD_BYTES);
    layers.into_iter().map(|layer| layer.download(context, encoder, ranges.clone())).collect()
}
