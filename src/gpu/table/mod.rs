//! The materials of a world as kernels read them. It is all data, so no shader depends on a table.
//!
//! First comes a record for each slot, in the parts below, and then the rules of reactions.

mod breaking;
mod conditions;
pub mod electric;
pub mod heat;
pub mod moves;
mod reactions;
pub mod traits;

use wgpu::{Texture, TextureFormat, TextureUsages, TextureView};

use super::Context;
use super::slots::Slots;
use crate::{Error, Result};

/// One texel.
pub type Entry = [u32; 4];

const WIDTH: u32 = 2048;
const RECORD_PARTS: usize = 10;

pub const CONSTANTS: &[(&str, u32)] = &[
    ("TABLE_WIDTH", WIDTH),
    ("RECORD_PARTS", RECORD_PARTS as u32),
    ("TRAITS_PART", 0),
    ("BLAST_PART", 1),
    ("MOVES_PART", 2),
    ("FIRST_TRY_PART", 3),
    ("RULES_PART", 4),
    ("HEAT_PART", 5),
    ("SOLID_PART", 6),
    ("ELECTRIC_PART", 7),
    ("PASSAGE_PART", 8),
    ("CONDITIONS_PART", 9),
    ("REST_TEST", conditions::REST_TEST),
    ("COUNTS_EDGE", conditions::COUNTS_EDGE),
    ("FIRST_CONDITION", reactions::FIRST_CONDITION),
    ("RANK_LAYERS", traits::RANK_LAYERS),
    ("ROUNDS", moves::ROUNDS as u32),
    ("MORE_RULES", reactions::MORE_RULES),
    ("RULE_PARTS", reactions::RULE_PARTS as u32),
    ("UNCHANGED", reactions::UNCHANGED),
];

pub fn entries(slots: &Slots) -> Vec<Entry> {
    let densities = traits::densities(slots);
    let mut rules = reactions::Rules::starting_at(slots.ids.len() * RECORD_PARTS);
    let records =
        slots.ids.iter().zip(slots.iter()).flat_map(|(&id, material)| -> [Entry; RECORD_PARTS] {
            [
                traits::traits(material, slots, &densities),
                breaking::blast(material),
                moves::lists(material),
                moves::first_try(&material.movement),
                rules.add(material, slots),
                heat::entry(material, slots),
                breaking::solid(material, slots),
                electric::entry(id, slots, &mut rules),
                electric::passage(material, slots, &mut rules),
                conditions::entry(material, slots, &mut rules),
            ]
        });
    let records: Vec<_> = records.collect();
    [records, rules.entries].concat()
}

/// The union of the bits that are paired with `true`.
fn flags(bits: &[(u32, bool)]) -> u32 {
    bits.iter().map(|&(bit, has)| bit * u32::from(has)).sum()
}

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
            .ok_or_else(|| Error::TooLarge("the world's materials have too many reactions".into()))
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
