//! The calls for loads, for what breaks, and for conveyors, which all run over the same tiles.

use super::{DIFFERENCE, SORTED, SURVEYED, buffers, kernel};
use crate::Result;
use crate::gpu::kit::*;
use crate::systems::collapse::HOLDS;
use crate::systems::collapse::buffers::BodyBuffers;
use crate::systems::collapse::lattice::{LOADS, ROUTES};

arguments! {
    struct Straining {
        /// Without loads and belts, only the tiles in which something breaks are wanted.
        has_loads: bool,
    }
}

arguments! {
    /// That of the nodes whose turn it is.
    struct Colour {
        colour: u32,
    }
}

const STRAINING: Test = Test { file: "collapse/strained", members: Straining::MEMBERS };
const STRAINED_COLUMNS: Items = COLUMNS.tested_by(STRAINING).in_rounds(4);

pub static STRAINED_TILES: Worklist = Worklist::of(STRAINED_COLUMNS);

kernels! {
    JUDGE_SECTIONS = kernel("collapse/snapping", "judge_sections", STRAINED_COLUMNS);
    ROUTE_LOADS(Colour) = Kernel::new("collapse/routing", "route_loads", Access::Look, STRAINED_COLUMNS);
    SHATTER = Kernel::new("collapse/shatter", "shatter", Access::Write, STRAINED_COLUMNS);
    CONVEY = Kernel::new("collapse/belts", "convey", Access::Layer, STRAINED_COLUMNS);
}

pub fn has_belts(plan: &Plan) -> bool {
    plan.grid.slots.may_contain(|it| it.solidity.part.is_belt())
}

/// It also turns all that breaks on this tick into debris.
pub fn bear_loads(plan: &mut Plan) -> Result<()> {
    let (BodyBuffers { bodies, shapes }, slots) = (buffers(plan), &plan.grid.slots);
    let (has_lattice, breaks) =
        (slots.fields.contains(&&ROUTES), slots.may_contain(|it| it.solidity.can_break()));
    let has_loads = has_lattice || has_belts(plan);
    plan.label = "loads";
    if has_loads || breaks {
        let tiles = plan.grid.size.tile_count();
        plan.select(
            &STRAINED_TILES,
            Selection::new(tiles, Straining { has_loads }, bind![ACTIVITY]),
        )?;
    }
    if has_lattice {
        let bindings = bind![ACTIVITY, SURVEYED, HOLDS, LOADS, ROUTES, *bodies, *shapes];
        plan.call(&JUDGE_SECTIONS, &STRAINED_TILES, bindings)?;
        for colour in 0..2 {
            let bindings = bind![ACTIVITY, SORTED, SURVEYED, HOLDS, LOADS, ROUTES];
            plan.call(ROUTE_LOADS.with(Colour { colour }), &STRAINED_TILES, bindings)?;
        }
    }
    if breaks {
        plan.call(&SHATTER, &STRAINED_TILES, bind![CELLS, ACTIVITY, HOLDS])?;
    }
    Ok(())
}

pub fn convey(plan: &mut Plan, bundle: &Binding) -> Result<()> {
    if !has_belts(plan) {
        return Ok(());
    }
    plan.label = "belts";
    plan.call(
        &CONVEY,
        &STRAINED_TILES,
        bind![*bundle, DIFFERENCE, ACTIVITY, SORTED, SURVEYED, HOLDS],
    )
}
