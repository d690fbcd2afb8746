//! The buffers that hold the cells and the fields.

use std::sync::Arc;

use wgpu::{BindingResource, Buffer, CommandEncoder, TextureView};

use super::binding::{Binding, Bound};
use super::kernel::{Arguments, Header, Invocation};
use super::layers::{Bundle, Layer, numbers_of};
use super::marks::{self, CHANGED, CONTENTS, Mark, REVISIT};
use super::pipeline::{Call, Groups};
use super::tick::Clock;
use super::traits::LADEN;
use super::{Context, table};
use crate::world::{BLOCK_WIDTH, Field, Placement, Rect, Size, Slots, TILE_HEIGHT};
use crate::{Result, systems};

/// Four planes of 32 cells.
pub type Word = [u32; 4];
pub const WORD_BYTES: u64 = size_of::<Word>() as u64;

/// The most layers that shades and slots take. A field has no more, so the same shaders move both.
pub const CELL_LAYERS: usize = 4;

pub fn word_count(size: Size) -> u64 {
    u64::from(size.width) * u64::from(size.bands())
}

impl Field {
    /// A node of a coarse field is padded to whole `u32`s, so that kernels can use atomics on it.
    pub fn padded_parts(&self) -> usize {
        self.parts().next_multiple_of(2)
    }

    pub fn node_bytes(&self) -> u64 {
        2 * self.padded_parts() as u64
    }
}

impl Size {
    /// The bytes of a layer whose width is rounded up to whole groups of 32 columns.
    pub fn padded_bytes(self) -> u64 {
        word_count(Size { width: self.width.next_multiple_of(32), ..self }) * WORD_BYTES
    }

    /// Those of `squares.wgsl`.
    pub fn squares(self) -> u32 {
        self.width.div_ceil(32) * self.bands()
    }
}

impl Context {
    /// Fails at once if the largest buffer that a world may need is too large.
    pub(crate) fn check_fits(&self, size: Size) -> Result<()> {
        self.check_buffer_fits(size.padded_bytes())
    }
}

pub struct Grid {
    pub size: Size,
    pub slots: Slots,
    /// It has one layer, no field, and only phases that do without inventories and worklists.
    pub is_classic: bool,
    /// Those of the cells.
    pub layers: Vec<Layer>,
    /// The layers of each of the slots' fields. A coarse one has only one, with its nodes in row
    /// order.
    fields: Vec<(&'static Field, Vec<Layer>)>,
    /// The buffers that the cells and the carried fields lie in.
    pub bundles: Vec<Bundle>,
    /// One for each place among [`CELL_LAYERS`], to bind where there is no such layer.
    pub stubs: Vec<Layer>,
    /// As described in `activity.wgsl`.
    pub activity: Buffer,
    pub(super) table: TextureView,
    /// The same in grids whose cells are the same and look the same.
    pub picture: Arc<()>,
}

impl Grid {
    /// Its cells are empty, and its tiles asleep.
    pub fn new(context: &Context, size: Size, slots: Slots) -> Result<Self> {
        context.check_fits(size)?;
        Self::around(context, size, slots, None)
    }

    /// The same cells, with as many more layers, fields and marks as `slots` needs. A bundle that
    /// gains a layer is copied.
    pub fn with_slots(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        slots: Slots,
    ) -> Result<Self> {
        let grid = Self::around(context, self.size, slots, Some(self))?;
        let fields = self.fields.iter().flat_map(|(it, own)| own.iter().zip(grid.layers_of(it)));
        for (old, new) in self.layers.iter().zip(&grid.layers).chain(fields) {
            if old != new {
                old.copy_to(new, encoder);
            }
        }
        Ok(grid)
    }

    fn around(context: &Context, size: Size, slots: Slots, old: Option<&Self>) -> Result<Self> {
        let grown = |kept: Option<&[Layer]>, count: usize, bytes: u64| -> Result<Vec<Layer>> {
            let blank = || context.storage("planes", bytes).map(Layer::whole);
            (0..count)
                .map(|n| kept.and_then(|it| it.get(n)).cloned().map_or_else(blank, Ok))
                .collect()
        };
        let bundles = Bundle::all(context, size, &slots, old.map_or(&[], |old| &old.bundles))?;
        let bundled = |numbers: std::ops::Range<u32>| -> Vec<Layer> {
            numbers.filter_map(|n| bundles.iter().find_map(|it| it.layer(n, size))).collect()
        };
        let field_layers = |&field: &&'static Field| {
            let (count, bytes) = match field.placement {
                Placement::Carried => return Ok((field, bundled(numbers_of(field)))),
                Placement::Fixed => (field.layers() as usize, word_count(size) * WORD_BYTES),
                Placement::Coarse(_) => (1, field.nodes(size).cells() as u64 * field.node_bytes()),
            };
            Ok((field, grown(old.map(|old| old.layers_of(field)), count, bytes)?))
        };
        let is_classic = slots.layers() == 1
            && slots.fields.is_empty()
            && systems::TICK.iter().all(|it| !(it.is_needed)(&slots) || (it.suits_classic)(&slots));
        let words = if is_classic { CHANGED.number() + 1 } else { marks::all().count() as u32 };
        let bytes = (u64::from(words * size.tile_count()) * 4).max(WORD_BYTES);
        let kept = old.map(|old| old.activity.clone()).filter(|it| it.size() == bytes);
        Ok(Self {
            size,
            is_classic,
            layers: bundled(0..slots.layers() as u32),
            fields: slots.fields.iter().map(field_layers).collect::<Result<_>>()?,
            bundles,
            stubs: grown(old.map(|old| &*old.stubs), CELL_LAYERS, WORD_BYTES)?,
            activity: kept.map_or_else(|| context.storage("activity", bytes), Ok)?,
            table: context.table(table::entries(&slots))?,
            picture: old.map_or_else(Arc::default, |old| old.picture.clone()),
            slots,
        })
    }

