//! What a world knows of its circuits from tick to tick. All of it follows from the cells, so none is saved.

use wgpu::{Buffer, TextureFormat, TextureView};

use super::Context;
use super::passes::bodies;
use super::slots::Slots;
use crate::Result;
use crate::materials::Role;
use crate::world::Size;

pub const PART_WORDS: u32 = 128;
/// With WebGPU's default limits, this holds 16384² cells.
pub const LABELS_WIDTH: u32 = 8192;
const LABEL_BYTES: u64 = 2;

/// `parts.wgsl` and `electricity/wiring.wgsl` describe the members.
#[derive(Clone, PartialEq)]
pub struct Wiring {
    pub labels: TextureView,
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
        let bytes = squares * 32 * 32 * LABEL_BYTES * (1 + u64::from(has_crossings));
        let (format, texels) = (TextureFormat::Rgba32Uint, (bytes / 16) as usize);
        let labels = context
            .allocating(bytes, || context.wrapped_texture("labels", format, texels, LABELS_WIDTH))?
            .ok_or_else(|| context.too_large("its nets need a larger texture".into()))?;
        Ok(Self {
            labels: labels.create_view(&Default::default()),
            parts: context.storage("parts", squares * u64::from(PART_WORDS) * 4)?,
            roles: context.storage("roles", size.padded_bytes())?,
            bodies: context.storage("wiring", bodies::bytes(size, 2))?,
            has_crossings,
        })
    }

    #[cfg(feature = "app")]
    pub fn bytes(&self) -> u64 {
        let texels = u64::from(LABELS_WIDTH * self.labels.texture().height());
        16 * texels + self.parts.size() + self.roles.size() + self.bodies.size()
    }
}
