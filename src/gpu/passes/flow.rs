//! Row flow: survey the changed tiles, carry support upward, and serve the open ends. Pressure
//! shares the survey.

use super::builder::{Builder, Scratch};
use super::gates::Gate;
use super::worklists::List;
use super::{needs, pressure};
use crate::Result;
use crate::gpu::grid::WORD_BYTES;
use crate::gpu::programs;

pub(super) fn add(builder: &mut Builder) -> Result<()> {
    if !builder.grid.slots.may_hold(|material| material.flow > 0) {
        return Ok(());
    }
    let size = builder.grid.size;
    let groups = size.width.div_ceil(32);
    let segments = size.bands() * groups.div_ceil(32);
    builder.scratch("runs", size.padded_bytes())?;
    builder.scratch("supports", u64::from(size.squares()) * 2 * WORD_BYTES)?;
    builder.scratch("outlets", u64::from(segments + groups) * 4)?;

    builder.phase = "survey";
    builder.call_listed(programs::SURVEY, List::Changed)?;
    builder.call(programs::SUPPORT, builder.gated(Gate::Groups))?;
    builder.list_outlets(programs::LIST_OUTLETS, List::Flow, segments)?;
    let presses = needs::pressure(&builder.grid.slots);
    if presses {
        pressure::add_bids(builder)?;
    }
    if needs::row_flow(&builder.grid.slots) {
        builder.phase = "flow";
        builder.call_listed(programs::DRAW_CHANCES, List::Flow)?;
        builder.carry_listed(programs::FLOW, List::Flow)?;
        if builder.grid.slots.has_heat {
            builder.list_outlets(programs::LIST_WARM_OUTLETS, List::WarmFlow, segments)?;
            builder.carry_heat_listed(programs::FLOW, List::WarmFlow)?;
        }
    }
    if presses { pressure::add_transfers(builder) } else { Ok(()) }
}

/// Whether a survey is new, and so must see the whole grid.
pub fn is_unsurveyed(earlier: &Scratch, now: &Scratch) -> bool {
    ["runs", "liquids", "solids"]
        .iter()
        .any(|name| now.contains_key(name) && !earlier.contains_key(name))
}
