//! Buffers and textures that kernels keep for themselves. Nothing in them is saved.

use std::collections::HashMap;

use wgpu::{BindingResource, Buffer, TextureFormat, TextureView};

use super::Context;
use super::binding::Binding;
use super::grid::Grid;
use super::layers::Layer;
use super::textures::{self, texel_bytes};
use crate::Result;

/// A static. A world has it only while some call of its tick binds it, and it starts blank.
pub struct Scratch {
    /// As shaders declare it. There are several if they see it in several ways.
    pub(super) names: &'static [&'static str],
    /// In bytes, or in texels.
    pub(super) length: fn(&Grid) -> u64,
    /// The format, and the texels in a row.
    texture: Option<(TextureFormat, u32)>,
    /// What is in it is true only under the table that it was written for.
    pub(super) follows_table: bool,
    /// It starts blank again whenever that other one does.
    pub(super) renewed_with: Option<&'static Scratch>,
    /// That other one has no buffer of its own in a world with both, but the start of this.
    pub(super) lent_to: Option<&'static Scratch>,
}

/// What a phase decides and then carries out, in four words for each of the grid's. The phases take
/// turns, so none can keep anything in it.
pub static MOVES: Scratch = Scratch::buffer(&["moves"], |grid| grid.size.padded_bytes());

impl Scratch {
    pub const fn buffer(names: &'static [&'static str], bytes: fn(&Grid) -> u64) -> Self {
        Self {
            names,
            length: bytes,
            texture: None,
            follows_table: false,
            renewed_with: None,
            lent_to: None,
        }
    }

    /// A texture that shaders use as an array, by `texel_at`.
    pub const fn texture(
        names: &'static [&'static str],
        format: TextureFormat,
        texels: fn(&Grid) -> u64,
    ) -> Self {
        Self { texture: Some((format, textures::WIDTH)), ..Self::buffer(names, texels) }
    }

    /// For a texture too large for `texel_at`.
    pub const fn in_rows_of(self, texels: u32) -> Self {
        let Some((format, _)) = self.texture else { panic!("only a texture has rows") };
        Self { texture: Some((format, texels)), ..self }
    }

    /// Has every tile revisited when the world gets new materials or another table.
    pub const fn following_table(self) -> Self {
        Self { follows_table: true, ..self }
    }

    /// For notes on what has been written to `other`, whose length may change.
    pub const fn renewed_with(self, other: &'static Self) -> Self {
        Self { renewed_with: Some(other), ..self }
    }

    /// Saves the memory of `other`. Each must leave the words that they share blank for the other.
    pub const fn lent_to(self, other: &'static Self) -> Self {
        Self { lent_to: Some(other), ..self }
    }

    pub(super) fn allocate(&self, context: &Context, length: u64) -> Result<Allocation> {
        let name = self.names[0];
        let Some((format, width)) = self.texture else {
            return context.storage(name, length).map(Allocation::Buffer);
        };
        let create = || context.wrapped_texture(name, format, length as usize, width);
        let texture = context.allocating(length * texel_bytes(format), create)?;
        let too_large = || context.too_large(format!("its {name} need a larger texture"));
        Ok(Allocation::Texture(texture.ok_or_else(too_large)?.create_view(&Default::default())))
    }

    pub(super) fn key(&'static self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

#[derive(Clone)]
pub enum Allocation {
    Buffer(Buffer),
    Part(Layer),
    Texture(TextureView),
}

impl Allocation {
    pub fn resource(&self) -> BindingResource<'_> {
        match self {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Part(layer) => layer.resource(),
            Self::Texture(view) => BindingResource::TextureView(view),
        }
    }
}

/// The scratch that a world has, each with its length.
#[derive(Default)]
pub struct Store(pub(super) HashMap<usize, (Allocation, u64)>);

impl Store {
    pub fn get(&self, scratch: &'static Scratch) -> Option<&Allocation> {
        self.0.get(&scratch.key()).map(|(allocation, _)| allocation)
    }

    pub fn binding(&self, scratch: &'static Scratch) -> Option<Binding> {
        Some(Binding::Kept(scratch.names[0], self.get(scratch)?.clone()))
    }

    #[cfg(feature = "app")]
    pub fn bytes(&self) -> u64 {
        let bytes = |(allocation, _): &(Allocation, u64)| match allocation {
            Allocation::Buffer(buffer) => buffer.size(),
            Allocation::Part(layer) => layer.bytes,
            Allocation::Texture(view) => {
                let texture = view.texture();
                u64::from(texture.width() * texture.height()) * texel_bytes(texture.format())
            }
        };
        self.0.values().map(bytes).sum()
    }
}
