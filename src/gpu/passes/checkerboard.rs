//! Exchanges and reactions.

use super::builder::Builder;
use super::needs;
use super::worklists::{List, Listing};
use crate::Result;
use crate::gpu::activity::CHECKERBOARD_PATIENCE as PATIENCE;
use crate::gpu::activity::TileWord::{
    Changed, ExchangeRestless, Exchanging, Heated, ReactionRestless,
};
use crate::gpu::programs;
use crate::gpu::table::traits::{FLUID, MAY_HEAT, REACTS, WARM};

pub(super) fn add(builder: &mut Builder) -> Result<()> {
    if needs::exchanges(&builder.grid.slots) {
        add_exchanges(builder)?;
    }
    if needs::reactions(&builder.grid.slots) { add_reactions(builder) } else { Ok(()) }
}

fn add_exchanges(builder: &mut Builder) -> Result<()> {
    builder.phase = "exchanges";
    builder.list_tiles(List::Sinking, [Changed, ExchangeRestless], PATIENCE, FLUID)?;
    builder.call_listed(programs::PLAN_EXCHANGES, List::Sinking)?;
    builder.list_tiles(List::EvenExchanges, [Exchanging; 2], 0, 0)?;
    builder.carry_listed(programs::EXCHANGE, List::EvenExchanges)?;
    builder.carry_listed(programs::EXCHANGE, List::OddExchanges)?;
    if builder.grid.slots.has_heat {
        builder.list_warm(List::EvenWarmExchanges.listing([Exchanging; 2], 0))?;
        builder.call_on_heat(programs::EXCHANGE_HEAT, List::EvenWarmExchanges)?;
        builder.call_on_heat(programs::EXCHANGE_HEAT, List::OddWarmExchanges)?;
    }
    Ok(())
}

/// With heat, each tile goes to one of two kernels, so that a cold one costs what it did without.
fn add_reactions(builder: &mut Builder) -> Result<()> {
    let stamps = [Changed, ReactionRestless];
    builder.phase = "reactions";
    if builder.grid.slots.has_heat {
        for (list, is_cold) in [(List::EvenReactions, 1), (List::EvenWarmReactions, 0)] {
            let (warmth, last_stamp) = (WARM | MAY_HEAT, Heated as u32);
            builder.list_warm(Listing {
                wanted: REACTS,
                warmth,
                is_cold,
                last_stamp,
                ..list.listing(stamps, PATIENCE)
            })?;
        }
        builder.call_hot(
            programs::REACT_WITH_HEAT,
            [List::EvenWarmReactions, List::OddWarmReactions],
        )?;
    } else {
        builder.list_tiles(List::EvenReactions, stamps, PATIENCE, REACTS)?;
    }
    builder.call_listed(programs::REACT, List::EvenReactions)?;
    builder.call_listed(programs::REACT, List::OddReactions)
}
