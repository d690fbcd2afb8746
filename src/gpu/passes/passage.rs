//! Valves and pumps. They come before the inventory, since a cell may go any distance.

use super::builder::Builder;
use super::needs;
use super::worklists::List;
use crate::Result;
use crate::gpu::activity::TileWord::{Changed, Passing, Pushed, SweepRestless};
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
    if builder.grid.slots.may_hold(|it| it.passage.as_ref().is_some_and(|it| it.toward.is_some())) {
        builder.list_tiles(List::Pushed, [Pushed; 2], 0, 0)?;
        builder.call_listed_on(programs::PLAN_PASSAGES, List::Pushed, 1)?;
    }
    builder.list_tiles(List::Passing, [Passing; 2], 0, 0)?;
    builder.carry_listed(programs::CARRY_THROUGH, List::Passing)?;
    builder.carry_heat_listed(programs::CARRY_THROUGH, List::Passing)
}
