//! Connected components are found three times, each with a mask of its own, so that each sleeps by
//! itself: the solids that stand, the other solids, and the heaps. The columns then shift by a
//! cell.

use super::FALLS;
use super::cpu::{LIQUID_WEIGHT, LONGEST_OUTLINES, MOST_WEIGHT, SHEET_WIDTH};
use crate::Result;
use crate::gpu::kit::*;
use crate::materials::{Id, Material};
use crate::systems::balls;

const STRIP_WORDS: u32 = 15;

/// Those of `buoyancy.wgsl`.
#[derive(Clone, Copy)]
enum Round {
    Gauge = 0,
    Weigh = 1,
    Sink = 2,
    Lift = 3,
    Rise = 4,
}

pub const CONSTANTS: &[(&str, u32)] = &[
    ("STRIP_WORDS", STRIP_WORDS),
    ("LONGEST_OUTLINES", LONGEST_OUTLINES),
    ("LIQUID_WEIGHT", LIQUID_WEIGHT),
    ("MOST_WEIGHT", MOST_WEIGHT),
    ("SHEET_WIDTH", SHEET_WIDTH as u32),
    ("GAUGE", Round::Gauge as u32),
    ("WEIGH", Round::Weigh as u32),
    ("SINK", Round::Sink as u32),
    ("LIFT", Round::Lift as u32),
    ("RISE", Round::Rise as u32),
];

/// Something in or next to the tile that can support a body has changed.
pub static SUPPORT_CHANGED: Mark = Mark::new("SUPPORT_CHANGED");
/// Its other solids have changed.
pub static LOOSENED: Mark = Mark::new("LOOSENED");
/// Its heaps have changed, or what is next to them.
pub static HEAPED: Mark = Mark::new("HEAPED");
/// Something has landed in it.
pub static LANDED: Mark = Mark::new("LANDED");

pub static ANCHORED: Trait = Trait::new("ANCHORED", |it, _| it.solidity.is_anchored);
pub static FLAME: Trait = Trait::new("FLAME", |it, _| it.is_flame());

record! {
    /// Blasts read it too.
    struct SolidRecord as "solid" {
        strength: 32,
        /// A slot, or 0.
        debris: 16,
        /// The fall that shatters it, or 0.
        shatters_after: 16,
        density: 32,
    }
}

pub const RECORD: Record = Record::of_each_material(&SolidRecord::LAYOUT, pack);

/// `masks.wgsl`, `heaps.wgsl` and `spans.wgsl` describe these.
static SOLIDS: Scratch = Scratch::buffer(&["solids"], |grid| grid.size.padded_bytes());
static LOOSE: Scratch = Scratch::buffer(&["loose"], |grid| grid.size.padded_bytes());
static HEAP_MASKS: Scratch = Scratch::buffer(&["heaps"], |grid| grid.size.padded_bytes());
static SPANS: Scratch =
    Scratch::buffer(&["spans"], |grid| u64::from(grid.size.strips() * STRIP_WORDS) * 4);

pub static STANDING: Components = Components::with_notes::<2>();
pub static DOUBTFUL: Components = Components::with_notes::<2>();
pub static HEAPS: Components = Components::with_notes::<2>();

pub static RESUPPORTED_TILES: Worklist = Worklist::of(SQUARES);
pub static LOOSENED_TILES: Worklist = Worklist::of(SQUARES);
pub static HEAPED_TILES: Worklist = Worklist::of(SQUARES);
pub static LANDED_TILES: Worklist = Worklist::of(COLUMNS);

arguments! {
    struct Weighing {
        round: u32,
    }
}

const STOOD: &[(&str, bool)] = &[("RECHECKING", true)];
const IN_DOUBT: &[(&str, bool)] = &[("RECHECKING", false)];
const DOWN: &[(&str, bool)] = &[("DOWNWARD", true)];
const UP: &[(&str, bool)] = &[("DOWNWARD", false)];

kernels! {
    SPAN_CHANGES = Kernel::new("collapse/survey", "span_changes", Access::Look, EACH);
    SURVEY_SOLIDS = Kernel::new("collapse/survey", "survey_solids", Access::Look, EACH);
    MASK_STANDING = Kernel::new("collapse/supports", "mask_solids", Access::Look, SQUARES)
        .switched(STOOD);
    MASK_DOUBTFUL = Kernel::new("collapse/supports", "mask_solids", Access::Look, SQUARES)
        .switched(IN_DOUBT);
    UNITE_SOLIDS = Kernel::new("collapse/supports", "unite_solids", Access::Look, STIRRED_SQUARES)
        .switched(IN_DOUBT);
    JUDGE_STANDING = Kernel::new("collapse/supports", "judge_bodies", Access::Look, STIRRED_SQUARES)
        .switched(STOOD);
    JUDGE_DOUBTFUL = Kernel::new("collapse/supports", "judge_bodies", Access::Look, STIRRED_SQUARES)
        .switched(IN_DOUBT);
    FIND_LOADS = Kernel::new("collapse/loads", "find_loads", Access::Look, EACH);
    MASK_HEAPS = Kernel::new("collapse/loads", "mask_heaps", Access::Look, SQUARES);
    SPAN_HEAPS = Kernel::new("collapse/loads", "span_heaps", Access::Look, STIRRED_SQUARES);
    WEIGH_HEAPS(Weighing) =
        Kernel::new("collapse/buoyancy", "weigh_heaps", Access::Look, STIRRED_SQUARES);
    PLAN_FALLS = Kernel::new("collapse/plan", "plan_shifts", Access::Look, EACH).switched(DOWN);
    PLAN_RISES = Kernel::new("collapse/plan", "plan_shifts", Access::Look, EACH).switched(UP);
    SHIFT_DOWN = Kernel::new("collapse/shift", "shift_bodies", Access::Write, EACH).switched(DOWN);
    SHIFT_UP = Kernel::new("collapse/shift", "shift_bodies", Access::Write, EACH).switched(UP);
    SHATTER = Kernel::new("collapse/shift", "shatter", Access::Write, COLUMNS).switched(DOWN);
    CARRY_BALLS_DOWN = Kernel::new("collapse/balls", "carry_balls", Access::Look, EACH)
        .switched(DOWN);
    CARRY_BALLS_UP = Kernel::new("collapse/balls", "carry_balls", Access::Look, EACH).switched(UP);
}

