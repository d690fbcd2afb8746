//! One crowded kernel does it all, as sums over bit planes, and only where something may be warm.

use super::{MAY_HEAT, TEMPERATURE};
use crate::Result;
use crate::gpu::kit::*;
use crate::systems::reactions::PAIRS;

static WARM_TILES: [Worklist; 2] = Worklist::pair_of(PAIRS);

kernels! {
    CONDUCT = Kernel::crowded("heat/conduction", "conduct", PAIRS)
        .switched(&[("SHIFTS_DIAGONALLY", true)]);
}

pub fn conduct(plan: &mut Plan) -> Result<()> {
    plan.label = "heat";
    let changed = Wanted::marked(&[&CHANGED, &FIELDS_CHANGED]).within(LONGEST_PATIENCE);
    let warm = changed.sifted(&[&LADEN, &MAY_HEAT], true);
    plan.call_crowded(&CONDUCT, (&WARM_TILES, warm), &RESTLESS, bind![CELLS, TEMPERATURE])?;
    plan.clear_emptied(&[&TEMPERATURE])
}
