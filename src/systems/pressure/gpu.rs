//! Changed tiles are described for liquids, leaks are carried along rows, and the closed rows are
//! joined into lakes. A bid is an `atomicMax` on the giver's word.

use super::numbers::LEAK_WORDS;
use crate::Result;
use crate::gpu::kit::*;
use crate::systems::balls;
use crate::systems::flow::gpu::{OPEN_ROWS, OPEN_SEGMENTS, OUTLETS, RUNS, SUPPORTS};

/// Something has changed that a liquid with weight in the tile can feel.
pub static WETTED: Mark = Mark::new("WETTED");
/// A liquid in it has been bid for.
pub static BIDDEN: Mark = Mark::waking("BIDDEN");

pub static PRESSES: Trait = Trait::new("PRESSES", |it, _| it.pressure.is_some()).masked();
pub static JETS: Trait = Trait::new("JETS", |it, _| it.pressure.is_some_and(|it| it.jets));
pub static SPLASHES: Trait =
    Trait::new("SPLASHES", |it, _| it.pressure.is_some_and(|it| it.splashes));
pub static RUNNY: Trait = Trait::new("RUNNY", |it, _| it.pressure.is_some_and(|it| it.is_runny));

/// As `masks.wgsl` describes it.
static LIQUIDS: Scratch = Scratch::buffer(&["liquids"], |grid| grid.size.padded_bytes());
/// As `ledger.wgsl` describes it. It starts with the bids, which last from after the inventory
/// until before the sweeps. `MOVED` is in use for the rest of the time.
static HYDRAULICS: Scratch = Scratch::buffer(&["hydraulics"], |grid| {
    let size = grid.size;
    let tops = size.width.next_multiple_of(32) * size.bands().div_ceil(32);
    u64::from(size.squares() * (32 + LEAK_WORDS as u32) + tops + size.bands()) * 4
})
.lent_to(&MOVED);
static LAKES: Components = Components::with_notes::<0>();

/// A workgroup for each band in which lakes may have changed.
const BANDS: Items = Items::passing(Test { file: "pressure/stirred", members: &[] }, 1, 32);

static STIRRED_BANDS: Worklist = Worklist::of(BANDS);
static BIDDEN_TILES: Worklist = Worklist::of(COLUMNS);

kernels! {
    DESCRIBE = Kernel::new("pressure/describe", "describe", Access::Look, SQUARES.shared_by(8));
    CONFINE = Kernel::new("pressure/confine", "confine", Access::Look, BANDS);
    GAUGE_LEVELS = Kernel::new("pressure/levels", "gauge_levels", Access::Look, STIRRED_SQUARES);
    BID_FOR_LEVELS =
        Kernel::new("pressure/levels", "bid_for_levels", Access::Look, STIRRED_SQUARES);
    BID_FOR_SURGES = Kernel::new("pressure/surge", "bid_for_surges", Access::Look, OPEN_ROWS);
    TAKE_BIDS = Kernel::new("pressure/winners", "take_bids", Access::Look, COLUMNS);
    ACCEPT_TRANSFERS = Kernel::new("pressure/accept", "accept_transfers", Access::Look, COLUMNS);
    COUNT_SPRAY = Kernel::new("pressure/spray", "count_spray", Access::Look, COLUMNS);
    POUR = Kernel::new("pressure/carry", "make_transfers", Access::Layer, COLUMNS)
        .switched(&[("SPRAYING", false)]);
    POUR_AND_SPRAY = Kernel::new("pressure/carry", "make_transfers", Access::Layer, COLUMNS)
        .switched(&[("SPRAYING", true)]);
}

/// A column gives one cell a tick in each band.
pub fn most_thrown(grid: &Grid) -> usize {
    let sprays = grid.slots.may_contain(|it| it.pressure.is_some_and(|it| it.jets || it.splashes));
    if sprays { word_count(grid.size) as usize } else { 0 }
}

pub fn bid(plan: &mut Plan) -> Result<()> {
    plan.label = "lakes";
    plan.call(&DESCRIBE, &CHANGED_TILES, bind![CELLS, ACTIVITY, LIQUIDS, HYDRAULICS])?;
    plan.select(&STIRRED_BANDS, Selection::new(plan.grid.size.bands(), (), bind![HYDRAULICS]))?;
    plan.call(&CONFINE, &STIRRED_BANDS, bind![ACTIVITY, LIQUIDS, HYDRAULICS, LAKES])?;
    LAKES.find(plan)?;

    plan.label = "pressure";
    plan.call(&GAUGE_LEVELS, LAKES.rim(), bind![LIQUIDS, HYDRAULICS, LAKES, MOVES])?;
    let for_levels = bind![ACTIVITY, LIQUIDS, HYDRAULICS, LAKES, MOVES, RUNS];
    plan.call(&BID_FOR_LEVELS, LAKES.rim(), for_levels)?;
    let for_surges = bind![ACTIVITY, LIQUIDS, HYDRAULICS, LAKES, RUNS, SUPPORTS, OUTLETS];
    plan.call(&BID_FOR_SURGES, &OPEN_SEGMENTS, for_surges)
}

pub fn transfer(plan: &mut Plan) -> Result<()> {
    plan.label = "transfers";
    plan.list_tiles(&BIDDEN_TILES, Wanted::marked(&[&BIDDEN]))?;
    plan.call(&TAKE_BIDS, &BIDDEN_TILES, bind![LIQUIDS, HYDRAULICS, LAKES, MOVES])?;
    plan.call(&ACCEPT_TRANSFERS, &BIDDEN_TILES, bind![CELLS, MOVES])?;
    let Some(balls) = balls::buffers(plan).filter(|_| most_thrown(plan.grid) > 0) else {
        return plan.carry(&POUR, &BIDDEN_TILES, bind![ACTIVITY, MOVES]);
    };
    plan.call(&COUNT_SPRAY, &BIDDEN_TILES, bind![MOVES, balls.ledger])?;
    balls.tally(plan, Extent::WhileAwake(1))?;
    plan.carry(&POUR_AND_SPRAY, &BIDDEN_TILES, bind![ACTIVITY, MOVES, balls.ledger, balls.list])
}
