//! Copies of the planes in sight, as textures with a word in each texel.
//!
//! Close up, 32 texels of the canvas read each word. lavapipe fetches one from a texture several
//! times as fast as from a storage buffer, and the copy costs next to nothing.

use wgpu::{CommandEncoder, TextureFormat, TextureView};

use super::canvas::no_power_of_two;
use super::drawing::{BLANK, resize, texture};
use super::uniforms::View;
use crate::gpu::{CELL_LAYERS, Context, Grid, Layer, WORD_BYTES};
use crate::systems::heat::TEMPERATURE;
use crate::world::{BLOCK_WIDTH, TILE_HEIGHT};

/// As `words.wgsl` knows them.
const NAMES: [[&str; CELL_LAYERS]; 2] =
    [["cells0", "cells1", "cells2", "cells3"], ["warmth0", "warmth1", "warmth2", "warmth3"]];

/// The layers of the cells and of the temperatures. Those that the world lacks are blank.
pub struct Words([[TextureView; CELL_LAYERS]; 2]);

impl Words {
    pub fn new(context: &Context) -> Self {
        let blank = |_| texture(context, BLANK, TextureFormat::Rgba32Uint);
        Self(NAMES.map(|names| names.map(blank)))
    }

    /// For a view of one cell a texel. It takes the band above too, which may cover a liquid.
    pub fn copy(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        grid: &Grid,
        view: &View,
    ) {
        let [left, top, right, bottom] = view.visible;
        let first = [left * BLOCK_WIDTH, top.saturating_sub(1)];
        let end = [(right * BLOCK_WIDTH).min(view.width), bottom];
        let size = [view.canvas_size[0], no_power_of_two(view.canvas_size[1] / TILE_HEIGHT + 1, 1)];
        for (copies, layers) in self.0.iter_mut().zip([&grid.layers, grid.layers_of(&TEMPERATURE)])
        {
            for (n, copy) in copies.iter_mut().enumerate() {
                resize(context, copy, if n < layers.len() { size } else { BLANK });
                if let Some(layer) = layers.get(n).filter(|_| left < right && top < bottom) {
                    copy_words(encoder, layer, view.width, [first, end], copy);
                }
            }
        }
    }

    pub fn resources(&self) -> impl Iterator<Item = (&'static str, &TextureView)> {
        NAMES.into_iter().flatten().zip(self.0.as_flattened())
    }
}

/// From the column and band `first` up to `end`, in a layer of `width` columns.
fn copy_words(
    encoder: &mut CommandEncoder,
    layer: &Layer,
    width: u32,
    [first, end]: [[u32; 2]; 2],
    target: &TextureView,
) {
    // Only bands of an aligned length can be copied together.
    let bytes_per_row = Some(width * WORD_BYTES as u32)
        .filter(|bytes| bytes.is_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT));
    let height = bytes_per_row.map_or(1, |_| end[1] - first[1]);
    for band in (first[1]..end[1]).step_by(height as usize) {
        let offset = layer.offset + u64::from(band * width + first[0]) * WORD_BYTES;
        let layout = wgpu::TexelCopyBufferLayout { offset, bytes_per_row, rows_per_image: None };
        let origin = wgpu::Origin3d { x: 0, y: band - first[1], z: 0 };
        encoder.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer: &layer.buffer, layout },
            wgpu::TexelCopyTextureInfo { origin, ..target.texture().as_image_copy() },
            wgpu::Extent3d { width: end[0] - first[0], height, depth_or_array_layers: 1 },
        );
    }
}
