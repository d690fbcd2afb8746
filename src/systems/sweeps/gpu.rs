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
/// Beyond one for each band: one that ends the journal, and a bookmark for each invocation.
pub const JOURNAL_EXTRA_ENTRIES: u32 = 1 + BLOCK_WIDTH;

static BLOCKS: Worklist = Worklist::in_groups_of(1);
static LISTED_BLOCKS: Scratch =
    Scratch::buffer(&["listed_blocks"], |grid| u64::from(blocks(grid.size)) * 4);
static JOURNALS: Scratch = Scratch::buffer(&["journals"], |grid| {
    u64::from(blocks(grid.size) * (grid.size.bands() + JOURNAL_EXTRA_ENTRIES)) * 8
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
    struct Way {
        falls: bool,
    }
}

kernels! {
    CLASSIC_RISE(Classic) = Kernel::new("sweeps/classic", "classic_sweep", Access::Layer)
        .switched(&[("DOWNWARD", false)]);
    CLASSIC_FALL(Classic) = Kernel::new("sweeps/classic", "classic_sweep", Access::Layer)
        .switched(&[("DOWNWARD", true)]);
    LIST_BLOCKS = Kernel::listing("sweeps/list", "list_blocks");
    WALK(Walk) = Kernel::new("sweeps/walk", "walk", Access::Look).switched(&[("WALKING", true)]);
    CARRY(Way) = Kernel::new("sweeps/carry", "carry", Access::Layer)
        .carrying_fields(Access::Write)
        .switched(&[("WALKING", false)]);
    KEEP_LADEN_MOVES(Way) = Kernel::new("sweeps/laden", "keep_laden_moves", Access::Look)
        .switched(&[("WALKING", true)]);
}

/// A shifted seam leaves part of a block at either edge.
fn blocks(size: Size) -> u32 {
    size.width.div_ceil(BLOCK_WIDTH) + 1
}

fn label(sweep: Sweep) -> &'static str {
    if sweep == Sweep::Fall { "fall" } else { "rise" }
}

pub fn sweep(plan: &mut Plan) -> Result<()> {
    if plan.grid.is_classic {
        return sweep_classic(plan);
    }
    plan.label = "inventory";
    plan.fill(&BLOCKS, &LIST_BLOCKS, plan.every_tile(), bind![ACTIVITY, LISTED_BLOCKS])?;
    for lap in 0..Movement::MAX_SPEED {
        sweep_once(plan, Sweep::Rise, lap)?;
        sweep_once(plan, Sweep::Fall, lap)?;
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

fn sweep_once(plan: &mut Plan, sweep: Sweep, lap: u32) -> Result<()> {
    let (grid, falls) = (plan.grid, sweep == Sweep::Fall);
    let movements = grid.slots.iter().map(|material| &material.movement);
    let members = movements.filter(|it| it.sweep() == Some(sweep) && it.speed > lap);
    let Some(idle_directions) = members.map(idle_directions).reduce(|all, own| all | own) else {
        return Ok(());
    };
    plan.label = label(sweep);
    for first_step in (0..grid.size.bands()).step_by(WALKED_BANDS as usize) {
        let walk = WALK.with(Walk { falls, lap, first_step, idle_directions });
        plan.call(walk, &BLOCKS, bind![CELLS, ACTIVITY, MOVES, JOURNALS])?;
    }
    plan.label = "carry";
    let bindings = bind![ACTIVITY, MOVES, JOURNALS, MOVED];
    plan.carry_narrowing(CARRY.with(Way { falls }), &BLOCKS, bindings, |plan| {
        plan.call(KEEP_LADEN_MOVES.with(Way { falls }), &BLOCKS, bind![ACTIVITY, JOURNALS])?;
        Ok(Extent::List(&BLOCKS))
    })
}
