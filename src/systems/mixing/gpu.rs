//! An invocation takes a line. It plans its trade, and a mover then makes it.

use crate::Result;
use crate::gpu::kit::*;
use crate::materials::{Id, Material};

/// A line of the tile has a trade to make, on this tick or another.
pub static UNMIXED: Mark = Mark::waking("UNMIXED");
/// Every trade has such a material in it. So plain water costs nothing.
pub static STIRS_IN: Trait = Trait::new("STIRS_IN", |it, _| it.is_solute || it.makes_rafts());

record! {
    struct MixingRecord as "mixing" {
        density: 32,
        /// These two are ids of the table, since only their order matters. 0 is no solvent.
        id: 16,
        solvent: 16,
        settling_density: 32,
        has_weight: bool,
        is_powder: bool,
        makes_rafts: bool,
    }
}

pub const RECORD: Record = Record::of_each_material(&MixingRecord::LAYOUT, pack);

fn pack(id: Id, material: &Material, _: &mut Packer) -> Entry {
    let record = MixingRecord {
        density: material.density,
        id: id.into(),
        solvent: material.solvent.unwrap_or(0).into(),
        settling_density: material.settling_density,
        has_weight: material.pressure.is_some(),
        is_powder: material.is_powder(),
        makes_rafts: material.makes_rafts(),
    };
    record.packed()
}

static MIXED_TILES: Worklist = Worklist::of(COLUMNS);

kernels! {
    PLAN_TRADES = Kernel::new("mixing/plan", "plan_trades", Access::Look, COLUMNS);
    MAKE_TRADES = Kernel::new("mixing/carry", "make_trades", Access::Layer, COLUMNS);
}

pub fn mix(plan: &mut Plan) -> Result<()> {
    plan.label = "mixing";
    // A line reaches into the next tile, so the kernels look at the marks themselves.
    let all = Wanted::marked(&[&CHANGED]).within(u32::MAX);
    plan.list_tiles(&MIXED_TILES, all.near(&STIRS_IN))?;
    plan.call(&PLAN_TRADES, &MIXED_TILES, bind![CELLS, ACTIVITY, MOVES])?;
    plan.carry(&MAKE_TRADES, &MIXED_TILES, bind![ACTIVITY, MOVES])
}
