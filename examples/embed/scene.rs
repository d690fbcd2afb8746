//! Drawing a frame: the game's own sky, the sand world over it, and the game's own hero.

use sandsweep::Result;
use sandsweep::wgpu_30::{Camera, Context, Renderer, Target};
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use crate::game::{Game, LEVEL};
use crate::hero;

const SKY: wgpu::Color = wgpu::Color { r: 0.25, g: 0.5, b: 0.9, a: 1.0 };

pub struct Scene {
    renderer: Renderer,
    hero: wgpu::RenderPipeline,
    format: TextureFormat,
}

/// Follows the hero, and stays inside the level.
pub fn camera(game: &Game, screen: [u32; 2]) -> Camera {
    let fills = |axis: usize| f64::from(screen[axis]) / f64::from(LEVEL[axis]);
    let zoom = (1.5 * fills(0).max(fills(1))).ceil();
    let centre = [0, 1].map(|axis| {
        let margin = f64::from(screen[axis]) / zoom / 2.0;
        let hero = <[i32; 2]>::from(game.hero.centre())[axis];
        f64::from(hero).clamp(margin, f64::from(LEVEL[axis]) - margin)
    });
    Camera::centred(centre, zoom, screen)
}

fn pass<'e>(
    encoder: &'e mut CommandEncoder,
    view: &TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'e> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let color =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    let color_attachments = &[Some(color)];
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
}

impl Scene {
    pub fn new(device: &wgpu::Device, context: &Context, format: TextureFormat) -> Result<Self> {
        let module = &device.create_shader_module(wgpu::include_wgsl!("hero.wgsl"));
        let (entry_point, options) = (None, wgpu::PipelineCompilationOptions::default);
        let targets = &[Some(format.into())];
        let hero = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("hero"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point,
                compilation_options: options(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point,
                compilation_options: options(),
                targets,
            }),
            multiview_mask: None,
            cache: None,
        });
        Ok(Self { renderer: Renderer::new(context)?, hero, format })
    }

    pub fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        view: &TextureView,
        game: &Game,
    ) -> Result<()> {
        let camera = camera(game, [view.texture().width(), view.texture().height()]);
        drop(pass(encoder, view, wgpu::LoadOp::Clear(SKY)));

        let target = Target::new(view, self.format).transparent();
        self.renderer.draw(encoder, target, &game.world.view(), &camera)?;

        let [left, top] = camera.pixel_at(<[i32; 2]>::from(game.hero.at).map(f64::from));
        let [width, height] = hero::SIZE.map(|side| side as f32 * camera.pixels_per_cell as f32);
        let mut pass = pass(encoder, view, wgpu::LoadOp::Load);
        pass.set_viewport(left as f32, top as f32, width, height, 0.0, 1.0);
        pass.set_pipeline(&self.hero);
        pass.draw(0..3, 0..1);
        Ok(())
    }
}
