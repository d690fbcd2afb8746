//! Row flow: survey the changed tiles, carry support upward, and serve the open ends.

use super::builder::Builder;
use super::worklists::List;
use crate::Result;
use crate::gpu::grid::{Access, WORD_BYTES};
use crate::gpu::kernel::Groups;
use crate::gpu::shader::Source;
use crate::gpu::slots::Slots;

pub(super) fn add(builder: &mut Builder) -> Result<()> {
    let size = builder.grid.size;
    let groups = size.width.div_ceil(32);
    let segments = size.bands() * groups.div_ceil(32);
    let squares = u64::from(size.bands() * groups);
    builder.scratch("runs", squares * 32 * WORD_BYTES)?;
    builder.scratch("supports", squares * WORD_BYTES)?;
    builder.scratch("outlets", u64::from(segments + groups) * 4)?;

    let [survey, flow] = sources(&builder.grid.slots)?;
    builder.schedule("survey", "list_survey", size.tile_count())?;
    builder.call("survey", &survey, "survey", builder.listed(List::Survey))?;
    builder.call("survey", &survey, "support", Groups::covering(groups, 32))?;
    builder.schedule("flow", "list_flow", segments)?;
    builder.call("flow", &flow, "flow", builder.listed(List::Flow))
}

pub fn sources(slots: &Slots) -> Result<[String; 2]> {
    let start =
        |access| Source::for_planes(slots.buffers(), access).with_traits(slots).with_worklists();
    let slumps = slots.compiled().any(|(_, material)| material.flow > 0 && !material.is_liquid());
    Ok([
        start(Access::Read).constant("HAS_SLUMPING", slumps).compose("gpu/passes/flow/survey")?,
        start(Access::Shared).compose("gpu/passes/flow/flow")?,
    ])
}
