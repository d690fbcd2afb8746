//! One list has the tiles whose air may change, and every kernel runs over that. Cells are read once,
//! into a word of *terrain* for each node. docs/architecture.md says what each call does.

use super::field::AIR;
use crate::Result;
use crate::gpu::kit::*;
use crate::materials::{Id, Material};

/// Its air is not at rest.
pub static GUSTY: Mark = Mark::waking("GUSTY");
/// Its air may change on this tick.
pub static AIRED: Mark = Mark::new("AIRED");
/// Its air has been worked out, and was found to have pressure. In a new world both are equally
/// old, so every tile may have some.
pub static STEPPED: Mark = Mark::new("STEPPED");
pub static PRESSED: Mark = Mark::new("PRESSED");

pub static NEEDS_AIR: Trait = Trait::new("NEEDS_AIR", |it, _| it.aero.needs_air());

record! {
    /// As in `Aero`. A signed number has its size, and a flag for its sign.
    struct AeroRecord as "aero" {
        is_airtight: bool,
        is_fixed: bool,
        chokes: bool,
        is_gas: bool,
        bursts: bool,
        triggers: bool,
        stirs: bool,
        is_blown: bool,
        sinks: bool,
        lift: 9,
        gathering_wind: 11,
        blown_at: 16,
        hovering_wind: 13,
        fan_speed: 15,
        blows_vertically: bool,
        blows_backward: bool,
        draws: bool,
        rate: 14,
        limit: 22,
        is_vapour: bool,
        bracing: 7,
    }
}

record! {
    /// What pressure makes of it. Each slot is 0 if there is no such change.
    struct YieldRecord as "yield" {
        holds: 32,
        /// These two have the bits of an `i32`.
        above: 32,
        below: 32,
        /// Its debris, if it is airtight.
        above_into: 16,
        below_into: 16,
    }
}

pub const RECORDS: &[Record] = &[
    Record::of_each_material(&AeroRecord::LAYOUT, pack_aero),
    Record::of_each_material(&YieldRecord::LAYOUT, pack_yield),
];

fn yields(material: &Material) -> bool {
    material.pressure_products().next().is_some()
}

fn pack_aero(id: Id, material: &Material, _: &mut Packer) -> Entry {
    let aero = &material.aero;
    let (rate, limit) = aero.source.map_or((0, 0), |it| (it.rate, it.limit));
    let record = AeroRecord {
        is_airtight: aero.is_airtight,
        is_fixed: id != crate::materials::EMPTY && !material.is_loose(),
        chokes: material.chokes(),
        gathering_wind: material.gathering_wind().unsigned_abs(),
        is_gas: material.is_gas(),
        bursts: material.bursting().is_some(),
        triggers: aero.above.or(aero.below).is_some(),
        stirs: aero.stirs(),
        is_blown: aero.blown_at.is_some(),
        sinks: aero.lift < 0,
        lift: aero.lift.unsigned_abs(),
        blown_at: aero.blown_at.unwrap_or(0) as u32,
        hovering_wind: material.hovering_wind() as u32,
        fan_speed: aero.blows.element_sum().unsigned_abs(),
        blows_vertically: aero.blows.y != 0,
        blows_backward: aero.blows.element_sum() < 0,
        draws: rate < 0,
        rate: rate.unsigned_abs(),
        limit: limit.unsigned_abs(),
        is_vapour: aero.source.is_some_and(|it| it.is_vapour),
        bracing: material.bracing(),
    };
    record.packed()
}

fn pack_yield(_: Id, material: &Material, packer: &mut Packer) -> Entry {
    let slot = |id| packer.slots.find(id).unwrap_or(0);
    let [(above, above_into), (below, below_into)] = [material.aero.above, material.aero.below]
        .map(|trigger| trigger.map_or((0, 0), |it| (it.pressure as u32, slot(it.into))));
    let (above_into, holds) =
        material.bursting().map_or((above_into, 0), |(debris, holds)| (slot(debris), holds));
    YieldRecord { holds, above, below, above_into, below_into }.packed()
}

/// The shaders of the same names describe these.
static TERRAIN: Scratch = Scratch::buffer(&["terrain"], |grid| stacks(grid) * 16);
static LINKS: Scratch = Scratch::buffer(&["links"], |grid| stacks(grid) * 4);

fn stacks(grid: &Grid) -> u64 {
    u64::from(AIR.nodes(grid.size).width * 2 * grid.size.bands())
}

/// An invocation for each *stack* of four nodes in a tile.
const STACKS: Items = COLUMNS.shared_by(32);
const BLOCKS: Items = Items::BLOCKS.tested_by(MARKED).in_rounds(8);
pub static AIRED_TILES: Worklist = Worklist::of(COLUMNS);

arguments! {
    struct Hopping {
        /// That of the bands that it takes.
        parity: u32,
    }
}

kernels! {
    WAKE_AIR = Kernel::new("air/wake", "wake_air", Access::Look, EACH);
    SURVEY_AIR = Kernel::new("air/survey", "survey_air", Access::Look, STACKS);
    HOP_PARTICLES(Hopping) = Kernel::new("air/hop", "hop", Access::Layer, BLOCKS);
    JOIN_NODES = Kernel::new("air/join", "join_nodes", Access::Look, STACKS);
    FIRST_STEP = Kernel::new("air/step", "step_air", Access::Look, STACKS)
        .switched(&[("IS_LAST", false)]);
    LAST_STEP = Kernel::new("air/step", "step_air", Access::Look, STACKS)
        .switched(&[("IS_LAST", true)]);
    BURST_WALLS = Kernel::new("air/burst", "burst", Access::Write, STACKS.shared_by(16).in_rounds(8));
}

pub fn blow(plan: &mut Plan) -> Result<()> {
    let slots = &plan.grid.slots;
    plan.label = "stirring";
    plan.call(&WAKE_AIR, plan.every_tile(), bind![ACTIVITY])?;
    plan.list_tiles(&AIRED_TILES, Wanted::marked(&[&AIRED]))?;
    plan.call(&SURVEY_AIR, &AIRED_TILES, bind![CELLS, AIR, TERRAIN, MOVES])?;
    if slots.may_contain(|it| it.aero.blown_at.is_some()) {
        plan.label = "blowing";
        for parity in 0..2 {
            plan.carry(
                HOP_PARTICLES.with(Hopping { parity }),
                &AIRED_TILES,
                bind![ACTIVITY, MOVES],
            )?;
        }
    }
    plan.label = "air";
    plan.call(&JOIN_NODES, &AIRED_TILES, bind![AIR, TERRAIN, LINKS])?;
    plan.call(&FIRST_STEP, &AIRED_TILES, bind![AIR, LINKS, MOVES])?;
    plan.call(&LAST_STEP, &AIRED_TILES, bind![AIR, LINKS, MOVES, ACTIVITY])?;
    if slots.may_contain(yields) {
        plan.label = "bursting";
        plan.call(&BURST_WALLS, &AIRED_TILES, bind![CELLS, ACTIVITY, AIR, TERRAIN])?;
    }
    Ok(())
}
