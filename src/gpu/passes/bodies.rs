//! Connected bodies, as `shaders/gpu/bodies/storage.wgsl` describes them.
//!
//! A user gives squares their masks with `set_mask`, and calls [`find`]. Its own kernels then go through
//! the pieces of its list of the rim, and of the interior if more counts than the edges of bodies: one to add
//! to the bodies' totals, and a later one to read them. The nodes and totals are in `moves`.

use super::builder::Builder;
use super::worklists::List;
use crate::Result;
use crate::gpu::programs::{self, Program};
use crate::world::Size;

const SQUARE_WORDS: u32 = 7;
const CLUSTER_WORDS: u32 = 3;

pub const CONSTANTS: &[(&str, u32)] =
    &[("SQUARE_WORDS", SQUARE_WORDS), ("CLUSTER_WORDS", CLUSTER_WORDS)];

/// Those of a `bodies` with room for `notes` on each word.
pub fn bytes(size: Size, notes: u32) -> u64 {
    let of_squares = size.squares() * (32 * (1 + notes) + SQUARE_WORDS);
    u64::from(of_squares + size.tile_count() * CLUSTER_WORDS + 1) * 4
}

/// Offers the scratch buffer `name` as `bodies`, with a blank mask.
pub fn allocate(builder: &mut Builder, name: &'static str, notes: u32) -> Result<()> {
    builder.scratch(name, bytes(builder.grid.size, notes))?;
    builder.offer("bodies", builder.offered(name).clone());
    Ok(())
}

/// Each user has its own two lists.
pub fn find(builder: &mut Builder, lists: [List; 2]) -> Result<()> {
    unite(builder, lists, programs::UNITE_NODES)
}

/// Saves a walk through the pieces, for totals that are no sums: `program` does the work of `unite_nodes`, and
/// calls `add_to_node` too.
pub fn find_and_total(builder: &mut Builder, lists: [List; 2], program: Program) -> Result<()> {
    unite(builder, lists, program)?;
    builder.call_listed(programs::TOTAL_NODES, lists[0])
}

fn unite(builder: &mut Builder, [rim, interior]: [List; 2], program: Program) -> Result<()> {
    builder.list_stirred(rim)?;
    builder.call_listed(programs::TIE_INTERIOR, interior)?;
    builder.call_listed(programs::RESET_NODES, rim)?;
    builder.call_listed(program, rim)
}
