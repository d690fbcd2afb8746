//! Flight, landing and blasts.

use super::builder::{Builder, Turn};
use super::worklists::List;
use crate::Result;
use crate::gpu::activity::TileWord::{Changed, Shaken, Throwing};
use crate::gpu::balls::{BallBuffers, Calls};
use crate::gpu::kernel::Groups;
use crate::gpu::programs::{self, Program};
use crate::gpu::table::traits::MAY_BLAST;
use crate::world::{BLOCK_WIDTH, Size};

pub const PHASE: &str = "balls";
const BLASTS: &str = "blasts";

/// What `waves.wgsl` needs of `moves`.
pub(super) fn plan_bytes(size: Size) -> u64 {
    Size { width: size.width.next_multiple_of(BLOCK_WIDTH), ..size }.padded_bytes()
}

/// Calls a program for each ball, on the ticks on which there may be any.
pub(super) fn add_for_each(
    builder: &mut Builder,
    program: Program,
    buffers: Option<&BallBuffers>,
) -> Result<()> {
    builder.phase = PHASE;
    buffers.map_or(Ok(()), |buffers| builder.call(program, buffers.each_ball()))
}

pub(super) fn add(builder: &mut Builder, buffers: &BallBuffers) -> Result<()> {
    let compact = std::mem::offset_of!(Calls, compact) as u64;
    let each_old_ball = Groups::Indirect(buffers.calls.clone(), [compact; 2]);
    let each_stopped_ball = Groups::Indirect(buffers.landing.clone(), [0; 2]);
    let blasts = builder.grid.has_blasts();

    builder.phase = PHASE;
    builder.call(programs::FLY, buffers.each_ball())?;
    builder.call(programs::SEEK, each_stopped_ball.clone())?;
    builder.carry(programs::LAND, each_stopped_ball.clone(), |layer| Turn { list: 0, layer })?;
    builder.carry_heat(programs::LAND, each_stopped_ball, |layer| Turn { list: 0, layer })?;
    if blasts {
        builder.phase = BLASTS;
        builder.list_tiles(List::Blast, [Changed, Shaken], 1, MAY_BLAST)?;
        builder.call_listed(programs::FIND_EPICENTRES, List::Blast)?;
        builder.list_tiles(List::Waves, [Shaken; 2], 0, MAY_BLAST)?;
        builder.call_listed(programs::SPREAD_WAVES, List::Waves)?;
        // The inventory is from before the reactions, which may have made something to throw.
        builder.list_tiles(List::Shaken, [Shaken; 2], 0, 0)?;
        builder.call_listed(programs::STRIKE, List::Shaken)?;
        if builder.grid.slots.may_hold(|it| it.blast.is_some_and(|it| it.temperature.is_some())) {
            builder.call_on_heat(programs::SCORCH, List::Shaken)?;
        }
    }
    builder.phase = PHASE;
    builder.call(programs::TALLY, Groups::Fixed(1, 1))?;
    builder.call(programs::COMPACT, each_old_ball)?;
    if blasts {
        builder.phase = BLASTS;
        builder.list_tiles(List::Throwing, [Throwing; 2], 0, 0)?;
        builder.call_listed(programs::THROW_DEBRIS, List::Throwing)?;
        builder.call_listed(programs::DIG_CRATERS, List::Throwing)?;
    }
    if blasts && builder.grid.slots.has_heat {
        builder.list_warm(List::WarmThrowing.listing([Throwing; 2], 0))?;
        builder.call_on_heat(programs::WARM_DEBRIS, List::WarmThrowing)?;
        builder.call_on_heat(programs::DIG_CRATERS, List::WarmThrowing)?;
    }
    Ok(())
}
