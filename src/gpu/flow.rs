//! Row flow: survey the changed tiles, carry support upward, and serve the open ends.

use super::cast::Cast;
use super::grid::{Access, WORD_BYTES};
use super::kernel::Groups;
use super::passes::{Builder, List, with_worklists};
use super::shader::wgsl;
use super::tick::tile_count;
use crate::Result;

pub fn add(builder: &mut Builder) -> Result<()> {
    let (cast, size) = (&builder.grid.cast, builder.grid.size);
    if !cast.may_hold(|material| material.flow > 0) {
        return Ok(());
    }
    let groups = size.width.div_ceil(32);
    let segments = size.bands() * groups.div_ceil(32);
    let pillars = u64::from(size.bands() * groups);
    builder.scratch("runs", pillars * 32 * WORD_BYTES)?;
    builder.scratch("pillars", pillars * WORD_BYTES)?;
    builder.scratch("outlets", u64::from(segments + groups) * 4)?;

    let [survey, flow] = sources(cast);
    builder.schedule("survey", "list_survey", tile_count(size))?;
    builder.call("survey", &survey, "survey", builder.listed(List::Survey))?;
    builder.call("survey", &survey, "support", Groups::covering(groups, 32))?;
    builder.schedule("flow", "list_flow", segments)?;
    builder.call("flow", &flow, "flow", builder.listed(List::Flow))
}

pub fn sources(cast: &Cast) -> [String; 2] {
    let start = |access| with_worklists(cast.with_traits(cast.pass_source(access)), false);
    let survey = start(Access::ReadOnly)
        .constant(
            "HAS_SLUMPING",
            cast.compiles(|material| material.flow > 0 && !material.is_liquid()),
        )
        .numbered("EIGHTH_OF", (0..32).map(|row| row % 8))
        .with(wgsl!("flow_survey"));
    [survey.expand(), start(Access::Shared).with(wgsl!("flow")).expand()]
}
