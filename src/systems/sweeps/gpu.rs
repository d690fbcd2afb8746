//! A workgroup owns a tall block. The *walk* decides its moves band by band, and the *carry* makes
//! them. In a classic world one kernel does both.

use super::table::idle_directions;
use crate::Result;
use crate::gpu::kit::*;
use crate::materials::{Movement, Sweep};
use crate::world::{BLOCK_WIDTH, Size};

/// A seam parts two columns on one tick of any two, so two looks miss no move.
pub const PATIENCE: u32 = 2;
/// What one dispatch of the walk takes, in multiples of 32.
pub const WALKED_BANDS: u32 = 64;
/// What one workgroup of the carry takes. It divides 32.
pub const STRETCH_BANDS: u32 = 16;
/// As `journal.wgsl` lays a journal out.
pub const JOURNAL_HEAD_WORDS: u32 = 1 + 2 * BLOCK_WIDTH;
pub const PAGE_WORDS: u32 = 2 + 32;

const AWAKE_BLOCKS: Items = Items::BLOCKS.listed_if_large();
const MOVING: Test = Test { file: "sweeps/stretches", members: Stretches::MEMBERS };
const STRETCHES: Items = Items::BLOCKS.tested_by(MOVING).in_rounds(4);

static BLOCKS: Worklist = Worklist::of(AWAKE_BLOCKS);
static MOVING_STRETCHES: Worklist = Worklist::of(STRETCHES);
static LISTED_BLOCKS: Scratch =
    Scratch::buffer(&["listed_blocks"], |grid| u64::from(blocks(grid.size)) * 4);
static JOURNALS: Scratch = Scratch::buffer(&["journals"], |grid| {
    let pages = grid.size.bands().div_ceil(32);
    u64::from(blocks(grid.size) * (JOURNAL_HEAD_WORDS + pages * PAGE_WORDS)) * 4
});
/// As `arrivals.wgsl` describes it.
static EMIGRANTS: Scratch = Scratch::buffer(&["emigrants"], |grid| {
    u64::from(stretches(grid.size) * grid.bundles[0].layer_count() * BLOCK_WIDTH) * 2
});

arguments! {
    struct Classic {
        /// A bit for each slot that moves in this sweep.
        moving_slots: u32,
    }
}

arguments! {
    struct Walk {
        falls: bool,
        /// Only materials with a higher speed take part.
        lap: u32,
        first_step: u32,
        /// The moves of those that take part but do not always act.
        idle_directions: u32,
    }
}

arguments! {
    struct Stretches {
        falls: bool,
        bundled_layers: u32,
        bundled_cell_layers: u32,
    }
}

kernels! {
    CLASSIC_RISE(Classic) =
        Kernel::new("sweeps/classic", "classic_sweep", Access::Layer, Items::BLOCKS)
            .switched(&[("DOWNWARD", false)]);
    CLASSIC_FALL(Classic) =
        Kernel::new("sweeps/classic", "classic_sweep", Access::Layer, Items::BLOCKS)
            .switched(&[("DOWNWARD", true)]);
    LIST_BLOCKS = Kernel::listing("sweeps/list", "list_blocks");
    WALK(Walk) = Kernel::new("sweeps/walk", "walk", Access::Look, AWAKE_BLOCKS)
        .switched(&[("WALKING", true)]);
    CARRY = Kernel::new("sweeps/carry", "carry", Access::Layer, STRETCHES);
    SETTLE_EMIGRANTS = Kernel::new(
        "sweeps/emigrants",
        "settle_emigrants",
        Access::Layer,
        STRETCHES.shared_by(BLOCK_WIDTH),
    );
}

/// A shifted seam leaves part of a block at either edge.
fn blocks(size: Size) -> u32 {
    size.width.div_ceil(BLOCK_WIDTH) + 1
}

/// Those of one layer.
fn stretches(size: Size) -> u32 {
    blocks(size) * size.bands().div_ceil(STRETCH_BANDS)
}

fn label(sweep: Sweep) -> &'static str {
    if sweep == Sweep::Fall { "fall" } else { "rise" }
}

pub fn sweep(plan: &mut Plan) -> Result<()> {
    if plan.grid.is_classic {
        return sweep_classic(plan);
    }
    let count = blocks(plan.grid.size);
    let mut awake = Extent::Always(count);
    if plan.is_large() {
        plan.label = "inventory";
        plan.fill((&BLOCKS, count), &LIST_BLOCKS, bind![ACTIVITY, LISTED_BLOCKS])?;
        awake = Extent::List(&BLOCKS);
    }
    for lap in 0..Movement::MAX_SPEED {
        sweep_once(plan, Sweep::Rise, lap, &awake)?;
        sweep_once(plan, Sweep::Fall, lap, &awake)?;
    }
    Ok(())
}

fn sweep_classic(plan: &mut Plan) -> Result<()> {
    for (sweep, kernel) in [(Sweep::Rise, &CLASSIC_RISE), (Sweep::Fall, &CLASSIC_FALL)] {
        let slots = (0..).zip(plan.grid.slots.iter());
        let moving = slots.filter(|(_, material)| material.movement.sweep() == Some(sweep));
        let moving_slots = moving.map(|(slot, _)| 1 << slot).sum();
        if moving_slots != 0 {
            plan.label = label(sweep);
            let every_block = Extent::Always(blocks(plan.grid.size));
            plan.call(kernel.with(Classic { moving_slots }), every_block, bind![CELLS, ACTIVITY])?;
        }
    }
    Ok(())
}

fn sweep_once(plan: &mut Plan, sweep: Sweep, lap: u32, awake: &Extent) -> Result<()> {
    let (grid, falls) = (plan.grid, sweep == Sweep::Fall);
    let movements = grid.slots.iter().map(|material| &material.movement);
    let members = movements.filter(|it| it.sweep() == Some(sweep) && it.speed > lap);
    let Some(idle_directions) = members.map(idle_directions).reduce(|all, own| all | own) else {
        return Ok(());
    };
    plan.label = label(sweep);
    for first_step in (0..grid.size.bands()).step_by(WALKED_BANDS as usize) {
        let walk = WALK.with(Walk { falls, lap, first_step, idle_directions });
        plan.call(walk, awake.clone(), bind![CELLS, ACTIVITY, MOVES, JOURNALS])?;
    }
    carry(plan, falls)
}

fn carry(plan: &mut Plan, falls: bool) -> Result<()> {
    let grid = plan.grid;
    plan.label = "carry";
    for bundle in &grid.bundles {
        let (bundled_layers, bundled_cell_layers) =
            (bundle.layer_count(), bundle.cell_layer_count());
        let arguments = Stretches { falls, bundled_layers, bundled_cell_layers };
        let candidates = stretches(grid.size) * bundled_layers;
        plan.select(&MOVING_STRETCHES, Selection::new(candidates, arguments, bind![JOURNALS]))?;
        let shared: &[Binding] = bind![*bundle, ACTIVITY, MOVED, EMIGRANTS];
        plan.call(&CARRY, &MOVING_STRETCHES, &[shared, bind![MOVES, JOURNALS]].concat())?;
        if grid.size.bands() > STRETCH_BANDS {
            plan.call(&SETTLE_EMIGRANTS, &MOVING_STRETCHES, shared)?;
        }
    }
    Ok(())
}
