//! Drawing into a picture on the host.

use image::RgbaImage;

use super::{Camera, Renderer, Target, offscreen};
use crate::Result;
use crate::gpu::{Gpu, WorldView};
use crate::world::Size;

/// The points that a window has for the world, where there is no window to ask.
const USUAL_VIEW: [f32; 2] = [1280.0, 720.0];

impl Renderer {
    /// What `camera` sees, or else the whole world, as a shrunken copy of a window would show it.
    pub(crate) async fn picture(
        &mut self,
        gpu: &Gpu,
        world: &WorldView,
        size: Size,
        camera: Option<&Camera>,
    ) -> Result<RgbaImage> {
        let [across, down] = [0, 1].map(|axis| size.sides()[axis] as f32 / USUAL_VIEW[axis]);
        self.scaled_picture(gpu, world, size, (camera, across.max(down))).await
    }

    /// The same, with so many pixels for each point of a window that shows as much.
    pub(crate) async fn scaled_picture(
        &mut self,
        gpu: &Gpu,
        world: &WorldView,
        size: Size,
        (camera, scale): (Option<&Camera>, f32),
    ) -> Result<RgbaImage> {
        let whole = Camera::fitting(world.parameters.size.sides(), size.sides());
        photograph(gpu, size, |encoder, target| {
            self.draw(encoder, target.scale_factor(scale), world, camera.unwrap_or(&whole))
        })
        .await
    }
}

/// Has `draw` fill a picture, and reads it back.
pub async fn photograph(
    gpu: &Gpu,
    size: Size,
    draw: impl FnOnce(&mut wgpu::CommandEncoder, Target) -> Result<()>,
) -> Result<RgbaImage> {
    let texture = offscreen(gpu, size.sides());
    let mut encoder = gpu.encoder();
    draw(&mut encoder, Target::whole(&texture))?;
    let padded_row = (4 * size.width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.storage("picture", u64::from(padded_row) * u64::from(size.height))?;
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(padded_row),
        rows_per_image: None,
    };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(
        texture.texture().as_image_copy(),
        destination,
        texture.texture().size(),
    );
    gpu.submit(encoder);
    let pixels = gpu.read::<[u8; 4]>(&buffer, buffer.size() as usize / 4).await?;
    Ok(RgbaImage::from_fn(size.width, size.height, |x, y| {
        pixels[(y * padded_row / 4 + x) as usize].into()
    }))
}
