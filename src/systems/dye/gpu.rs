//! One kernel, over the tiles in which dye may have moved.

use super::{DYE, STAINS};
use crate::Result;
use crate::gpu::kit::*;

static DYED_TILES: Worklist = Worklist::of(COLUMNS);

kernels! {
    // A system that ships has its shaders under `shaders/`, and leaves out `written_as`.
    STAIN = Kernel::new("dye/stain", "stain", Access::Read, COLUMNS)
        .written_as(include_str!("stain.wgsl"));
}

pub fn stain(plan: &mut Plan) -> Result<()> {
    plan.label = "dye";
    plan.list_tiles(&DYED_TILES, Wanted::marked(&[&CHANGED, &FIELDS_CHANGED]).within(1))?;
    plan.call(&STAIN, &DYED_TILES, bind![Binding::AsPlanes(&DYE), STAINS])
}
