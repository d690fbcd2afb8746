//! Electricity. It comes first in a tick, so that the inventory sees what it has switched.

use super::builder::Builder;
use super::gates::Gate;
use super::worklists::List;
use crate::Result;
use crate::gpu::activity::TileWord::{Changed, Rewired, SweepRestless, Traced};
use crate::gpu::programs;
use crate::gpu::table::electric::reheats;

/// The phases that find the nets and their power, and change no cell.
pub const NETS: &str = "nets";
pub const POWER: &str = "power";

pub(super) fn add(builder: &mut Builder) -> Result<()> {
    let Some(wiring) = &builder.grid.wiring else { return Ok(()) };
    builder.offer("parts", wiring.parts.clone());
    builder.offer("part_quads", wiring.parts.clone());
    builder.offer("roles", wiring.roles.clone());
    builder.offer("bodies", wiring.bodies.clone());
    builder.textures.extend(["labels", "new_labels"].map(|name| (name, wiring.labels.clone())));
    let netlists = ["netlists", "new_netlists"].map(|name| (name, wiring.netlists.clone()));
    builder.textures.extend(netlists);
    add_nets(builder)?;
    add_power(builder)?;
    add_switching(builder)
}

fn add_nets(builder: &mut Builder) -> Result<()> {
    builder.phase = NETS;
    // The second stamp is how `Grid::resurvey` asks.
    builder.list_tiles(List::Surveyed, [Changed, SweepRestless], 1, 0)?;
    builder.call_listed(programs::SURVEY_WIRING, List::Surveyed)?;
    builder.list_tiles(List::Rewired, [Rewired; 2], 0, 0)?;
    builder.call_listed(programs::LABEL_PIECES, List::Rewired)?;
    builder.list_stirred(List::Reunited)?;
    [programs::RESET_PORTS, programs::UNITE_PORTS, programs::KEEP_ADDRESSES]
        .into_iter()
        .try_for_each(|program| builder.call_listed(program, List::Reunited))
}

fn add_power(builder: &mut Builder) -> Result<()> {
    let slots = &builder.grid.slots;
    builder.phase = POWER;
    builder.call(programs::WAKE_CIRCUITS, builder.gated(Gate::Tiles))?;
    builder.list_stirred(List::Evaluated)?;
    builder.call_listed(programs::CLEAR_PARTS, List::Evaluated)?;
    builder.list_tiles(List::Traced, [Traced; 2], 0, 0)?;
    builder.call_listed(programs::REPLAY_SENSING, List::Evaluated)?;
    builder.call_listed(programs::SENSE, List::Traced)?;
    if slots.has_heat && slots.may_hold(|it| it.electric.supply().is_some_and(|it| it.feels_warmth))
    {
        builder.call_listed(programs::FIND_FELT, List::Evaluated)?;
        builder.call_on_heat(programs::FEEL_WARMTH, List::Evaluated)?;
    }
    // The numbers are those of the netlist's sections.
    for (section, tracing) in [(1, programs::SUPPLY), (2, programs::FEED_LOADS)] {
        builder.call_listed_on(programs::REPLAY_FEEDING, List::Evaluated, section)?;
        builder.call_listed(tracing, List::Traced)?;
    }
    Ok(())
}

fn add_switching(builder: &mut Builder) -> Result<()> {
    let grid = builder.grid;
    builder.phase = "switching";
    builder.call_listed(programs::REPLAY_SWITCHING, List::Evaluated)?;
    if grid.slots.may_hold(|it| reheats(it, &grid.slots)) {
        for (layer, buffer) in (0..).zip(&grid.heat) {
            builder.offer("heat_layer", buffer.clone());
            builder.call_listed_on(programs::SWITCH_HEAT, List::Traced, layer)?;
        }
    }
    builder.call_listed(programs::SWITCH_CELLS, List::Traced)
}
