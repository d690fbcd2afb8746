//! Exchanges and reactions.

use super::builder::Builder;
use super::needs;
use super::worklists::List;
use crate::Result;
use crate::gpu::codegen::reactions;
use crate::gpu::grid::Access;
use crate::gpu::shader::Source;
use crate::gpu::slots::Slots;
use crate::gpu::tuning::Tuning;

/// `Turn` in `checkerboard.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Turn {
    list: u32,
}

pub(super) fn add(builder: &mut Builder) -> Result<()> {
    let (context, slots) = (builder.context, &builder.grid.slots);
    let wgsl = source(slots, context.tuning)?;
    builder.offer("rules", context.storage_with("rules", &reactions::rules(slots))?);
    builder.schedule("checkerboard", "list_checkerboard", builder.grid.size.tile_count())?;
    for list in [List::EvenBands, List::OddBands] {
        let turn = context.uniform::<Turn>("turn")?;
        context.initialize(&turn, 0, &[Turn { list: list as u32 }]);
        builder.offer("turn", turn);
        builder.call("checkerboard", &wgsl, "checkerboard", builder.listed(list))?;
    }
    Ok(())
}

pub fn source(slots: &Slots, tuning: Tuning) -> Result<String> {
    Source::for_planes(slots.buffers(), Access::Exclusive)
        .with_traits(slots)
        .with_reactions(slots)
        .with_worklists()
        .constant("PAIRS", tuning.pairs)
        .constant("TRACKS_MOVED", needs::moved_bits(slots))
        .compose("gpu/passes/checkerboard/checkerboard")
}
