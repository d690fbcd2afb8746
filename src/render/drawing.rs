//! Render pipelines and targets, which the sand world and the arena both draw with.

use image::RgbaImage;
use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

use crate::Result;
use crate::gpu::{Bindings, Gpu};
use crate::world::Size;

pub const OFFSCREEN: TextureFormat = TextureFormat::Rgba8Unorm;

/// Where a frame goes.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub texture: &'a TextureView,
    /// Left, top, width and height in pixels.
    pub viewport: [u32; 4],
    pub pixels_per_point: f32,
}

impl<'a> Target<'a> {
    pub fn whole(texture: &'a TextureView) -> Self {
        let size = texture.texture().size();
        Self { texture, viewport: [0, 0, size.width, size.height], pixels_per_point: 1.0 }
    }

    pub fn format(&self) -> TextureFormat {
        self.texture.texture().format()
    }

    /// A pass that draws over what is there.
    pub fn pass<'e>(&self, encoder: &'e mut wgpu::CommandEncoder) -> wgpu::RenderPass<'e> {
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment {
            view: self.texture,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        let [left, top, width, height] = self.viewport;
        pass.set_viewport(left as f32, top as f32, width as f32, height as f32, 0.0, 1.0);
        pass.set_scissor_rect(left, top, width, height);
        pass
    }
}

pub struct Drawing {
    pipeline: wgpu::RenderPipeline,
    bindings: Bindings,
}

impl Drawing {
    /// `entry_points` are the vertex and the fragment function.
    pub fn new(
        gpu: &Gpu,
        wgsl: &str,
        entry_points: [&str; 2],
        target: wgpu::ColorTargetState,
    ) -> Result<Self> {
        let (module, layout, bindings) = gpu.compile(wgsl, &entry_points)?;
        let [vertex, fragment] = entry_points.map(Some);
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: fragment,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: vertex,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: fragment,
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        gpu.check().map(|()| Self { pipeline, bindings })
    }

    /// Makes `pass` ready for a draw call.
    pub fn select(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        resources: &[(&str, BindingResource)],
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings.bind(gpu, resources), &[]);
    }
}

pub fn offscreen(gpu: &Gpu, [width, height]: [u32; 2]) -> TextureView {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: OFFSCREEN,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// Has `draw` fill a picture, and reads it back.
pub fn photograph(
    gpu: &Gpu,
    size: Size,
    draw: impl FnOnce(&mut wgpu::CommandEncoder, Target) -> Result<()>,
) -> Result<RgbaImage> {
    let texture = offscreen(gpu, [size.width, size.height]);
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
    let pixels = gpu.read::<[u8; 4]>(&buffer, 0, buffer.size() as usize / 4)?;
    Ok(RgbaImage::from_fn(size.width, size.height, |x, y| {
        pixels[(y * padded_row / 4 + x) as usize].into()
    }))
}
