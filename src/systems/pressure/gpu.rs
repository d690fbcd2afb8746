//! Changed tiles are described for liquids, leaks are carried along rows, and the closed rows are
//! joined into lakes. A bid is an `atomicMax` on the giver's word.

use super::numbers::LEAK_WORDS;
use crate::Result;
use crate::gpu::kit::*;
use crate::materials::EMPTY;
use crate::systems::balls;
use crate::systems::flow::gpu::RUNS;
use crate::systems::waves::WAVES;

/// Something has changed that a liquid with weight in the tile can feel.
pub static WETTED: Mark = Mark::new("WETTED");
/// It has had a face of liquid over one cell high. Whether that is an outlet depends on the tiles
/// around.
pub static FACED: Mark = Mark::new("FACED");
/// A liquid in it has been bid for.
pub static BIDDEN: Mark = Mark::waking("BIDDEN");

pub static PRESSES: Trait = Trait::new("PRESSES", |it, _| it.pressure.is_some()).masked();
/// A liquid that siphons, or a roof that can seal one.
pub static HOLDS_VACUUM: Trait =
    Trait::new("HOLDS_VACUUM", |it, all| !std::ptr::eq(it, all.get(EMPTY)) && it.holds_vacuum())
        .masked();

record! {
    struct PressureRecord as "pressure" {
        jets: bool,
        splashes: bool,
        is_valve: bool,
        pumps_left: bool,
        pumps_right: bool,
        pumps_up: bool,
    }
}

pub const RECORD: Record = Record::of_each_material(&PressureRecord::LAYOUT, |_, it, _| {
    let record = PressureRecord {
        jets: it.pressure.is_some_and(|it| it.jets),
        splashes: it.pressure.is_some_and(|it| it.splashes),
        is_valve: it.passes_pressure(None),
        pumps_left: it.passes_pressure(Some((-1, 0))),
        pumps_right: it.passes_pressure(Some((1, 0))),
        pumps_up: it.passes_pressure(Some((0, -1))),
    };
    record.packed()
});

/// As `masks.wgsl` describes it.
pub static LIQUIDS: Scratch = Scratch::buffer(&["liquids"], |grid| grid.size.padded_bytes());
/// As `ledger.wgsl` describes it. It starts with the bids, which last from after the inventory
/// until before the sweeps. `MOVED` is in use for the rest of the time.
static HYDRAULICS: Scratch = Scratch::buffer(&["hydraulics"], |grid| {
    let size = grid.size;
    let tops = size.width.next_multiple_of(32) * size.bands().div_ceil(32);
    u64::from(size.squares() * (32 + LEAK_WORDS as u32) + tops + size.bands()) * 4
})
.lent_to(&MOVED);
pub static LAKES: Components = Components::with_notes::<1>();

/// A workgroup for each band in which lakes may have changed.
const BANDS: Items = Items::passing(Test { file: "pressure/stirred", members: &[] }, 1, 32);

static STIRRED_BANDS: Worklist = Worklist::of(BANDS);
static BIDDEN_TILES: Worklist = Worklist::of(COLUMNS);

kernels! {
    DESCRIBE = Kernel::new("pressure/describe", "describe", Access::Look, SQUARES.shared_by(8))
        .switched(&[("PASSAGES", false)]);
    DESCRIBE_WITH_PASSAGES =
        Kernel::new("pressure/describe", "describe", Access::Look, SQUARES.shared_by(8))
            .switched(&[("PASSAGES", true)]);
    CONFINE = Kernel::new("pressure/confine", "confine", Access::Look, BANDS);
    GAUGE_LEVELS = Kernel::new("pressure/levels", "gauge_levels", Access::Look, STIRRED_SQUARES)
        .switched(&[("PASSAGES", false)]);
    BID_FOR_LEVELS =
        Kernel::new("pressure/levels", "bid_for_levels", Access::Look, STIRRED_SQUARES)
            .switched(&[("PASSAGES", false)]);
    BID_WITH_PASSAGES =
        Kernel::new("pressure/levels", "bid_for_levels", Access::Look, STIRRED_SQUARES)
            .switched(&[("PASSAGES", true)]);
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
    let [describe, bid_for_levels] = match plan.grid.slots.may_contain(|it| it.passage.is_some()) {
        true => [&DESCRIBE_WITH_PASSAGES, &BID_WITH_PASSAGES],
        false => [&DESCRIBE, &BID_FOR_LEVELS],
    };
    plan.label = "lakes";
    plan.call(describe, &CHANGED_TILES, bind![CELLS, ACTIVITY, LIQUIDS, HYDRAULICS])?;
    plan.select(&STIRRED_BANDS, Selection::new(plan.grid.size.bands(), (), bind![HYDRAULICS]))?;
    plan.call(&CONFINE, &STIRRED_BANDS, bind![ACTIVITY, LIQUIDS, HYDRAULICS, LAKES])?;
    LAKES.find(plan)?;

    plan.label = "pressure";
    plan.call(&GAUGE_LEVELS, LAKES.rim(), bind![LIQUIDS, HYDRAULICS, LAKES, MOVES])?;
    let for_levels = bind![ACTIVITY, LIQUIDS, HYDRAULICS, LAKES, MOVES, RUNS, WAVES];
    plan.call(bid_for_levels, LAKES.rim(), for_levels)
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
