//! Conduction and changes of phase, and knowing which tiles are warm.
//!
//! A kernel that needs both cells and temperatures has no storage buffer left. Such a *hot* kernel reads
//! its worklist from the texture `hot_list`, and leaves its stamps in the texture `reports`.

use wgpu::TextureFormat;

use super::builder::Builder;
use super::gates::Gate;
use super::worklists::{List, Listing};
use crate::Result;
use crate::gpu::activity::CHECKERBOARD_PATIENCE;
use crate::gpu::activity::TileWord::{Changed, Heated};
use crate::gpu::programs::{self, Program};
use crate::gpu::table::traits::{MAY_HEAT, WARM};
use crate::world::Size;

/// Their names, formats and lengths. The list has even and odd bands by turns.
fn textures(size: Size) -> [(&'static str, TextureFormat, usize); 2] {
    let (tiles, strips) = (size.tile_count() as usize, size.strips() as usize);
    [
        ("hot_list", TextureFormat::Rgba32Uint, tiles + strips),
        ("reports", TextureFormat::R32Uint, 3 * tiles),
    ]
}

#[cfg(feature = "app")]
pub fn texture_bytes(grid: &crate::gpu::Grid) -> u64 {
    let bytes = |(_, format, length): (_, TextureFormat, usize)| {
        crate::gpu::table::texel_bytes(format) * length.next_power_of_two() as u64
    };
    textures(grid.size).into_iter().filter(|_| grid.slots.has_heat).map(bytes).sum()
}

pub(super) fn add_inventory(builder: &mut Builder) -> Result<()> {
    if !builder.grid.slots.has_heat {
        return Ok(());
    }
    for (name, format, length) in textures(builder.grid.size) {
        let texture = builder.context.array_texture(name, format, length)?;
        builder.textures.push((name, texture.create_view(&Default::default())));
    }
    builder.list_warm(List::Heated.listing([Changed, Heated], 1))?;
    builder.call_on_heat(programs::FIND_WARMTH, List::Heated)
}

pub(super) fn add_conduction(builder: &mut Builder) -> Result<()> {
    if !builder.grid.slots.has_heat {
        return Ok(());
    }
    builder.phase = "heat";
    let listing = List::EvenConduction.listing([Changed, Heated], CHECKERBOARD_PATIENCE);
    builder.list_warm(Listing { warmth: WARM | MAY_HEAT, ..listing })?;
    builder.call_hot(programs::CONDUCT, [List::EvenConduction, List::OddConduction])
}

impl Builder<'_> {
    /// Follows the filling of `lists`.
    pub(super) fn call_hot(&mut self, program: Program, lists: [List; 2]) -> Result<()> {
        lists.into_iter().try_for_each(|list| self.call_listed(program, list))?;
        self.call(programs::COLLECT_REPORTS, self.gated(Gate::Tiles))
    }
}
