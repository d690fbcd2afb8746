//! Changed tiles are described for liquids, leaks are carried along rows, and the closed rows are
//! joined into lakes. A bid is an `atomicMax` on the giver's word.

use super::numbers::{BANDS_TOGETHER, LEAK_WORDS};
use crate::Result;
use crate::gpu::kit::*;
use crate::systems::balls;
use crate::systems::flow::gpu::{OPEN_SEGMENTS, OUTLETS, RUNS, SUPPORTS};

/// Rows flow each way on alternate ticks, and a bid on one tick is looked at again on the next two.
pub const PATIENCE: u32 = 2;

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

static WET_TILES: Worklist = Worklist::in_groups_of(TILE_BATCH);
static CONFINING_TILES: Worklist = Worklist::in_groups_of(TILE_BATCH);
static BIDDEN_TILES: Worklist = Worklist::in_groups_of(1);
static LADEN_BIDDEN_TILES: Worklist = Worklist::in_groups_of(1);

kernels! {
    DESCRIBE = Kernel::new("pressure/describe", "describe", Access::Look);
    FIND_LEAKS = Kernel::new("pressure/confine", "find_leaks", Access::Look);
    CARRY_LEAKS = Kernel::new("pressure/confine", "carry_leaks", Access::Look);
    CONFINE = Kernel::new("pressure/confine", "confine", Access::Look);
    GAUGE_LEVELS = Kernel::new("pressure/levels", "gauge_levels", Access::Look);
    BID_FOR_LEVELS = Kernel::new("pressure/levels", "bid_for_levels", Access::Look);
    BID_FOR_SURGES = Kernel::new("pressure/surge", "bid_for_surges", Access::Look);
    TAKE_BIDS = Kernel::new("pressure/winners", "take_bids", Access::Look);
    ACCEPT_TRANSFERS = Kernel::new("pressure/accept", "accept_transfers", Access::Look);
    COUNT_SPRAY = Kernel::new("pressure/spray", "count_spray", Access::Look);
    THROW_SPRAY = Kernel::new("pressure/spray", "throw_spray", Access::Read);
    GIVE_FIELD_TO_SPRAY = Kernel::new("pressure/spray", "give_field_to_spray", Access::Read);
    MAKE_TRANSFERS = Kernel::new("pressure/carry", "make_transfers", Access::Layer)
        .carrying_fields(Access::Layer);
}

/// A column gives one cell a tick in each band.
pub fn most_thrown(grid: &Grid) -> usize {
    let sprays = grid.slots.may_contain(|it| it.pressure.is_some_and(|it| it.jets || it.splashes));
    if sprays { word_count(grid.size) as usize } else { 0 }
}

pub fn bid(plan: &mut Plan) -> Result<()> {
    plan.label = "lakes";
    plan.call(&DESCRIBE, &CHANGED_TILES, bind![CELLS, ACTIVITY, LIQUIDS, HYDRAULICS])?;
    plan.list_tiles(&WET_TILES, Wanted::marked(&[&WETTED]))?;
    plan.call(&FIND_LEAKS, &WET_TILES, bind![LIQUIDS, HYDRAULICS])?;
    let every_band = Extent::WhileAwake(plan.grid.size.bands().div_ceil(BANDS_TOGETHER as u32));
    plan.call(&CARRY_LEAKS, every_band, bind![ACTIVITY, HYDRAULICS])?;
    plan.list_tiles(&CONFINING_TILES, Wanted::marked(&[&WETTED, &BIDDEN]).within(PATIENCE))?;
    plan.call(&CONFINE, &CONFINING_TILES, bind![LIQUIDS, HYDRAULICS, LAKES])?;
    LAKES.find(plan)?;

    plan.label = "pressure";
    plan.call(&GAUGE_LEVELS, LAKES.rim(), bind![LIQUIDS, HYDRAULICS, LAKES, MOVES])?;
    let for_levels = bind![ACTIVITY, LIQUIDS, HYDRAULICS, LAKES, MOVES, RUNS];
    plan.call(&BID_FOR_LEVELS, LAKES.rim(), for_levels)?;
    let for_surges = bind![ACTIVITY, LIQUIDS, HYDRAULICS, LAKES, RUNS, SUPPORTS, OUTLETS];
    plan.call(&BID_FOR_SURGES, &OPEN_SEGMENTS, for_surges)
}

pub fn transfer(plan: &mut Plan) -> Result<()> {
    let bidden = Wanted::marked(&[&BIDDEN]);
    let spray = balls::buffers(plan).filter(|_| most_thrown(plan.grid) > 0);
    plan.label = "transfers";
    plan.list_tiles(&BIDDEN_TILES, bidden)?;
    plan.call(&TAKE_BIDS, &BIDDEN_TILES, bind![LIQUIDS, HYDRAULICS, LAKES, MOVES])?;
    plan.call(&ACCEPT_TRANSFERS, &BIDDEN_TILES, bind![CELLS, MOVES])?;
    if let Some(balls) = spray {
        plan.call(&COUNT_SPRAY, &BIDDEN_TILES, bind![MOVES, balls.ledger])?;
        balls.number_newcomers(plan, Extent::WhileAwake(1))?;
        plan.call(&THROW_SPRAY, &BIDDEN_TILES, bind![CELLS, MOVES, balls.ledger, balls.list])?;
    }
    plan.carry_narrowing(&MAKE_TRANSFERS, &BIDDEN_TILES, bind![ACTIVITY, MOVES], |plan| {
        plan.list_tiles(&LADEN_BIDDEN_TILES, bidden.laden())?;
        if let Some(balls) = spray {
            let bindings = bind![MOVES, balls.ledger, balls.list];
            plan.call_for_each_carried(&GIVE_FIELD_TO_SPRAY, &LADEN_BIDDEN_TILES, bindings)?;
        }
        Ok(Extent::List(&LADEN_BIDDEN_TILES))
    })
}
