//! Collapse. It comes before the inventory, which must see what it has moved.

use super::builder::{Builder, Scratch, Turn};
use super::gates::Gate;
use super::worklists::List;
use super::{balls, bodies};
use crate::Result;
use crate::gpu::activity::TileWord::{Heaped, Landed, Loosened, Reheld};
use crate::gpu::balls::BallBuffers;
use crate::gpu::programs::{self, Program};

pub const STRIP_WORDS: u32 = 15;
/// Those of `buoyancy.wgsl`.
const WEIGHING_ROUNDS: u32 = 5;
/// For each word of each `bodies`.
const NOTES: u32 = 2;

const MASKS: [&str; 3] = ["solids", "loose", "heaps"];
const BODIES: [&str; 3] = ["standing bodies", "doubtful bodies", "heap bodies"];
const SPANS: &str = "spans";

/// Has the next passes begin afresh.
pub fn forget(scratch: &mut Scratch) {
    scratch.retain(|name, _| !MASKS.contains(name) && !BODIES.contains(name) && *name != SPANS);
}

pub(super) fn add(builder: &mut Builder, ball_buffers: Option<&BallBuffers>) -> Result<()> {
    if !builder.grid.slots.has_falls {
        return Ok(());
    }
    let size = builder.grid.size;
    MASKS.into_iter().try_for_each(|name| builder.scratch(name, size.padded_bytes()))?;
    builder.scratch(SPANS, u64::from(size.strips() * STRIP_WORDS) * 4)?;
    add_holds(builder)?;
    add_heaps(builder)?;

    add_shifts(builder, programs::PLAN_FALLS, programs::SHIFT_DOWN)?;
    builder.list_tiles(List::Landed, [Landed; 2], 0, 0)?;
    builder.call_listed(programs::SHATTER, List::Landed)?;
    balls::add_for_each(builder, programs::CARRY_BALLS_DOWN, ball_buffers)?;
    add_shifts(builder, programs::PLAN_RISES, programs::SHIFT_UP)?;
    balls::add_for_each(builder, programs::CARRY_BALLS_UP, ball_buffers)
}

fn add_holds(builder: &mut Builder) -> Result<()> {
    builder.phase = "holds";
    builder.call(programs::SPAN_CHANGES, builder.gated(Gate::Tiles))?;
    builder.call(programs::SURVEY_SOLIDS, builder.gated(Gate::Strips))?;
    let standing = (programs::MASK_STANDING, programs::JUDGE_STANDING);
    let doubtful = (programs::MASK_DOUBTFUL, programs::JUDGE_DOUBTFUL);
    let steps = [
        (Reheld, standing, [List::Reheld, List::StandingRim, List::StandingInterior]),
        (Loosened, doubtful, [List::Loosened, List::DoubtfulRim, List::DoubtfulInterior]),
    ];
    for (name, (stamp, (mask, judge), [changed, rim, interior])) in BODIES.into_iter().zip(steps) {
        bodies::allocate(builder, name, NOTES)?;
        builder.list_tiles(changed, [Reheld, stamp], 1, 0)?;
        builder.call_listed(mask, changed)?;
        bodies::find_and_total(builder, [rim, interior], programs::UNITE_SOLIDS)?;
        builder.call_listed(judge, rim)?;
        builder.call_listed(judge, interior)?;
    }
    Ok(())
}

fn add_heaps(builder: &mut Builder) -> Result<()> {
    const LISTS: [List; 2] = [List::HeapRim, List::HeapInterior];
    builder.phase = "heaps";
    bodies::allocate(builder, BODIES[2], NOTES)?;
    builder.call(programs::FIND_LOADS, builder.gated(Gate::Strips))?;
    builder.list_tiles(List::Heaped, [Heaped; 2], 1, 0)?;
    builder.call_listed(programs::MASK_HEAPS, List::Heaped)?;
    bodies::find(builder, LISTS)?;
    for (layer, list) in (0..WEIGHING_ROUNDS).flat_map(|round| LISTS.map(|list| (round, list))) {
        builder.call_listed_on(programs::WEIGH_HEAPS, list, layer)?;
    }
    builder.call_listed(programs::SPAN_HEAPS, List::HeapRim)
}

fn add_shifts(builder: &mut Builder, plan: Program, shift: Program) -> Result<()> {
    builder.phase = "collapse";
    let strips = builder.gated(Gate::Strips);
    builder.call(plan, strips.clone())?;
    builder.turn(Turn { list: 0, layer: 0 })?.call(shift, strips.clone())?;
    if builder.grid.slots.has_heat {
        builder.on_heat(|builder| builder.turn(Turn { list: 0, layer: 1 })?.call(shift, strips))?;
    }
    Ok(())
}
