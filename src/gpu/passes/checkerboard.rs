//! Exchanges and reactions.

use wgpu::TextureFormat;

use super::builder::Builder;
use super::needs;
use super::worklists::{List, Listing};
use crate::Result;
use crate::gpu::activity::CHECKERBOARD_PATIENCE as PATIENCE;
use crate::gpu::activity::TileWord::{
    Changed, ExchangeRestless, Exchanging, Heated, ReactionRestless, SweepRestless,
};
use crate::gpu::grid::word_count;
use crate::gpu::programs;
use crate::gpu::table::traits::{CONDITIONAL, FLUID, MAY_HEAT, REACTS, WARM};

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

/// Four bits for each cell. It is a texture, since the hot kernel has no storage buffer left.
const UNMET_FORMAT: TextureFormat = TextureFormat::Rgba32Uint;

#[cfg(feature = "app")]
pub fn texture_bytes(grid: &crate::gpu::Grid) -> u64 {
    let texels =
        u64::from(needs::conditions(&grid.slots)) * word_count(grid.size).next_power_of_two();
    texels * crate::gpu::table::texel_bytes(UNMET_FORMAT)
}

/// The results stand until a cell nearby changes.
fn add_conditions(builder: &mut Builder) -> Result<()> {
    let words = word_count(builder.grid.size) as usize;
    let texture = builder.context.array_texture("unmet", UNMET_FORMAT, words)?;
    builder.textures.push(("unmet", texture.create_view(&Default::default())));
    // The second stamp is how `Grid::resurvey` asks.
    builder.list_tiles(List::Conditional, [Changed, SweepRestless], 1, CONDITIONAL)?;
    builder.call_listed(programs::TEST_CONDITIONS, List::Conditional)
}

/// With heat, each tile goes to one of two kernels, so that a cold one costs what it did without.
fn add_reactions(builder: &mut Builder) -> Result<()> {
    let stamps = [Changed, ReactionRestless];
    builder.phase = "reactions";
    let [cold, hot] = if needs::conditions(&builder.grid.slots) {
        add_conditions(builder)?;
        [programs::REACT_ON_CONDITIONS, programs::REACT_ON_CONDITIONS_WITH_HEAT]
    } else {
        [programs::REACT, programs::REACT_WITH_HEAT]
    };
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
        builder.call_hot(hot, [List::EvenWarmReactions, List::OddWarmReactions])?;
    } else {
        builder.list_tiles(List::EvenReactions, stamps, PATIENCE, REACTS)?;
    }
    builder.call_listed(cold, List::EvenReactions)?;
    builder.call_listed(cold, List::OddReactions)
}
