//! Textures that shaders use as long arrays. They take none of a stage's eight storage buffers.

use wgpu::{Texture, TextureFormat, TextureUsages, TextureView};

use super::Context;
use super::record::Entry;
use crate::{Error, Result};

/// The texels in a row, unless a texture has a reason for more.
pub const WIDTH: u32 = 2048;

pub fn texel_bytes(format: TextureFormat) -> u64 {
    format.block_copy_size(None).unwrap_or(0).into()
}

impl Context {
    /// A texture that shaders use as an array of at least `length` texels.
    pub(super) fn array_texture(
        &self,
        label: &str,
        format: TextureFormat,
        length: usize,
    ) -> Result<Texture> {
        self.wrapped_texture(label, format, length, WIDTH)
            .ok_or_else(|| Error::TooLarge("the world's materials have too many rules".into()))
    }

    /// The same in rows of `width`, if the device allows one so large.
    pub(super) fn wrapped_texture(
        &self,
        label: &str,
        format: TextureFormat,
        length: usize,
        width: u32,
    ) -> Option<Texture> {
        // lavapipe compiles a shader again for a texture whose side is no power of two.
        let height = (length as u32).div_ceil(width).next_power_of_two();
        if width.max(height) > self.device.limits().max_texture_dimension_2d {
            return None;
        }
        Some(self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::TEXTURE_BINDING
                | TextureUsages::STORAGE_BINDING
                | TextureUsages::COPY_DST,
            view_formats: &[],
        }))
    }

    /// The `table` of `table.wgsl`.
    pub(crate) fn table(&self, mut entries: Vec<Entry>) -> Result<TextureView> {
        let texture = self.array_texture("table", TextureFormat::Rgba32Uint, entries.len())?;
        entries.resize((WIDTH * texture.height()) as usize, [0; 4]);
        let bytes_per_row = Some(WIDTH * size_of::<Entry>() as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let bytes = bytemuck::cast_slice(&entries);
        self.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
        Ok(texture.create_view(&Default::default()))
    }
}
