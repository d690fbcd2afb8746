//! Where the layers lie. Those of the cells and of the carried fields share one buffer wherever
//! that fits a binding, so that one dispatch can move them all.

use std::ops::Range;

use wgpu::{BindingResource, Buffer, BufferSize, CommandEncoder};

use super::Context;
use super::grid::{CELL_LAYERS, WORD_BYTES, word_count};
use super::readback::Download;
use crate::Result;
use crate::world::{Field, LAYER_BITS, Size, Slots};

/// A binding may start at any multiple of this, on every device.
const ALIGNMENT: u64 = 256;

/// A part of a buffer. It has four planes, band by band from the top, each band from left to right.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub buffer: Buffer,
    pub offset: u64,
    pub bytes: u64,
}

impl Layer {
    pub fn whole(buffer: Buffer) -> Self {
        Self { offset: 0, bytes: buffer.size(), buffer }
    }

    /// Layers that follow one another in a buffer, as one.
    pub(super) fn spanning(layers: &[Self]) -> Self {
        let (first, last) = (&layers[0], &layers[layers.len() - 1]);
        Self { bytes: last.offset + last.bytes - first.offset, ..first.clone() }
    }

    pub fn resource(&self) -> BindingResource<'_> {
        let (buffer, offset, size) = (&self.buffer, self.offset, BufferSize::new(self.bytes));
        BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size })
    }

    /// `ranges` are in bytes from its own start.
    pub(super) fn download(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        ranges: impl Iterator<Item = Range<u64>> + Clone,
    ) -> Result<Download> {
        let ranges = ranges.map(|range| self.offset + range.start..self.offset + range.end);
        context.download(encoder, &self.buffer, ranges)
    }

    pub(super) fn copy_to(&self, other: &Self, encoder: &mut CommandEncoder) {
        let (from, to) = (&self.buffer, &other.buffer);
        encoder.copy_buffer_to_buffer(from, self.offset, to, other.offset, self.bytes);
    }
}

/// A buffer of layers that move with the particles.
#[derive(Clone)]
pub struct Bundle {
    pub(super) buffer: Buffer,
    /// A bit for each, as `bundle.wgsl` numbers them.
    pub(super) layers: u32,
}

/// The words from one layer of a bundle to the next.
pub fn layer_stride(size: Size) -> u64 {
    word_count(size).next_multiple_of(ALIGNMENT / WORD_BYTES)
}

/// The numbers of a carried field's layers.
pub fn numbers_of(field: &Field) -> Range<u32> {
    let first = CELL_LAYERS as u32 + field.first_bit() / LAYER_BITS;
    first..first + field.layers()
}

impl Bundle {
    /// One for all layers that `slots` needs or, if that is too large, one for each. Those of `old`
    /// that have the right layers are kept.
    pub(super) fn all(
        context: &Context,
        size: Size,
        slots: &Slots,
        old: &[Self],
    ) -> Result<Vec<Self>> {
        let carried =
            slots.fields.iter().filter(|it| it.is_carried()).flat_map(|it| numbers_of(it));
        let each = Vec::from_iter((0..slots.layers() as u32).chain(carried).map(|n| 1u32 << n));
        let bytes = |layers: u32| {
            (u64::from(layers.count_ones() - 1) * layer_stride(size) + word_count(size))
                * WORD_BYTES
        };
        let together = each.iter().sum();
        let fits = bytes(together) <= context.largest_buffer().min(context.tuning.bundle_bytes);
        let bundle = |layers| match old.iter().find(|old| old.layers == layers) {
            Some(kept) => Ok(kept.clone()),
            None => Ok(Self { buffer: context.storage("planes", bytes(layers))?, layers }),
        };
        if fits { vec![together] } else { each }.into_iter().map(bundle).collect()
    }

    pub fn bytes(&self) -> u64 {
        self.buffer.size()
    }

    pub fn layer_count(&self) -> u32 {
        self.layers.count_ones()
    }

    /// They come first.
    pub fn cell_layer_count(&self) -> u32 {
        (self.layers % (1 << CELL_LAYERS)).count_ones()
    }

    pub(super) fn layer(&self, number: u32, size: Size) -> Option<Layer> {
        let before = u64::from((self.layers % (1 << number)).count_ones());
        (self.layers >> number & 1 == 1).then(|| Layer {
            buffer: self.buffer.clone(),
            offset: before * layer_stride(size) * WORD_BYTES,
            bytes: word_count(size) * WORD_BYTES,
        })
    }
}