fn pack(_: Id, material: &Material, packer: &mut Packer) -> Entry {
    let solidity = &material.solidity;
    let debris = solidity.debris.and_then(|id| packer.slots.find(id)).unwrap_or(0);
    let shatters_after = solidity.shatters_after.filter(|_| debris != 0).unwrap_or(0).into();
    let (strength, density) = (solidity.strength, material.whole_density());
    SolidRecord { strength, debris, shatters_after, density }.packed()
}

fn every_strip(plan: &Plan) -> Extent {
    Extent::WhileAwake(plan.grid.size.strips())
}

pub fn collapse(plan: &mut Plan) -> Result<()> {
    find_what_stands(plan)?;
    weigh_heaps(plan)?;

    plan.label = "collapse";
    let for_falls = bind![ACTIVITY, FALLS, SOLIDS, LOOSE, HEAP_MASKS, HEAPS, SPANS, MOVES];
    plan.call(&PLAN_FALLS, every_strip(plan), for_falls)?;
    plan.carry(&SHIFT_DOWN, every_strip(plan), bind![ACTIVITY, SPANS, MOVES])?;
    plan.list_tiles(&LANDED_TILES, Wanted::marked(&[&LANDED]))?;
    plan.call(&SHATTER, &LANDED_TILES, bind![CELLS, ACTIVITY, FALLS, MOVES])?;
    carry_balls(plan, &CARRY_BALLS_DOWN)?;

    plan.label = "collapse";
    let for_rises = bind![SOLIDS, LOOSE, HEAP_MASKS, HEAPS, SPANS, MOVES];
    plan.call(&PLAN_RISES, every_strip(plan), for_rises)?;
    plan.carry(&SHIFT_UP, every_strip(plan), bind![ACTIVITY, SPANS, MOVES])?;
    carry_balls(plan, &CARRY_BALLS_UP)
}

fn find_what_stands(plan: &mut Plan) -> Result<()> {
    plan.label = "supports";
    plan.call(&SPAN_CHANGES, plan.every_tile(), bind![ACTIVITY, SPANS])?;
    plan.call(&SURVEY_SOLIDS, every_strip(plan), bind![CELLS, ACTIVITY, SOLIDS, SPANS])?;

    plan.list_tiles(&RESUPPORTED_TILES, Wanted::marked(&[&SUPPORT_CHANGED]).within(1))?;
    plan.call(&MASK_STANDING, &RESUPPORTED_TILES, bind![SOLIDS, STANDING])?;
    STANDING.find_and_total(plan, &UNITE_SOLIDS)?;
    plan.call(&JUDGE_STANDING, STANDING.all_tiles(plan), bind![ACTIVITY, SOLIDS, STANDING, MOVES])?;

    plan.list_tiles(&LOOSENED_TILES, Wanted::marked(&[&SUPPORT_CHANGED, &LOOSENED]).within(1))?;
    plan.call(&MASK_DOUBTFUL, &LOOSENED_TILES, bind![SOLIDS, LOOSE, SPANS, DOUBTFUL])?;
    DOUBTFUL.find_and_total(plan, &UNITE_SOLIDS)?;
    let for_judging = bind![ACTIVITY, SOLIDS, LOOSE, SPANS, DOUBTFUL, MOVES];
    plan.call(&JUDGE_DOUBTFUL, DOUBTFUL.all_tiles(plan), for_judging)
}

fn weigh_heaps(plan: &mut Plan) -> Result<()> {
    plan.label = "heaps";
    let for_loads = bind![ACTIVITY, SOLIDS, LOOSE, HEAP_MASKS, SPANS, MOVES];
    plan.call(&FIND_LOADS, every_strip(plan), for_loads)?;
    plan.list_tiles(&HEAPED_TILES, Wanted::marked(&[&HEAPED]).within(1))?;
    plan.call(&MASK_HEAPS, &HEAPED_TILES, bind![HEAP_MASKS, HEAPS])?;
    HEAPS.find(plan)?;
    for round in [Round::Gauge, Round::Weigh, Round::Sink, Round::Lift, Round::Rise] {
        let weigh = WEIGH_HEAPS.with(Weighing { round: round as u32 });
        plan.call(weigh, HEAPS.all_tiles(plan), bind![CELLS, HEAP_MASKS, HEAPS, MOVES])?;
    }
    plan.call(&SPAN_HEAPS, HEAPS.rim(), bind![ACTIVITY, HEAPS, SPANS])
}

fn carry_balls(plan: &mut Plan, kernel: &Kernel) -> Result<()> {
    let Some(balls) = balls::buffers(plan) else { return Ok(()) };
    plan.label = "balls";
    let bindings = bind![CELLS, SPANS, MOVES, balls.ledger, balls.list];
    plan.call(kernel, Extent::ForObjects(balls.each_ball()), bindings)
}