    /// None if the world does not have the field.
    pub fn layers_of(&self, field: &Field) -> &[Layer] {
        self.fields.iter().find(|(own, _)| *own == field).map_or(&[], |(_, layers)| layers)
    }

    pub fn carried_fields(&self) -> impl Iterator<Item = &'static Field> {
        self.slots.fields.iter().copied().filter(|field| field.is_carried())
    }

    /// Those of the cells, and then those of each field that is not coarse.
    pub fn all_layers(&self) -> impl Iterator<Item = &Layer> {
        let fields = self.slots.fine_fields().flat_map(|field| self.layers_of(field));
        self.layers.iter().chain(fields)
    }

    /// The one buffer of each coarse field.
    pub fn coarse_buffers(&self) -> impl Iterator<Item = (&'static Field, &Buffer)> {
        self.slots.coarse_fields().map(|field| (field, &self.layers_of(field)[0].buffer))
    }

    /// All of the world's own state: the layers, and then the coarse fields.
    #[cfg(feature = "app")]
    pub fn all_state(&self) -> impl Iterator<Item = &Layer> {
        self.all_layers().chain(self.slots.coarse_fields().flat_map(|it| self.layers_of(it)))
    }

    /// Where `activity` has a mark of the first tile.
    pub(super) fn offset_of(&self, mark: &'static Mark) -> u64 {
        u64::from(mark.number() * self.size.tile_count()) * 4
    }

    fn for_every_tile(&self, word: u32) -> Vec<u32> {
        vec![word; self.size.tile_count() as usize]
    }

    /// Has a new grid's first tick look at every tile.
    pub fn start_awake(&self, context: &Context, now: u32) {
        context.initialize(&self.activity, self.offset_of(&CHANGED), &self.for_every_tile(now));
        if self.carried_fields().next().is_some() {
            let laden = self.for_every_tile(LADEN.bit());
            context.initialize(&self.activity, self.offset_of(&CONTENTS), &laden);
        }
    }

    /// Says that the cells of `area` have changed.
    pub fn wake(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        area: Rect,
        now: u32,
    ) -> Result<()> {
        self.mark(context, encoder, (&CHANGED, area.grown(1)), now)
    }

    /// Sets a mark in every tile that `area` touches.
    pub fn mark(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        (mark, area): (&'static Mark, Rect),
        now: u32,
    ) -> Result<()> {
        let area = area.clipped(self.size);
        let (first, last) = (area.left as u32 / BLOCK_WIDTH, area.right as u32 / BLOCK_WIDTH);
        let marks = vec![now; (first..=last).count()];
        for band in area.top as u32 / TILE_HEIGHT..=area.bottom as u32 / TILE_HEIGHT {
            let offset = self.offset_of(mark) + u64::from(band * self.size.strips() + first) * 4;
            context.upload_at(encoder, &self.activity, offset, &marks)?;
        }
        Ok(())
    }

    /// Has every tile looked over again, without saying that it has changed. Nothing is drawn
    /// again. A classic world has nothing to look over.
    pub fn revisit(&self, context: &Context, encoder: &mut CommandEncoder, now: u32) -> Result<()> {
        if self.is_classic {
            return Ok(());
        }
        let offset = self.offset_of(&REVISIT);
        context.upload_at(encoder, &self.activity, offset, &self.for_every_tile(now))
    }

    /// Binds a kernel that is no part of a tick, and so has no scratch and no worklist. The call
    /// has no workgroups yet.
    pub fn call(
        &self,
        context: &Context,
        clock: &Clock,
        kernel: impl Into<Invocation>,
        bindings: &[Binding],
    ) -> Result<Call> {
        let Invocation { program, arguments } = kernel.into();
        let uniform =
            context.uniform_with("call", &[Header::default().words(), arguments].concat())?;
        let bound = Vec::from_iter(bindings.iter().flat_map(|binding| binding.resolved(self)));
        let own = bound.iter().map(|(name, bound)| match bound {
            Bound::Allocated(allocation) => (name.as_str(), allocation.resource()),
            Bound::Scratch(_) => panic!("only a call of a tick can bind `{name}`"),
        });
        let shared = [
            ("tick", clock.uniform.as_entire_binding()),
            ("table", BindingResource::TextureView(&self.table)),
            ("call", uniform.as_entire_binding()),
        ];
        let resources = Vec::from_iter(own.chain(shared));
        Ok(context.program(program)?.call_with(context, &resources, Groups::Fixed(0, 0)))
    }
}
