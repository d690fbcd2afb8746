//! Each round marks the ends of the runs toward one edge, and then moves cells between them. A run
//! may be of any length, so all are looked at while the world is awake.

use crate::Result;
use crate::gpu::kit::*;
use crate::materials::{HEADINGS, Id, Material, Step};

/// A run that leads sideways is tried each way on alternate ticks.
const PATIENCE: u32 = 2;
/// In place of an edge: cells go where they would by themselves.
const ANY_HEADING: u32 = HEADINGS.len() as u32;

pub const CONSTANTS: &[(&str, u32)] = &[
    ("HEADING_LEFT", edge(-1, 0)),
    ("HEADING_UP", edge(0, -1)),
    ("HEADING_RIGHT", edge(1, 0)),
    ("HEADING_DOWN", edge(0, 1)),
    ("ANY_HEADING", ANY_HEADING),
];

/// The number of the edge that a step crosses.
const fn edge(x: i32, y: i32) -> u32 {
    let mut edge = 0;
    while HEADINGS[edge].1.x != x || HEADINGS[edge].1.y != y {
        edge += 1;
    }
    edge as u32
}

/// A pump has pushed through the tile's liquid.
pub static PUSHED: Mark = Mark::new("PUSHED");
pub static PASSES: Trait = Trait::new("PASSES", |it, _| it.passage.is_some());

record! {
    struct PassageRecord as "passage" {
        /// The set of materials.
        admits: 32,
        /// That toward which it drives them.
        edge: 3,
    }
}

pub const RECORD: Record = Record::of_each_material(&PassageRecord::LAYOUT, pack);

static RECENT_TILES: Worklist = Worklist::of(SQUARES);
static PASSAGE_TILES: Worklist = Worklist::of(COLUMNS);
static PUSHED_TILES: Worklist = Worklist::of(COLUMNS);
/// Down, up and sideways. Left stands for both sides.
const ROUNDS: [Step; 3] = [Step { x: 0, y: 1 }, Step { x: 0, y: -1 }, Step { x: -1, y: 0 }];

arguments! {
    struct Planning {
        edge: u32,
        /// This is the round's second call, for the tiles that pumps push through.
        follows_liquid: bool,
    }
}

arguments! {
    struct Toward {
        edge: u32,
    }
}

kernels! {
    FIND_PASSAGES = Kernel::new("passages/find", "find_passages", Access::Look, SQUARES);
    PLAN_PASSAGES(Planning) = Kernel::new("passages/plan", "plan_passages", Access::Look, COLUMNS);
    CARRY_THROUGH(Toward) = Kernel::new("passages/carry", "carry_through", Access::Layer, COLUMNS);
}

fn edge_toward(step: Option<Step>) -> u32 {
    let edge = HEADINGS.iter().position(|&(_, heading)| Some(heading) == step);
    edge.map_or(ANY_HEADING, |edge| edge as u32)
}

fn pack(_: Id, material: &Material, packer: &mut Packer) -> Entry {
    let Some(passage) = &material.passage else { return Entry::default() };
    let (admits, edge) = (packer.store_set(&passage.admits), edge_toward(passage.toward));
    PassageRecord { admits, edge }.packed()
}

pub fn pass_through(plan: &mut Plan) -> Result<()> {
    let slots = &plan.grid.slots;
    plan.label = "passages";
    plan.list_tiles(&RECENT_TILES, Wanted::marked(&[&CHANGED, &REVISIT]).within(PATIENCE))?;
    plan.call(&FIND_PASSAGES, &RECENT_TILES, bind![CELLS, ACTIVITY])?;
    plan.list_tiles(&PASSAGE_TILES, Wanted::containing(&PASSES))?;
    let ways = || slots.iter().filter_map(|it| Some(it.passage.as_ref()?.toward));
    for step in ROUNDS {
        let has_pumps = ways().flatten().any(|way| way.y == step.y);
        if has_pumps || ways().any(|way| way.is_none()) {
            pass_toward(plan, edge_toward(Some(step)), has_pumps)?;
        }
    }
    Ok(())
}

fn pass_toward(plan: &mut Plan, edge: u32, has_pumps: bool) -> Result<()> {
    let planning = |follows_liquid| PLAN_PASSAGES.with(Planning { edge, follows_liquid });
    plan.call(planning(false), &PASSAGE_TILES, bind![CELLS, ACTIVITY, MOVES])?;
    if has_pumps {
        plan.list_tiles(&PUSHED_TILES, Wanted::marked(&[&PUSHED]))?;
        plan.call(planning(true), &PUSHED_TILES, bind![CELLS, ACTIVITY, MOVES])?;
    }
    plan.carry(CARRY_THROUGH.with(Toward { edge }), &PASSAGE_TILES, bind![ACTIVITY, MOVES])
}
