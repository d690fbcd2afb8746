//! Valves and pumps. They come before the inventory, since a cell may go any distance.

use super::builder::Builder;
use super::needs;
use super::worklists::List;
use crate::Result;
use crate::gpu::activity::PRESSURE_PATIENCE;
use crate::gpu::activity::TileWord::{Changed, Pushed, SweepRestless};
use crate::gpu::programs;

/// `Round` in `runs.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Round {
    pub list: u32,
    pub layer: u32,
    pub edge: u32,
}

/// Down, up and sideways: the step's `y`, the edge, and the list of the tiles that pumps push through.
const ROUNDS: [(i32, u32, List); 3] =
    [(1, 3, List::PushedDown), (-1, 1, List::PushedUp), (0, 0, List::PushedAcross)];

pub(super) fn add(builder: &mut Builder) -> Result<()> {
    let slots = &builder.grid.slots;
    if !needs::passages(slots) {
        return Ok(());
    }
    builder.phase = "passages";
    let stamps = [Changed, SweepRestless];
    builder.list_tiles(List::Recent, stamps, PRESSURE_PATIENCE, 0)?;
    builder.call_listed(programs::FIND_PASSAGES, List::Recent)?;
    builder.fill_list(programs::LIST_PASSAGES, List::Passages.listing(stamps, 0))?;
    let ways = || slots.iter().filter_map(|it| Some(it.passage.as_ref()?.toward));
    for (y, edge, pushed) in ROUNDS {
        let has_pumps = ways().flatten().any(|step| step.y == y);
        if has_pumps || ways().any(|way| way.is_none()) {
            add_round(builder, edge, has_pumps.then_some(pushed))?;
        }
    }
    Ok(())
}

fn add_round(builder: &mut Builder, edge: u32, pushed: Option<List>) -> Result<()> {
    let round = |layer| Round { list: List::Passages as u32, layer, edge };
    let passages = builder.listed(List::Passages);
    builder.turn(round(0))?.call(programs::PLAN_PASSAGES, passages.clone())?;
    if let Some(list) = pushed {
        let tiles = builder.listed(list);
        builder.list_tiles(list, [Pushed; 2], 0, 0)?;
        builder
            .turn(Round { list: list as u32, ..round(1) })?
            .call(programs::PLAN_PASSAGES, tiles)?;
    }
    builder.carry(programs::CARRY_THROUGH, passages.clone(), round)?;
    builder.carry_heat(programs::CARRY_THROUGH, passages, round)
}
