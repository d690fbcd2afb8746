//! The survey describes the changed tiles in words that run along rows, and carries support up and
//! down. Each open end then picks its cell from that description alone.

use crate::Result;
use crate::gpu::kit::*;
use crate::world::Size;

/// The size of `Support` in `layout.wgsl`.
const SUPPORT_WORDS: u32 = 8;
/// The groups whose support one workgroup carries.
const GROUPS_TOGETHER: u32 = 32;

pub const CONSTANTS: &[(&str, u32)] =
    &[("SUPPORT_WORDS", SUPPORT_WORDS), ("GROUPS_TOGETHER", GROUPS_TOGETHER)];

pub static FLOWS: Trait = Trait::new("FLOWS", |it, _| it.flow > 0).masked();

record! {
    struct FlowRecord as "flow" {
        chance: 32,
        has_weight: bool,
    }
}

pub const RECORD: Record = Record::of_each_material(&FlowRecord::LAYOUT, |_, it, _| {
    FlowRecord { chance: it.flow, has_weight: it.pressure.is_some() }.packed()
});

/// `layout.wgsl` describes these three.
pub static RUNS: Scratch = Scratch::buffer(&["runs"], |grid| grid.size.padded_bytes());
pub static SUPPORTS: Scratch =
    Scratch::buffer(&["supports"], |grid| u64::from(grid.size.squares() * SUPPORT_WORDS) * 4);
pub static OUTLETS: Scratch =
    Scratch::buffer(&["outlets"], |grid| u64::from(segments(grid.size) + groups(grid.size)) * 4);

/// The segments that have an open end.
pub static OPEN_SEGMENTS: Worklist = Worklist::in_groups_of(1);
static LADEN_SEGMENTS: Worklist = Worklist::in_groups_of(1);

kernels! {
    SURVEY = Kernel::new("flow/survey", "survey", Access::Look);
    CARRY_SUPPORT = Kernel::new("flow/survey", "carry_support", Access::Look);
    LIST_OUTLETS = Kernel::listing("flow/list", "list_outlets");
    LIST_LADEN_OUTLETS = Kernel::listing("flow/list", "list_laden_outlets");
    DRAW_CHANCES = Kernel::new("flow/chances", "draw_chances", Access::Look);
    FLOW = Kernel::new("flow/flow", "flow", Access::Layer).carrying_fields(Access::Layer);
}

/// Those of 32 columns.
fn groups(size: Size) -> u32 {
    size.width.div_ceil(32)
}

/// A segment is 32 groups of one band.
fn segments(size: Size) -> u32 {
    size.bands() * groups(size).div_ceil(32)
}

fn every_segment(plan: &Plan) -> Extent {
    Extent::Always(segments(plan.grid.size).div_ceil(WORKGROUP))
}

pub fn survey(plan: &mut Plan) -> Result<()> {
    plan.label = "survey";
    plan.call(&SURVEY, &CHANGED_TILES, bind![CELLS, RUNS, SUPPORTS, OUTLETS])?;
    let every_group = Extent::WhileAwake(groups(plan.grid.size).div_ceil(GROUPS_TOGETHER));
    plan.call(&CARRY_SUPPORT, every_group, bind![SUPPORTS, OUTLETS])?;
    plan.fill(&OPEN_SEGMENTS, &LIST_OUTLETS, every_segment(plan), bind![OUTLETS])
}

pub fn flow(plan: &mut Plan) -> Result<()> {
    plan.label = "flow";
    plan.call(&DRAW_CHANCES, &OPEN_SEGMENTS, bind![CELLS, RUNS, OUTLETS, MOVES])?;
    let bindings = bind![ACTIVITY, RUNS, SUPPORTS, OUTLETS, MOVES];
    plan.carry_narrowing(&FLOW, &OPEN_SEGMENTS, bindings, |plan| {
        let extent = every_segment(plan);
        plan.fill(&LADEN_SEGMENTS, &LIST_LADEN_OUTLETS, extent, bind![ACTIVITY, OUTLETS])?;
        Ok(Extent::List(&LADEN_SEGMENTS))
    })
}
