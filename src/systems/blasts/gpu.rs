//! Each tile's wave is a mask that spreads a column word at a time. Then each tile reads the nine
//! waves around it.

use crate::Result;
use crate::gpu::kit::*;
use crate::materials::{Id, Material, Materials};
use crate::systems::balls::{self, BallBuffers};
use crate::systems::collapse::blast_bodies;
use crate::systems::heat::TEMPERATURE;
use crate::world::BLOCK_WIDTH;

/// What a tile has of `MOVES`, as `waves.wgsl` lays it out.
pub const PLAN_WORDS: u32 = 256;

/// The tile is in reach of an epicentre.
pub static SHAKEN: Mark = Mark::new("SHAKEN");
/// It has cells to throw.
pub static THROWING: Mark = Mark::new("THROWING");

pub static BLASTS: Trait = Trait::new("BLASTS", |it, _| it.blast.is_some());
pub static MAY_BLAST: Trait = Trait::new("MAY_BLAST", may_blast);
pub static THROWABLE: Trait = Trait::new("THROWABLE", |it, _| it.throwable);
pub static SHIELDS: Trait = Trait::new("SHIELDS", |it, _| it.shields());
pub static SCORCHES: Trait = Trait::new("SCORCHES", |it, _| it.scorches);

record! {
    /// As in `Blast`.
    struct BlastRecord as "blast" {
        radius: 8,
        lift: 8,
        range: 16,
        speed: 32,
        chance: 32,
        power: 16,
        /// In steps, or 0.
        temperature: 16,
    }
}

pub const RECORD: Record = Record::of_each_material(&BlastRecord::LAYOUT, pack);

static CHARGED_TILES: Worklist = Worklist::of(COLUMNS);
static EPICENTRE_TILES: Worklist = Worklist::of(SQUARES);
static SHAKEN_TILES: Worklist = Worklist::of(COLUMNS);
static THROWING_TILES: Worklist = Worklist::of(COLUMNS);

kernels! {
    FIND_EPICENTRES = Kernel::new("blasts/spread", "find_epicentres", Access::Look, COLUMNS);
    SPREAD_WAVES = Kernel::new("blasts/spread", "spread_waves", Access::Look, SQUARES.shared_by(4));
    STRIKE = Kernel::new("blasts/strike", "strike", Access::Write, COLUMNS);
    SCORCH = Kernel::new("blasts/strike", "scorch", Access::Write, COLUMNS);
    THROW_DEBRIS = Kernel::new("blasts/debris", "throw_debris", Access::Read, COLUMNS);
    DIG_CRATERS = Kernel::new("blasts/craters", "dig_craters", Access::Layer, COLUMNS);
}

/// Whether it blasts, or has a product that does. That may change its phase in the same tick.
fn may_blast(material: &Material, materials: &Materials) -> bool {
    let with_phases = |id| materials.get(id).thermal.changes().map(|it| it.into).chain([id]);
    let mut products = material.products().flat_map(with_phases);
    material.blast.is_some() || products.any(|id| materials.get(id).blast.is_some())
}

fn pack(_: Id, material: &Material, _: &mut Packer) -> Entry {
    let Some(it) = material.blast else { return Entry::default() };
    let temperature = it.temperature.map_or(0, |it| it.steps() as u32);
    let crate::materials::Blast { radius, lift, range, speed, chance, power, .. } = it;
    BlastRecord { radius, lift, range, speed, chance, power, temperature }.packed()
}

fn ball_buffers<'a>(plan: &Plan<'a>) -> &'a BallBuffers {
    balls::buffers(plan).expect("a world with blasts has room for balls")
}

pub fn strike(plan: &mut Plan) -> Result<()> {
    let (grid, ledger) = (plan.grid, &ball_buffers(plan).ledger);
    let tiles = grid.size.width.div_ceil(BLOCK_WIDTH) * grid.size.bands();
    plan.reserve(&MOVES, u64::from(tiles) * u64::from(PLAN_WORDS) * 4);
    plan.label = "blasts";
    let charged = Wanted::marked(&[&CHANGED, &SHAKEN]).within(1).near(&MAY_BLAST);
    plan.list_tiles(&CHARGED_TILES, charged)?;
    plan.call(&FIND_EPICENTRES, &CHARGED_TILES, bind![CELLS, ACTIVITY, *ledger])?;
    plan.list_tiles(&EPICENTRE_TILES, Wanted::marked(&[&SHAKEN]).near(&MAY_BLAST))?;
    plan.call(&SPREAD_WAVES, &EPICENTRE_TILES, bind![CELLS, MOVES, *ledger])?;
    // The inventory is from before the reactions, which may have made something to throw.
    plan.list_tiles(&SHAKEN_TILES, Wanted::marked(&[&SHAKEN]))?;
    plan.call(&STRIKE, &SHAKEN_TILES, bind![CELLS, ACTIVITY, MOVES, *ledger])?;
    if grid.slots.may_contain(|it| it.blast.is_some_and(|it| it.temperature.is_some())) {
        let temperatures = Binding::AsPlanes(&TEMPERATURE);
        plan.call(&SCORCH, &SHAKEN_TILES, bind![temperatures, ACTIVITY, MOVES, *ledger])?;
    }
    blast_bodies(plan, ledger)?;
    throw(plan)
}

/// Makes balls of the struck cells, once the tally has found places for them.
fn throw(plan: &mut Plan) -> Result<()> {
    let balls = ball_buffers(plan);
    balls.tally(plan, Extent::Always(1))?;
    plan.list_tiles(&THROWING_TILES, Wanted::marked(&[&THROWING]))?;
    plan.call(&THROW_DEBRIS, &THROWING_TILES, bind![CELLS, MOVES, balls.ledger, balls.list])?;
    plan.carry(&DIG_CRATERS, &THROWING_TILES, bind![ACTIVITY, MOVES, balls.ledger, balls.list])
}
