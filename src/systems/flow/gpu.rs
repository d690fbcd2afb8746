//! The survey describes the changed tiles in words that run along rows, and carries support up and
//! down. Each open end then picks its cell from that description alone.

use super::keys::Repose;
use crate::Result;
use crate::gpu::kit::*;
use crate::world::Size;

/// The size of `Support` in `layout.wgsl`.
const SUPPORT_WORDS: u32 = 7;
const SEGMENT_GROUPS: u32 = 8;
/// The groups whose support one workgroup carries. Its invocations share out the bands of each.
const GROUPS_TOGETHER: u32 = 8;
const LINES: Items = Items::all(GROUPS_TOGETHER, WORKGROUP / GROUPS_TOGETHER);

pub const CONSTANTS: &[(&str, u32)] = &[
    ("SUPPORT_WORDS", SUPPORT_WORDS),
    ("SEGMENT_GROUPS", SEGMENT_GROUPS),
    ("REPOSE_ROWS", Repose::ROWS),
    ("OVERHANG", super::OVERHANG as u32),
];

pub static FLOWS: Trait = Trait::new("FLOWS", |it, _| it.flow > 0).masked();

pub static REPOSES: Trait = Trait::new("REPOSES", |it, _| it.repose.is_some()).masked();

record! {
    struct FlowRecord as "flow" {
        chance: 32,
        has_weight: bool,
        /// The width of its `Repose`, or 0.
        repose: 7,
    }
}

pub const RECORD: Record = Record::of_each_material(&FlowRecord::LAYOUT, |_, it, _| {
    let repose = it.repose.map_or(0, |it| it.width);
    FlowRecord { chance: it.flow, has_weight: it.pressure.is_some(), repose }.packed()
});

/// `layout.wgsl` describes these three.
pub static RUNS: Scratch = Scratch::buffer(&["runs"], |grid| grid.size.padded_bytes());
static SUPPORTS: Scratch =
    Scratch::buffer(&["supports"], |grid| u64::from(grid.size.squares() * SUPPORT_WORDS) * 4)
        // A new material may be the first that asks for support.
        .following_table();
static OUTLETS: Scratch =
    Scratch::buffer(&["outlets"], |grid| u64::from(segments(grid.size) + groups(grid.size)) * 4);

/// An invocation for each row of a segment that has an open end.
const OPEN_ROWS: Items =
    Items::passing(Test { file: "flow/open", members: &[] }, 1, 32).in_rounds(2);
static OPEN_SEGMENTS: Worklist = Worklist::of(OPEN_ROWS);

kernels! {
    SURVEY = Kernel::new("flow/survey", "survey", Access::Look, SQUARES.shared_by(8));
    CARRY_SUPPORT = Kernel::new("flow/support", "carry_support", Access::Look, LINES);
    DRAW_CHANCES = Kernel::new("flow/chances", "draw_chances", Access::Look, OPEN_ROWS);
    FLOW = Kernel::new("flow/flow", "flow", Access::Layer, OPEN_ROWS);
}

/// Those of 32 columns.
fn groups(size: Size) -> u32 {
    size.width.div_ceil(32)
}

fn segments(size: Size) -> u32 {
    size.bands() * groups(size).div_ceil(SEGMENT_GROUPS)
}

pub fn survey(plan: &mut Plan) -> Result<()> {
    plan.label = "survey";
    plan.call(&SURVEY, &CHANGED_TILES, bind![CELLS, RUNS, SUPPORTS, OUTLETS])
}

pub fn flow(plan: &mut Plan) -> Result<()> {
    plan.label = "flow";
    let every_group = Extent::WhileAwake(groups(plan.grid.size).div_ceil(GROUPS_TOGETHER));
    plan.call(&CARRY_SUPPORT, every_group, bind![SUPPORTS, OUTLETS])?;
    plan.select(
        &OPEN_SEGMENTS,
        Selection::new(segments(plan.grid.size), (), bind![OUTLETS, SUPPORTS]),
    )?;
    plan.call(&DRAW_CHANCES, &OPEN_SEGMENTS, bind![CELLS, RUNS, OUTLETS, MOVES])?;
    plan.carry(&FLOW, &OPEN_SEGMENTS, bind![ACTIVITY, RUNS, SUPPORTS, OUTLETS, MOVES])
}
