//! Exchanges and reactions.

use super::builder::Builder;
use super::needs;
use super::worklists::List;
use crate::Result;
use crate::gpu::activity::CHECKERBOARD_PATIENCE as PATIENCE;
use crate::gpu::activity::TileWord::{Changed, ExchangeRestless, Exchanging, ReactionRestless};
use crate::gpu::programs;
use crate::gpu::table::traits::{FLUID, REACTS};

pub(super) fn add(builder: &mut Builder) -> Result<()> {
    if needs::exchanges(&builder.grid.slots) {
        builder.phase = "exchanges";
        builder.list_tiles(List::Sinking, [Changed, ExchangeRestless], PATIENCE, FLUID)?;
        builder.call_listed(programs::PLAN_EXCHANGES, List::Sinking)?;
        builder.list_tiles(List::EvenExchanges, [Exchanging; 2], 0, 0)?;
        builder.carry_listed(programs::EXCHANGE, List::EvenExchanges)?;
        builder.carry_listed(programs::EXCHANGE, List::OddExchanges)?;
    }
    if needs::reactions(&builder.grid.slots) {
        builder.phase = "reactions";
        builder.list_tiles(List::EvenReactions, [Changed, ReactionRestless], PATIENCE, REACTS)?;
        builder.call_listed(programs::REACT, List::EvenReactions)?;
        builder.call_listed(programs::REACT, List::OddReactions)?;
    }
    Ok(())
}
