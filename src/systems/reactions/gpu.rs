//! An invocation takes a pair of column words, which is 16 blocks. Even and odd bands take turns,
//! so that each word has one writer.

use wgpu::TextureFormat;

use super::has_conditions;
use super::table::{CONDITIONAL, REACTS};
use crate::Result;
use crate::gpu::kit::*;
use crate::systems::heat::{MAY_HEAT, TEMPERATURE};
use crate::world::BLOCK_WIDTH;

pub const PAIRS_IN_TILE: u32 = BLOCK_WIDTH / 2;
/// An invocation for each pair of a wanted tile.
pub const PAIRS: Items =
    Items::passing(MARKED, WORKGROUP / PAIRS_IN_TILE, PAIRS_IN_TILE).in_rounds(4);
/// A tile sleeps once it has seen every position of the checkerboard.
const PATIENCE: u32 = LONGEST_PATIENCE;

/// Only a draw prevented an exchange, or a reaction.
pub static EXCHANGE_RESTLESS: Mark = Mark::waking("EXCHANGE_RESTLESS");
pub static REACTION_RESTLESS: Mark = Mark::waking("REACTION_RESTLESS");
/// The tile has an exchange to make.
pub static EXCHANGING: Mark = Mark::new("EXCHANGING");
/// It has looked for one, and is near a tile that is laden.
pub static EXCHANGING_LADEN: Mark = Mark::new("EXCHANGING_LADEN");

/// For each cell, the conditions of its material that it fails. They stand until a cell nearby
/// changes. It is a texture, since the kernel with heat is crowded.
static UNMET: Scratch =
    Scratch::texture(&["unmet"], TextureFormat::Rgba32Uint, |grid| word_count(grid.size))
        .following_table();

static SINKING_TILES: Worklist = Worklist::of(PAIRS);
static EXCHANGING_TILES: [Worklist; 2] = Worklist::pair_of(PAIRS);
static CONDITIONAL_TILES: Worklist = Worklist::of(COLUMNS);
static COLD_TILES: [Worklist; 2] = Worklist::pair_of(PAIRS);
static WARM_TILES: [Worklist; 2] = Worklist::pair_of(PAIRS);

kernels! {
    PLAN_EXCHANGES = Kernel::new("reactions/sinking", "plan_exchanges", Access::Look, PAIRS)
        .switched(&[("SHIFTS_DIAGONALLY", false)]);
    EXCHANGE = Kernel::new("reactions/exchange", "exchange", Access::Layer, PAIRS.in_rounds(16))
        .switched(&[("SHIFTS_DIAGONALLY", false)]);
    TEST_CONDITIONS =
        Kernel::new("reactions/conditions", "test_conditions", Access::Look, COLUMNS.in_rounds(4));
    REACT = Kernel::new("reactions/reactions", "react", Access::Write, PAIRS)
        .switched(&[("SHIFTS_DIAGONALLY", false), ("HOT", false), ("ASKING", false)]);
    REACT_ON_CONDITIONS = Kernel::new("reactions/reactions", "react", Access::Write, PAIRS)
        .switched(&[("SHIFTS_DIAGONALLY", false), ("HOT", false), ("ASKING", true)]);
    REACT_WITH_HEAT = Kernel::crowded("reactions/reactions", "react", PAIRS)
        .switched(&[("SHIFTS_DIAGONALLY", false), ("HOT", true), ("ASKING", false)]);
    REACT_ON_CONDITIONS_WITH_HEAT = Kernel::crowded("reactions/reactions", "react", PAIRS)
        .switched(&[("SHIFTS_DIAGONALLY", false), ("HOT", true), ("ASKING", true)]);
}

fn track_moved(plan: &mut Plan) {
    plan.reserve(&MOVED, word_count(plan.grid.size) * 4);
}

pub fn exchange(plan: &mut Plan) -> Result<()> {
    plan.label = "exchanges";
    track_moved(plan);
    let unsettled = Wanted::marked(&[&CHANGED, &EXCHANGE_RESTLESS]).within(PATIENCE);
    plan.list_tiles(&SINKING_TILES, unsettled.near(&FLUID))?;
    plan.call(&PLAN_EXCHANGES, &SINKING_TILES, bind![CELLS, ACTIVITY, MOVED, MOVES])?;
    plan.list_tiles(&EXCHANGING_TILES, Wanted::marked(&[&EXCHANGING]))?;
    plan.carry(&EXCHANGE, &EXCHANGING_TILES, bind![ACTIVITY, MOVES])
}

/// With heat, each tile goes to one of two kernels, so that a cold one costs what it does without.
pub fn react(plan: &mut Plan) -> Result<()> {
    plan.label = "reactions";
    let ([cold, hot], unmet): ([&Kernel; 2], &[Binding]) = if has_conditions(&plan.grid.slots) {
        test_conditions(plan)?;
        ([&REACT_ON_CONDITIONS, &REACT_ON_CONDITIONS_WITH_HEAT], bind![UNMET])
    } else {
        ([&REACT, &REACT_WITH_HEAT], &[])
    };
    let has_heat = plan.grid.slots.has_heat;
    let unsettled = Wanted::marked(&[&CHANGED, &REACTION_RESTLESS, &FIELDS_CHANGED]);
    let all = unsettled.within(PATIENCE).near(&REACTS);
    let those = |are_warm| all.sifted(&[&LADEN, &MAY_HEAT], are_warm);
    // The cold tiles come first, or one that the other kernel warms could go to both.
    plan.list_tiles(&COLD_TILES, if has_heat { those(false) } else { all })?;
    plan.call(cold, &COLD_TILES, &[bind![CELLS, ACTIVITY], unmet].concat())?;
    if has_heat {
        let bindings = [bind![CELLS, TEMPERATURE], unmet].concat();
        plan.call_crowded(hot, (&WARM_TILES, those(true)), &REACTION_RESTLESS, &bindings)?;
    }
    plan.clear_emptied(&[&TEMPERATURE])
}

fn test_conditions(plan: &mut Plan) -> Result<()> {
    track_moved(plan);
    let changed = Wanted::marked(&[&CHANGED, &REVISIT]).within(1);
    plan.list_tiles(&CONDITIONAL_TILES, changed.near(&CONDITIONAL))?;
    plan.call(&TEST_CONDITIONS, &CONDITIONAL_TILES, bind![CELLS, ACTIVITY, MOVED, UNMET])
}
