//! Flight, landing and blasts.

use super::builder::Builder;
use crate::Result;
use crate::gpu::balls::{BallBuffers, Calls};
use crate::gpu::grid::Access;
use crate::gpu::kernel::Groups;
use crate::gpu::shader::Source;
use crate::gpu::slots::Slots;
use crate::world::flight::{MASS_FRACTION_BITS, MAX_PULL, MAX_SPEED, STAR_RADIUS};

pub const PHASE: &str = "balls";

/// Flight, blasts and the tally.
pub fn sources(slots: &Slots) -> Result<[String; 3]> {
    let start =
        |access| Source::for_planes(slots.buffers(), access).with_traits(slots).with_balls();
    let physics = [
        ("MAX_SPEED", MAX_SPEED as u32),
        ("MAX_PULL", MAX_PULL as u32),
        ("MASS_FRACTION_BITS", MASS_FRACTION_BITS),
        ("STAR_RADIUS", STAR_RADIUS),
    ];
    Ok([
        start(Access::Shared).constants(&physics).compose("gpu/passes/balls/flight")?,
        start(Access::Exclusive).compose("gpu/passes/balls/blast")?,
        Source::new().with_balls().compose("gpu/passes/balls/tally")?,
    ])
}

pub(super) fn add(builder: &mut Builder, buffers: &BallBuffers) -> Result<()> {
    let [each_ball, each_old_ball] =
        [std::mem::offset_of!(Calls, fly), std::mem::offset_of!(Calls, compact)]
            .map(|offset| Groups::Indirect(buffers.calls.clone(), [offset as u64; 2]));
    for (name, buffer) in buffers.resources() {
        builder.offer(name, buffer.clone());
    }
    let [flight, blast, tally] = sources(&builder.grid.slots)?;
    let blasts = builder.grid.has_blasts();
    let each_tile = Groups::covering(builder.grid.size.tile_count(), 32);

    builder.call(PHASE, &flight, "fly", each_ball.clone())?;
    builder.call(PHASE, &flight, "land", each_ball)?;
    if blasts {
        builder.call("blasts", &blast, "find_epicentres", each_tile.clone())?;
        builder.call("blasts", &blast, "count_debris", each_tile.clone())?;
    }
    builder.call(PHASE, &tally, "tally", Groups::Fixed(1, 1))?;
    builder.call(PHASE, &flight, "compact", each_old_ball)?;
    if blasts {
        builder.call("blasts", &blast, "throw_debris", each_tile)?;
    }
    Ok(())
}
