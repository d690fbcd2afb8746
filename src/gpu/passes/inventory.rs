//! What each tile holds.

use super::builder::Builder;
use super::worklists::List;
use super::{needs, pressure};
use crate::Result;
use crate::gpu::activity::TileWord::{Changed, SweepRestless};
use crate::gpu::grid::word_count;
use crate::gpu::programs;

pub(super) fn add(builder: &mut Builder) -> Result<()> {
    // Only exchanges and conditions ask which particles have moved.
    let tracks_moved =
        needs::exchanges(&builder.grid.slots) || needs::conditions(&builder.grid.slots);
    let presses = needs::pressure(&builder.grid.slots);
    if presses {
        // `moved` is in use from the sweeps until the next inventory, and bids only in between.
        let bids = pressure::allocate(builder)?;
        builder.offer("moved", bids);
    } else {
        builder.scratch("moved", u64::from(tracks_moved) * word_count(builder.grid.size) * 4)?;
    }
    builder.phase = "inventory";
    // The second stamp is how `Grid::resurvey` asks.
    builder.list_tiles(List::Changed, [Changed, SweepRestless], 1, 0)?;
    builder.call_listed(programs::TAKE_INVENTORY, List::Changed)?;
    // The inventory clears the shared words even so, since an earlier table may have had exchanges.
    if presses && !tracks_moved { builder.scratch("moved", 0) } else { Ok(()) }
}
