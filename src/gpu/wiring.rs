//! What a world knows of its circuits from tick to tick. All of it follows from the cells, so none is saved.

use wgpu::{Buffer, TextureFormat, TextureView};

use super::Context;
use super::passes::bodies;
use super::slots::Slots;
use super::table::texel_bytes;
use crate::Result;
use crate::materials::Role;
use crate::world::Size;

const PART_WORDS: u32 = 128;
const NETLIST_ENTRIES: u32 = 128;
/// That of both textures. With WebGPU's default limits, they then hold 16384² cells.
const WIRING_WIDTH: u32 = 8192;
const LABEL_TEXELS: u32 = 32 * 32 / 8;

pub const CONSTANTS: &[(&str, u32)] = &[
    ("PART_WORDS", PART_WORDS),
    ("NETLIST_ENTRIES", NETLIST_ENTRIES),
    ("WIRING_WIDTH", WIRING_WIDTH),
];

/// `parts.wgsl`, `wiring.wgsl` and `netlist.wgsl` describe the members.
#[derive(Clone)]
pub struct Wiring {
    pub labels: TextureView,
    pub netlists: TextureView,
    pub parts: Buffer,
    pub roles: Buffer,
    pub bodies: Buffer,
    has_crossings: bool,
}

impl Wiring {
    /// None if the world needs none, and `old` if that will do.
    pub fn for_slots(
        context: &Context,
        size: Size,
        slots: &Slots,
        old: Option<&Self>,
    ) -> Result<Option<Self>> {
        let has_crossings = slots.may_hold(|it| it.electric.role == Role::Crossing);
        let kept = old.filter(|it| it.has_crossings == has_crossings).cloned();
        let fresh = || Self::new(context, size, has_crossings);
        slots.has_nets.then(|| kept.map_or_else(fresh, Ok)).transpose()
    }

    fn new(context: &Context, size: Size, has_crossings: bool) -> Result<Self> {
        let squares = u64::from(size.squares());
        let texture = |name, format, for_each_square: u32| -> Result<TextureView> {
            let texels = squares * u64::from(for_each_square);
            let create = || context.wrapped_texture(name, format, texels as usize, WIRING_WIDTH);
            let texture = context.allocating(texels * texel_bytes(format), create)?;
            let too_large = || context.too_large("its nets need a larger texture".into());
            Ok(texture.ok_or_else(too_large)?.create_view(&Default::default()))
        };
        let label_texels = LABEL_TEXELS * (1 + u32::from(has_crossings));
        Ok(Self {
            labels: texture("labels", TextureFormat::Rgba32Uint, label_texels)?,
            netlists: texture("netlists", TextureFormat::Rg32Uint, NETLIST_ENTRIES)?,
            parts: context.storage("parts", squares * u64::from(PART_WORDS) * 4)?,
            roles: context.storage("roles", size.padded_bytes())?,
            bodies: context.storage("wiring", bodies::bytes(size, 2))?,
            has_crossings,
        })
    }

    #[cfg(feature = "app")]
    pub fn bytes(&self) -> u64 {
        let textures = [&self.labels, &self.netlists]
            .map(TextureView::texture)
            .map(|it| u64::from(it.width() * it.height()) * texel_bytes(it.format()));
        let buffers = [&self.parts, &self.roles, &self.bodies].map(Buffer::size);
        textures.into_iter().chain(buffers).sum()
    }
}
