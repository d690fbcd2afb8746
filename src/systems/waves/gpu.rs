//! An invocation takes a word, which has at most one column in motion. The kernels pass those on in
//! `MOVES`, as `columns.wgsl` describes.

use super::cpu::thickness;
use super::field::WAVES;
use super::numbers::MOST_SPILLED;
use crate::Result;
use crate::gpu::kit::*;
use crate::systems::balls;
use crate::systems::pressure::gpu::{LAKES, LIQUIDS};
use crate::systems::pressure::is_needed;

/// A row of liquid that is not closed has come about in or near it.
pub static LEAKING: Mark = Mark::new("LEAKING");
/// It is near a column in motion.
pub static ROLLING: Mark = Mark::waking("ROLLING");
/// Its columns are in `MOVES`, and some are or have just been in motion.
pub static WAVY: Mark = Mark::new("WAVY");

record! {
    struct ThicknessRecord as "thickness" {
        thickness: 6,
    }
}

pub const RECORD: Record = Record::of_each_material(&ThicknessRecord::LAYOUT, |_, it, _| {
    ThicknessRecord { thickness: thickness(it.flow) as u32 }.packed()
});

const WORDS: Items = COLUMNS.in_rounds(4);
static STIRRED_TILES: Worklist = Worklist::of(WORDS);
static WAVY_TILES: Worklist = Worklist::of(WORDS);

kernels! {
    SURVEY_SURFACES = Kernel::new("waves/survey", "survey_surfaces", Access::Look, WORDS);
    LINK_COLUMNS = Kernel::new("waves/links", "link_columns", Access::Look, WORDS);
    STEP_CURRENTS = Kernel::new("waves/currents", "step_currents", Access::Look, WORDS);
    CARRY_WAVES = Kernel::new("waves/carry", "carry_waves", Access::Layer, WORDS.in_rounds(2));
}

pub fn most_thrown(grid: &Grid) -> usize {
    let most = word_count(grid.size) as usize * 2;
    if is_needed(&grid.slots) { most.saturating_mul(MOST_SPILLED as usize) } else { 0 }
}

pub fn roll(plan: &mut Plan) -> Result<()> {
    let Some(balls) = balls::buffers(plan) else { return Ok(()) };
    plan.label = "surfaces";
    let stirred = Wanted::marked(&[&LEAKING, &ROLLING, &NODES_EDITED]).within(1);
    plan.list_tiles(&STIRRED_TILES, stirred)?;
    plan.call(&SURVEY_SURFACES, &STIRRED_TILES, bind![ACTIVITY, LIQUIDS, LAKES, WAVES, MOVES])?;
    plan.label = "currents";
    plan.list_tiles(&WAVY_TILES, Wanted::marked(&[&WAVY]))?;
    plan.call(&LINK_COLUMNS, &WAVY_TILES, bind![CELLS, ACTIVITY, LIQUIDS, MOVES])?;
    plan.call(&STEP_CURRENTS, &WAVY_TILES, bind![ACTIVITY, WAVES, MOVES, balls.ledger])?;
    plan.label = "waves";
    balls.tally(plan, Extent::WhileAwake(1))?;
    let for_carrying = bind![ACTIVITY, LIQUIDS, WAVES, MOVES, balls.ledger, balls.list];
    plan.carry(&CARRY_WAVES, &WAVY_TILES, for_carrying)
}
