//! Drawing an arena straight from its buffer.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use wgpu::BindingResource;

use super::drawing::Drawing;
use super::target::Output;
use super::{Camera, Target, glyphs};
use crate::Result;
use crate::critters::{ArenaView, site_constants};
use crate::gpu::{Gpu, Source};

/// Smaller glyphs cannot be read.
const GLYPH_PIXELS: f64 = 7.0;

/// `Sight` in `arena.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Sight {
    pub corner: [f32; 2],
    pub size: [f32; 2],
    pub pixels_per_cell: f32,
    pub glyph_level: f32,
}

pub fn source(taps: u32) -> Result<String> {
    Source::new()
        .constants(site_constants())
        .constants(&[("SLOTS_ACROSS", glyphs::SLOTS[0]), ("SLOTS_DOWN", glyphs::SLOTS[1])])
        .constants(&[("MATING_SLOT", glyphs::MATING_SLOT), ("SLEEP_SLOT", glyphs::SLEEP_SLOT)])
        .constant("TAPS", taps)
        .compose("render/arena")
}

pub struct ArenaRenderer {
    gpu: Arc<Gpu>,
    /// By output, and by the samples each way in a pixel, or 0 for glyphs.
    drawings: HashMap<(Output, u32), Drawing>,
    sight: wgpu::Buffer,
    glyphs: wgpu::TextureView,
    sampler: wgpu::Sampler,
}

impl ArenaRenderer {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        Ok(Self {
            gpu: gpu.clone(),
            drawings: HashMap::new(),
            sight: gpu.uniform::<Sight>("sight")?,
            glyphs: glyphs::texture(gpu),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }),
        })
    }

    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: Target,
        arena: &ArenaView,
        camera: &Camera,
    ) -> Result<()> {
        let scale = camera.pixels_per_cell;
        let most_taps = if self.gpu.is_software() { 2 } else { 4 };
        let taps =
            if scale >= GLYPH_PIXELS { 0 } else { ((1.0 / scale).ceil() as u32).min(most_taps) };
        let drawing = match self.drawings.entry((target.output(), taps)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let entry_points =
                    ["whole_viewport", if taps == 0 { "close_up" } else { "from_afar" }];
                unknown.insert(Drawing::new(
                    &self.gpu,
                    &source(taps)?,
                    entry_points,
                    target.output(),
                    None,
                )?)
            }
        };
        let corner = camera.cell_at([0, 1].map(|axis| -f64::from(target.viewport[axis])));
        let sight = Sight {
            corner: corner.map(|along| along as f32),
            size: arena.size.sides().map(|side| side as f32),
            pixels_per_cell: scale as f32,
            glyph_level: (f64::from(glyphs::SLOT_TEXELS) / scale).log2() as f32 - 0.4,
        };
        self.gpu.upload(encoder, &self.sight, &[sight])?;
        let resources = [
            ("sight", self.sight.as_entire_binding()),
            ("sites", arena.sites.as_entire_binding()),
            ("glyphs", BindingResource::TextureView(&self.glyphs)),
            ("smoothly", BindingResource::Sampler(&self.sampler)),
        ];
        let mut pass = target.pass(encoder);
        drawing.select(&self.gpu, &mut pass, &resources);
        pass.draw(0..3, 0..1);
        Ok(())
    }
}
