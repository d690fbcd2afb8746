//! What each tile holds.

use super::builder::Builder;
use super::needs;
use super::worklists::{LISTED_TOGETHER, List, WORKGROUP};
use crate::Result;
use crate::gpu::activity::TileWord::Changed;
use crate::gpu::grid::word_count;
use crate::gpu::kernel::Groups;
use crate::gpu::programs;

const PHASE: &str = "inventory";

pub(super) fn take(builder: &mut Builder) -> Result<()> {
    // Only the exchange asks which particles have moved.
    let tracks_moved = needs::exchanges(&builder.grid.slots);
    builder.scratch("moved", u64::from(tracks_moved) * word_count(builder.grid.size) * 4)?;
    builder.phase = PHASE;
    builder.list_tiles(List::Changed, [Changed; 2], 1, 0)?;
    builder.call_listed(programs::TAKE_INVENTORY, List::Changed)
}

/// Comes after row flow, which can take a cell any distance.
pub(super) fn spread(builder: &mut Builder) -> Result<()> {
    let size = builder.grid.size;
    let runs = size.tile_count() / size.strips() * size.strips().div_ceil(LISTED_TOGETHER);
    builder.phase = PHASE;
    builder.call(programs::SPREAD_INVENTORY, Groups::covering(runs, WORKGROUP))
}
