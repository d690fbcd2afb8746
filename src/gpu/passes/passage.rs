//! Valves and pumps. They come before the inventory, since a cell may go any distance.

use super::builder::Builder;
use super::needs;
use super::worklists::List;
use crate::Result;
use crate::gpu::activity::TileWord::{Changed, Passing, SweepRestless};
use crate::gpu::programs;
use crate::materials::HEADINGS;

pub(super) fn add(builder: &mut Builder) -> Result<()> {
    if !needs::passages(&builder.grid.slots) {
        return Ok(());
    }
    builder.phase = "passages";
    let stamps = [Changed, SweepRestless];
    builder.list_tiles(List::Recent, stamps, HEADINGS.len() as u32, 0)?;
    builder.fill_list(programs::LIST_PASSAGES, List::Passages.listing(stamps, 1))?;
    builder.call_listed(programs::PLAN_PASSAGES, List::Passages)?;
    builder.list_tiles(List::Passing, [Passing; 2], 0, 0)?;
    builder.carry_listed(programs::CARRY_THROUGH, List::Passing)?;
    builder.carry_heat_listed(programs::CARRY_THROUGH, List::Passing)
}
