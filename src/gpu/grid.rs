//! The buffers that hold the cells.

use wgpu::{Buffer, CommandEncoder};

use super::Context;
use super::shader::Source;
use super::slots::Slots;
use crate::Result;
use crate::world::Size;

/// Four planes of 32 cells.
pub type Word = [u32; 4];
pub const WORD_BYTES: u64 = size_of::<Word>() as u64;

/// How a shader uses the planes.
#[derive(Clone, Copy)]
pub enum Access {
    Read,
    /// Each word has one writer.
    Exclusive,
    /// Invocations change different cells of one word.
    Shared,
}

impl Source {
    /// For a shader that reads cells from so many buffers.
    pub fn for_planes(buffers: usize, access: Access) -> Self {
        let access = match access {
            Access::Read => "read",
            Access::Exclusive => "exclusive",
            Access::Shared => "shared",
        };
        Self::new().constant("BUFFERS", buffers as u32).variable("access", access)
    }
}

pub fn word_count(size: Size) -> u64 {
    u64::from(size.width) * u64::from(size.bands())
}

impl Context {
    /// Fails at once if the largest buffer that a world may need is too large.
    pub(crate) fn check_fits(&self, size: Size) -> Result<()> {
        let padded = Size { width: size.width.next_multiple_of(32), ..size };
        self.check_buffer_fits(word_count(padded) * WORD_BYTES)
    }
}

pub struct Grid {
    pub size: Size,
    pub slots: Slots,
    /// Each holds four planes, band by band from the top, each band from left to right.
    pub planes: Vec<Buffer>,
    /// As described in `activity.wgsl`.
    pub activity: Buffer,
}

impl Grid {
    pub fn new(context: &Context, size: Size, slots: Slots) -> Result<Self> {
        context.check_fits(size)?;
        let activity = context.storage("activity", u64::from(size.tile_count()) * 16)?;
        Self { size, slots: slots.clone(), planes: Vec::new(), activity }.widened(context, slots)
    }

    /// The same cells, with as many more planes as `slots` needs.
    pub fn widened(&self, context: &Context, slots: Slots) -> Result<Self> {
        let mut planes = self.planes.clone();
        while planes.len() < slots.buffers() {
            planes.push(context.storage("planes", word_count(self.size) * WORD_BYTES)?);
        }
        Ok(Self { size: self.size, slots, planes, activity: self.activity.clone() })
    }

    pub fn has_blasts(&self) -> bool {
        self.slots.may_hold(|material| material.blast.is_some())
    }

    /// The contents of `activity` if every tile has changed at `now`.
    pub fn all_awake(&self, now: u32) -> Vec<[u32; 4]> {
        vec![[now, 0, 0, 0]; self.size.tile_count() as usize]
    }

    pub fn wake(&self, context: &Context, encoder: &mut CommandEncoder, now: u32) -> Result<()> {
        context.upload(encoder, &self.activity, &self.all_awake(now))
    }

    /// The buffers under the names that shaders know them by.
    pub fn resources(&self) -> Vec<(&'static str, &Buffer)> {
        let planes = ["planes0", "planes1", "planes2"].into_iter().zip(&self.planes);
        planes.chain([("activity", &self.activity)]).collect()
    }
}
