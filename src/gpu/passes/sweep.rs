//! The rise and fall sweeps.

use super::builder::Builder;
use super::needs;
use crate::Result;
use crate::gpu::grid::Access;
use crate::gpu::kernel::Groups;
use crate::gpu::shader::Source;
use crate::gpu::slots::Slots;
use crate::gpu::tuning::Tuning;
use crate::materials::Sweep;
use crate::world::BLOCK_WIDTH;

pub(super) fn add(builder: &mut Builder, sweep: Sweep) -> Result<()> {
    let groups = Groups::Fixed(builder.grid.size.width.div_ceil(BLOCK_WIDTH) + 1, 1);
    let phase = if sweep == Sweep::Rise { "rise" } else { "fall" };
    let wgsl = source(&builder.grid.slots, sweep, builder.context.tuning)?;
    builder.call(phase, &wgsl, "sweep", groups)
}

pub fn source(slots: &Slots, sweep: Sweep, tuning: Tuning) -> Result<String> {
    Source::for_planes(slots.buffers(), Access::Exclusive)
        .with_moves(slots, sweep)
        .constants(&[("LANES", tuning.lanes), ("PLANES", slots.planes())])
        .constant("FALLS", sweep == Sweep::Fall)
        .constant("TRACKS_MOVED", needs::moved_bits(slots))
        .compose("gpu/passes/sweep/sweep")
}
