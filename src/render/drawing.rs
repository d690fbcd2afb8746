//! Render pipelines and textures, which the sand world and the arena both draw with.

use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

use super::target::Output;
use crate::Result;
use crate::gpu::{Bindings, Context};

pub const OFFSCREEN: Output = Output { format: TextureFormat::Rgba8Unorm, samples: 1, textures: 1 };
/// The size of a texture before its first use. See [`super::canvas::no_power_of_two`].
pub const BLANK: [u32; 2] = [3, 3];

pub struct Drawing {
    pipeline: wgpu::RenderPipeline,
    bindings: Bindings,
}

impl Drawing {
    /// `entry_points` are the vertex and the fragment function.
    pub fn new(
        context: &Context,
        wgsl: &str,
        entry_points: [&str; 2],
        output: Output,
        blend: Option<wgpu::BlendState>,
    ) -> Result<Self> {
        let (layout, bindings) = context.layout_for(wgsl, &entry_points)?;
        let module = context.shader_module(wgpu::ShaderSource::Wgsl(wgsl.into()), entry_points[1]);
        let target = Some(wgpu::ColorTargetState { blend, ..output.format.into() });
        let [vertex, fragment] = entry_points.map(Some);
        let pipeline = context.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
                targets: &vec![target; output.textures],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState { count: output.samples, ..Default::default() },
            multiview_mask: None,
            cache: context.pipeline_cache().as_ref(),
        });
        Ok(Self { pipeline, bindings })
    }

    /// Makes `pass` ready for a draw call.
    pub fn select(
        &self,
        context: &Context,
        pass: &mut wgpu::RenderPass,
        resources: &[(&str, BindingResource)],
    ) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings.bind(context, resources), &[]);
    }
}

pub fn offscreen(context: &Context, size: [u32; 2]) -> TextureView {
    texture(context, size, OFFSCREEN.format)
}

/// Makes the texture anew if it has another size.
pub fn resize(context: &Context, view: &mut TextureView, size: [u32; 2]) {
    if [view.texture().width(), view.texture().height()] != size {
        *view = texture(context, size, view.texture().format());
    }
}

pub fn texture(context: &Context, [width, height]: [u32; 2], format: TextureFormat) -> TextureView {
    let texture = context.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}
