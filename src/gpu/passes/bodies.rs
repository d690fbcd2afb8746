//! Connected bodies, as `shaders/gpu/bodies/storage.wgsl` describes them.
//!
//! A user gives squares their masks with `set_mask`, and calls [`find`]. Its own kernels then go through
//! the pieces of [`List::Rim`], and of [`List::Interior`] if more counts than the edges of bodies: one to add
//! to the bodies' totals, and a later one to read them. The nodes and totals are in `moves`.

use super::builder::Builder;
use super::worklists::List;
use crate::Result;
use crate::gpu::programs;

const SQUARE_WORDS: u32 = 5;
const CLUSTER_WORDS: u32 = 3;

pub const CONSTANTS: &[(&str, u32)] =
    &[("SQUARE_WORDS", SQUARE_WORDS), ("CLUSTER_WORDS", CLUSTER_WORDS)];

/// Offers the buffer `bodies`, with a blank mask.
pub fn allocate(builder: &mut Builder) -> Result<()> {
    let size = builder.grid.size;
    let words = size.squares() * (32 + SQUARE_WORDS) + size.tile_count() * CLUSTER_WORDS + 1;
    builder.scratch("bodies", u64::from(words) * 4)
}

pub fn find(builder: &mut Builder) -> Result<()> {
    builder.list_stirred()?;
    builder.call_listed(programs::TIE_INTERIOR, List::Interior)?;
    builder.call_listed(programs::RESET_NODES, List::Rim)?;
    builder.call_listed(programs::UNITE_NODES, List::Rim)
}
