//! The buffers that hold the cells.

use std::sync::Arc;

use wgpu::{Buffer, CommandEncoder, TextureView};

use super::activity::{TILE_WORDS, TileWord};
use super::kernel::{Call, Groups};
use super::passes::needs;
use super::programs::Program;
use super::slots::Slots;
use super::table::traits::WARM;
use super::wiring::Wiring;
use super::{Context, table};
use crate::Result;
use crate::world::Size;

/// Four planes of 32 cells.
pub type Word = [u32; 4];
pub const WORD_BYTES: u64 = size_of::<Word>() as u64;

/// The most layers that shades and slots take.
pub const CELL_LAYERS: usize = 4;
/// As shaders know them.
pub const PLANE_NAMES: [&str; CELL_LAYERS] = ["planes0", "planes1", "planes2", "planes3"];
/// A temperature has as many bits as a cell, so the same shaders can move both.
pub const HEAT_NAMES: [&str; CELL_LAYERS] = ["heat0", "heat1", "heat2", "heat3"];

pub fn word_count(size: Size) -> u64 {
    u64::from(size.width) * u64::from(size.bands())
}

impl Size {
    /// The bytes of a layer whose width is rounded up to whole groups of 32 columns.
    pub(super) fn padded_bytes(self) -> u64 {
        word_count(Size { width: self.width.next_multiple_of(32), ..self }) * WORD_BYTES
    }

    /// Those of `squares.wgsl`.
    pub(super) fn squares(self) -> u32 {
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
    /// A layer has four planes, band by band from the top, each band from left to right.
    pub layers: Vec<Buffer>,
    /// The layers of the temperatures, or none in a world without heat.
    pub heat: Vec<Buffer>,
    /// The layer that counts how far solids have fallen, or none where none can.
    pub falls: Vec<Buffer>,
    pub wiring: Option<Wiring>,
    /// For the first [`CELL_LAYERS`] that the slots do not need.
    pub(super) stubs: Vec<Buffer>,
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

    /// The same cells, with as many more layers and stamps as `slots` needs.
    pub fn with_slots(&self, context: &Context, slots: Slots) -> Result<Self> {
        Self::around(context, self.size, slots, Some(self))
    }

    fn around(context: &Context, size: Size, slots: Slots, old: Option<&Self>) -> Result<Self> {
        let grown = |kept: Option<&Vec<Buffer>>, count: usize| -> Result<Vec<Buffer>> {
            let blank = || context.storage("planes", word_count(size) * WORD_BYTES);
            (0..count)
                .map(|n| kept.and_then(|it| it.get(n)).cloned().map_or_else(blank, Ok))
                .collect()
        };
        let layers = grown(old.map(|old| &old.layers), slots.layers())?;
        let heat = grown(old.map(|old| &old.heat), HEAT_NAMES.len() * usize::from(slots.has_heat))?;
        let falls = grown(old.map(|old| &old.falls), slots.has_falls.into())?;
        let stubs = (slots.layers()..CELL_LAYERS).map(|_| context.storage("stub", WORD_BYTES));
        let words = match slots.has_heat {
            _ if needs::machines(&slots) => TILE_WORDS.len() as u64,
            _ if slots.has_falls => TileWord::Rewired as u64,
            true => TileWord::Reheld as u64,
            false if needs::only_classic_sweeps(&slots) => 1,
            false => TileWord::Heated as u64,
        };
        let bytes = (words * u64::from(size.tile_count()) * 4).max(WORD_BYTES);
        let kept = old.map(|old| old.activity.clone()).filter(|it| it.size() == bytes);
        Ok(Self {
            size,
            layers,
            heat,
            falls,
            wiring: Wiring::for_slots(
                context,
                size,
                &slots,
                old.and_then(|it| it.wiring.as_ref()),
            )?,
            stubs: stubs.collect::<Result<_>>()?,
            activity: kept.map_or_else(|| context.storage("activity", bytes), Ok)?,
            table: context.table(table::entries(&slots))?,
            picture: old.map_or_else(Arc::default, |old| old.picture.clone()),
            slots,
        })
    }

    /// Those of the cells, then those of the temperatures, then that of the falls.
    pub fn all_layers(&self) -> impl Iterator<Item = &Buffer> {
        self.layers.iter().chain(&self.heat).chain(&self.falls)
    }

    /// Has a new grid's first tick look at every tile.
    pub fn start_awake(&self, context: &Context, now: u32) {
        context.initialize(&self.activity, 0, &self.all_awake(now));
        if self.slots.has_heat {
            let offset = TileWord::Near as u64 * self.stamp_bytes();
            context.initialize(
                &self.activity,
                offset,
                &vec![WARM; self.size.tile_count() as usize],
            );
        }
    }

    pub fn has_blasts(&self) -> bool {
        self.slots.may_hold(|material| material.blast.is_some())
    }

    pub fn has_spray(&self) -> bool {
        self.slots.may_hold(|it| it.pressure.is_some_and(|it| it.jets || it.splashes))
    }

    /// The most balls that a tick can make.
    pub fn most_thrown(&self) -> usize {
        let sprayed = if self.has_spray() { word_count(self.size) as usize } else { 0 };
        sprayed + if self.has_blasts() { self.size.cells() } else { 0 }
    }

    /// The start of `activity` if every tile has changed at `now`.
    fn all_awake(&self, now: u32) -> Vec<u32> {
        vec![now; self.size.tile_count() as usize]
    }

    #[cfg(feature = "app")]
    pub fn wake(&self, context: &Context, encoder: &mut CommandEncoder, now: u32) -> Result<()> {
        context.upload(encoder, &self.activity, &self.all_awake(now))
    }

    /// Has every tile looked over again, without saying that it has changed. Nothing is drawn again,
    /// and only the sweeps wake. A classic world has nothing to look over.
    pub fn resurvey(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        now: u32,
    ) -> Result<()> {
        if needs::only_classic_sweeps(&self.slots) {
            return Ok(());
        }
        let offset = TileWord::SweepRestless as u64 * self.stamp_bytes();
        context.upload_at(encoder, &self.activity, offset, &self.all_awake(now))
    }

    /// The bytes of one word of every tile.
    pub fn stamp_bytes(&self) -> u64 {
        u64::from(self.size.tile_count()) * 4
    }

    /// The buffers under the names that shaders know them by.
    pub fn resources(&self) -> Vec<(&'static str, &Buffer)> {
        let planes = PLANE_NAMES.into_iter().zip(self.layers.iter().chain(&self.stubs));
        let heat = HEAT_NAMES.into_iter().zip(&self.heat);
        let falls = self.falls.iter().map(|layer| ("drops", layer));
        planes.chain(heat).chain(falls).chain([("activity", &self.activity)]).collect()
    }

    /// Binds a program to `buffers`, and to the grid's own for the names that those leave open.
    pub fn call(
        &self,
        context: &Context,
        program: Program,
        buffers: &[(&str, &Buffer)],
        textures: &[(&str, &TextureView)],
        groups: Groups,
    ) -> Result<Call> {
        let buffers = [buffers, &self.resources()].concat();
        let textures = [textures, &[("table", &self.table)]].concat();
        Ok(context.program(program)?.call(context, &buffers, &textures, groups))
    }
}
