//! Liquids with weight. They bid from the same picture as row flow, and move after it.

use super::bodies;
use super::builder::Builder;
use super::gates::Gate;
use super::worklists::List;
use crate::Result;
use crate::gpu::activity::PRESSURE_PATIENCE as PATIENCE;
use crate::gpu::activity::TileWord::{Bidden, Wetted};
use crate::gpu::programs;

pub const LEAK_WORDS: u32 = 5;

/// Gives `hydraulics`. That begins with a word for each of the grid's, which is blank once the bids are taken.
pub(super) fn allocate(builder: &mut Builder) -> Result<wgpu::Buffer> {
    let size = builder.grid.size;
    let tops = size.width.next_multiple_of(32) * size.bands().div_ceil(32);
    let words = size.squares() * (32 + LEAK_WORDS) + tops + size.bands();
    builder.scratch("liquids", size.padded_bytes())?;
    bodies::allocate(builder, "liquid bodies", 0)?;
    builder.scratch("hydraulics", u64::from(words) * 4)?;
    Ok(builder.offered("hydraulics").clone())
}

/// Follows the survey of row flow.
pub(super) fn add_bids(builder: &mut Builder) -> Result<()> {
    builder.phase = "bodies";
    builder.call_listed(programs::DESCRIBE, List::Changed)?;
    builder.list_tiles(List::Wet, [Wetted; 2], 0, 0)?;
    builder.call_listed(programs::FIND_LEAKS, List::Wet)?;
    builder.call(programs::CARRY_LEAKS, builder.gated(Gate::Bands))?;
    builder.list_tiles(List::Confining, [Wetted, Bidden], PATIENCE, 0)?;
    builder.call_listed(programs::CONFINE, List::Confining)?;
    bodies::find(builder, [List::Rim, List::Interior])?;

    builder.phase = "pressure";
    builder.call_listed(programs::GAUGE_LEVELS, List::Rim)?;
    builder.call_listed(programs::BID_FOR_LEVELS, List::Rim)?;
    builder.call_listed(programs::BID_FOR_SURGES, List::Flow)
}

pub(super) fn add_transfers(builder: &mut Builder) -> Result<()> {
    builder.phase = "transfers";
    builder.list_tiles(List::Bidden, [Bidden; 2], 0, 0)?;
    builder.call_listed(programs::TAKE_BIDS, List::Bidden)?;
    builder.call_listed(programs::ACCEPT_TRANSFERS, List::Bidden)?;
    if builder.grid.has_spray() {
        builder.call_listed(programs::COUNT_SPRAY, List::Bidden)?;
        builder.call(programs::TALLY, builder.gated(Gate::OneWorkgroup))?;
        builder.call_listed(programs::THROW_SPRAY, List::Bidden)?;
    }
    if builder.grid.slots.has_heat {
        builder.list_warm(List::WarmBidden.listing([Bidden; 2], 0))?;
        if builder.grid.has_spray() {
            builder.call_on_heat(programs::WARM_SPRAY, List::WarmBidden)?;
        }
        builder.carry_heat_listed(programs::MAKE_TRANSFERS, List::WarmBidden)?;
    }
    builder.carry_listed(programs::MAKE_TRANSFERS, List::Bidden)
}
