//! Dispatches of a fixed size that a world at rest skips, as `gates.wgsl` describes.

use super::builder::Builder;
use super::worklists::listing_groups;
use crate::Result;
use crate::gpu::kernel::Groups;
use crate::gpu::programs;

/// What a dispatch goes over.
#[derive(Clone, Copy)]
pub enum Gate {
    /// As the kernels that fill a list do.
    Tiles,
    /// An invocation for each 32 columns.
    Groups,
    /// Two invocations for each band.
    Bands,
    /// A workgroup for each strip of tiles.
    Strips,
    OneWorkgroup,
}

pub const GATES: u32 = Gate::OneWorkgroup as u32 + 1;

pub fn add(builder: &mut Builder) -> Result<()> {
    let size = builder.grid.size;
    let sizes: [u32; GATES as usize] = [
        listing_groups(size),
        size.width.div_ceil(32 * 32),
        size.bands().div_ceil(16),
        size.strips(),
        1,
    ];
    let headers = sizes.map(|open| [[0, 1, 1, open]; 2]);
    builder.own("gates", builder.context.storage_with("gates", &headers)?);
    builder.phase = "inventory";
    builder.call(programs::OPEN_GATES, Groups::Fixed(listing_groups(size), 1))
}

impl Builder<'_> {
    pub fn gated(&self, gate: Gate) -> Groups {
        Groups::by_parity(self.offered("gates"), gate as u64)
    }
}
