//! The window's surface, and drawing egui's shapes over a world.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::Context;
use wgpu::CurrentSurfaceTexture;
use winit::window::Window;

use crate::gpu::{Gpu, instance};
use crate::{Error, Result, names};

const LONGEST_FAILURE: Duration = Duration::from_secs(10);

/// What egui wants drawn over the world in one frame.
pub struct Overlay {
    shapes: Vec<egui::ClippedPrimitive>,
    changed_textures: Vec<(egui::TextureId, egui::epaint::ImageDelta)>,
    freed_textures: Vec<egui::TextureId>,
    pixels_per_point: f32,
}

impl Overlay {
    /// Call this before anything that may panic, as winit does when its X server goes. In a debug
    /// build, egui's list of textures panics if it is dropped unused, and a second panic aborts the
    /// process before the work is stored.
    pub fn take(context: &egui::Context, output: &mut egui::FullOutput) -> Self {
        let (textures, pixels_per_point) = (&mut output.textures_delta, output.pixels_per_point);
        let changes = textures.set.drain();
        Self {
            changed_textures: changes
                .flat_map(|(id, changes)| changes.into_iter().map(move |change| (id, change)))
                .collect(),
            freed_textures: textures.free.drain().collect(),
            shapes: context.tessellate(std::mem::take(&mut output.shapes), pixels_per_point),
            pixels_per_point,
        }
    }
}

pub struct Screen {
    pub window: Arc<Window>,
    pub gpu: Arc<Gpu>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_stale: bool,
    /// Since when the surface could not be configured.
    failing_since: Option<Instant>,
    painter: egui_wgpu::Renderer,
}

impl Screen {
    /// Takes `first_choice` if it can draw on this display, or else the best adapter of that name.
    pub fn new(
        window: Window,
        first_choice: &Arc<Gpu>,
        name: Option<&str>,
    ) -> anyhow::Result<Self> {
        let window = Arc::new(window);
        let surface = instance().create_surface(window.clone())?;
        let gpu = match first_choice.adapter.is_surface_supported(&surface) {
            true => first_choice.clone(),
            false => Arc::new(pollster::block_on(Gpu::open(name, Some(&surface)))?),
        };
        gpu.presents.store(true, Ordering::Relaxed);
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
        Ok(Self { window, gpu, surface, config, is_stale: true, failing_since: None, painter })
    }

    /// Whether it worked. It can fail while a window is resized or moves between displays, and the
    /// device is none the worse, so only a failure that lasts is an error.
    fn configure(&mut self) -> Result<bool> {
        let (gpu, device) = (&self.gpu, &self.gpu.device);
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        gpu.without_submissions(|| self.surface.configure(device, &self.config));
        let error = pollster::block_on(scope.pop());
        self.is_stale = error.is_some();
        self.failing_since = self.is_stale.then(|| self.failing_since.unwrap_or_else(Instant::now));
        match error.zip(self.failing_since) {
            Some((error, since)) if since.elapsed() > LONGEST_FAILURE => {
                Err(Error::Gpu(names::one_line(&error.to_string())))
            }
            failure => Ok(failure.is_none()),
        }
    }

    fn next_texture(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.clamp(1, limit));
        self.is_stale |= size != [self.config.width, self.config.height];
        [self.config.width, self.config.height] = size;
        let current = match self.is_stale && !self.configure()? {
            true => CurrentSurfaceTexture::Outdated,
            false => self.surface.get_current_texture(),
        };
        match current {
            CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_stale = true;
                return Ok(Some(texture));
            }
            CurrentSurfaceTexture::Occluded => return Ok(None),
            CurrentSurfaceTexture::Timeout => {}
            CurrentSurfaceTexture::Lost => {
                let Ok(surface) = instance().create_surface(self.window.clone()) else {
                    return Ok(None);
                };
                (self.surface, self.is_stale) = (surface, true);
            }
            _ => self.is_stale = true,
        }
        self.window.request_redraw();
        Ok(None)
    }

    /// Shows one frame: what `draw_world` draws, and the panels over it.
    pub fn present(
        &mut self,
        overlay: &Overlay,
        draw_world: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView) -> Result<()>,
    ) -> Result<()> {
        let (gpu, shapes) = (self.gpu.clone(), &overlay.shapes);
        for (id, change) in &overlay.changed_textures {
            self.painter.update_texture(&gpu.device, &gpu.queue, *id, change);
        }
        if let Some(frame) = self.next_texture()? {
            let (view, mut encoder) =
                (frame.texture.create_view(&Default::default()), gpu.encoder());
            draw_world(&mut encoder, &view)?;
            let screen = egui_wgpu::ScreenDescriptor {
                size_in_pixels: [self.config.width, self.config.height],
                pixels_per_point: overlay.pixels_per_point,
            };
            self.painter.update_buffers(&gpu.device, &gpu.queue, &mut encoder, shapes, &screen);
            let mut pass = crate::render::Target::whole(&view).pass(&mut encoder).forget_lifetime();
            self.painter.render(&mut pass, shapes, &screen);
            drop(pass);
            gpu.submit(encoder);
            // On Wayland, winit then holds the next frame back until the compositor wants one.
            // Without that, presenting to a hidden window would block, and the worker with it.
            self.window.pre_present_notify();
            gpu.queue.present(frame);
        }
        overlay.freed_textures.iter().for_each(|id| self.painter.free_texture(id));
        gpu.check()
    }
}
