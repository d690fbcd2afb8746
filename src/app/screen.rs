//! The window's surface, and drawing egui's shapes over a world.

use std::sync::Arc;

use anyhow::Context;
use wgpu::CurrentSurfaceTexture;
use winit::window::Window;

use crate::Result;
use crate::gpu::{Gpu, instance};

pub struct Screen {
    pub window: Arc<Window>,
    gpu: Arc<Gpu>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_stale: bool,
    painter: egui_wgpu::Renderer,
}

impl Screen {
    pub fn new(window: Window, gpu: &Arc<Gpu>) -> anyhow::Result<Self> {
        let window = Arc::new(window);
        let surface = instance().create_surface(window.clone())?;
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).with_context(|| {
            format!("{} cannot draw on this display; pick another with --adapter", gpu.info.name)
        })?;
        // Colours are kept as they are written, so the surface must not convert them.
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        config.format = plain.into_iter().find(|it| formats.contains(it)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        config.desired_maximum_frame_latency = 1;
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let painter = egui_wgpu::Renderer::new(&gpu.device, config.format, options);
        Ok(Self { window, gpu: gpu.clone(), surface, config, is_stale: true, painter })
    }

    fn next_texture(&mut self) -> Option<wgpu::SurfaceTexture> {
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.clamp(1, limit));
        if std::mem::take(&mut self.is_stale) || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.gpu.without_submissions(|| self.surface.configure(&self.gpu.device, &self.config));
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Some(texture),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_stale = true;
                return Some(texture);
            }
            CurrentSurfaceTexture::Occluded => return None,
            CurrentSurfaceTexture::Timeout => {}
            CurrentSurfaceTexture::Lost => {
                self.surface = instance().create_surface(self.window.clone()).ok()?;
                self.is_stale = true;
            }
            _ => self.is_stale = true,
        }
        self.window.request_redraw();
        None
    }

    /// Shows one frame: what `draw_world` draws, and the panels over it.
    pub fn present(
        &mut self,
        shapes: &[egui::ClippedPrimitive],
        textures: &egui::TexturesDelta,
        pixels_per_point: f32,
        draw_world: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView) -> Result<()>,
    ) -> Result<()> {
        let gpu = self.gpu.clone();
        for (id, change) in
            textures.set.iter().flat_map(|(id, changes)| changes.iter().map(move |it| (id, it)))
        {
            self.painter.update_texture(&gpu.device, &gpu.queue, *id, change);
        }
        if let Some(frame) = self.next_texture() {
            let (view, mut encoder) =
                (frame.texture.create_view(&Default::default()), gpu.encoder());
            draw_world(&mut encoder, &view)?;
            let screen = egui_wgpu::ScreenDescriptor {
                size_in_pixels: [self.config.width, self.config.height],
                pixels_per_point,
            };
            self.painter.update_buffers(&gpu.device, &gpu.queue, &mut encoder, shapes, &screen);
            let mut pass = crate::render::Target::whole(&view).pass(&mut encoder).forget_lifetime();
            self.painter.render(&mut pass, shapes, &screen);
            drop(pass);
            gpu.submit(encoder);
            gpu.queue.present(frame);
        }
        textures.free.iter().for_each(|id| self.painter.free_texture(id));
        gpu.check()
    }
}
