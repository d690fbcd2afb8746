//! A texture of the glyphs that critters can show.

use egui::epaint::text::{FontDefinitions, Fonts, TextOptions};
use egui::{Color32, FontId};
use image::GrayImage;

use crate::gpu::Gpu;

/// Slots across and down. A character's slot is its code, and the labels use those before space.
pub const SLOTS: [u32; 2] = [16, 8];
pub const MATING_SLOT: u32 = 1;
pub const SLEEP_SLOT: u32 = 2;
pub const SLOT_TEXELS: u32 = 64;
const LEVELS: u32 = 4;

fn sheet() -> GrayImage {
    let mut fonts = Fonts::new(TextOptions::default(), FontDefinitions::default());
    let characters = ('!'..='~').map(|it| (u32::from(it), it.to_string(), 0.8));
    let labels = [(MATING_SLOT, "<3".to_owned(), 0.62), (SLEEP_SLOT, "zzz".to_owned(), 0.47)];
    let side = SLOT_TEXELS as f32;
    let lay_out = |(slot, text, scale): (u32, String, f32)| {
        let font = FontId::monospace(scale * side);
        (slot, fonts.with_pixels_per_point(1.0).layout_no_wrap(text, font, Color32::WHITE))
    };
    let galleys: Vec<_> = characters.chain(labels).map(lay_out).collect();
    let (source, mut sheet) =
        (fonts.image(), GrayImage::new(SLOTS[0] * SLOT_TEXELS, SLOTS[1] * SLOT_TEXELS));
    for (slot, galley) in galleys {
        let corner = egui::vec2((slot % SLOTS[0]) as f32, (slot / SLOTS[0]) as f32) * side;
        let origin = corner + (egui::Vec2::splat(side) - galley.size()) / 2.0;
        for glyph in galley.rows.iter().flat_map(|row| &row.glyphs) {
            let (at, [left, top], [right, bottom]) =
                (glyph.pos + origin + glyph.uv_rect.offset, glyph.uv_rect.min, glyph.uv_rect.max);
            for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
                let (column, row) =
                    (at.x as u32 + u32::from(x - left), at.y as u32 + u32::from(y - top));
                if let Some(image::Luma([texel])) = sheet.get_pixel_mut_checked(column, row) {
                    *texel = source[(x.into(), y.into())].a().max(*texel);
                }
            }
        }
    }
    sheet
}

pub fn texture(gpu: &Gpu) -> wgpu::TextureView {
    let sheet = sheet();
    let (width, height) = sheet.dimensions();
    let level =
        |level| image::imageops::thumbnail(&sheet, width >> level, height >> level).into_raw();
    let descriptor = wgpu::TextureDescriptor {
        label: Some("glyphs"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: LEVELS,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::R8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texels: Vec<u8> = (0..LEVELS).flat_map(level).collect();
    wgpu::util::DeviceExt::create_texture_with_data(
        &gpu.device,
        &gpu.queue,
        &descriptor,
        Default::default(),
        &texels,
    )
    .create_view(&Default::default())
}
