//! No kernel has bindings for cells, temperatures and marks together. So one notes what the cells of
//! changed tiles are to a ray, and another follows the rays through those notes.

use super::{stops_rays, yields_to_rays};
use crate::Result;
use crate::gpu::kit::*;
use crate::materials::{Id, Material};
use crate::systems::heat::TEMPERATURE;
use crate::world::BLOCK_WIDTH;

pub static RADIATES: Trait = Trait::new("RADIATES", |it, _| it.radiates);
/// The tile has a hot surface, which has yet to try every direction since anything in reach changed.
pub static RADIATING: Mark = Mark::waking("RADIATING");

record! {
    struct OpticsRecord as "optics" {
        stops: bool,
        yields: bool,
        radiates: bool,
    }
}

pub const RECORD: Record = Record::of_each_material(&OpticsRecord::LAYOUT, pack);

/// For each word of the grid, the `Optics` of `optics.wgsl`.
static OPTICS: Scratch =
    Scratch::buffer(&["optics"], |grid| word_count(grid.size) * 12).following_table();

/// Two invocations share a column, since every cell of an upright surface has a ray to follow.
const HALF_COLUMNS: Items = COLUMNS.shared_by(2 * BLOCK_WIDTH).in_rounds(4);

static UNNOTED_TILES: Worklist = Worklist::of(COLUMNS);
static RADIANT_TILES: Worklist = Worklist::of(HALF_COLUMNS);

kernels! {
    NOTE_OPTICS = Kernel::new("radiation/notes", "note_optics", Access::Look, COLUMNS);
    RADIATE = Kernel::new("radiation/radiate", "radiate", Access::Write, HALF_COLUMNS);
}

fn pack(id: Id, material: &Material, _: &mut Packer) -> Entry {
    let (stops, yields) = (stops_rays(id, material), yields_to_rays(material));
    OpticsRecord { stops, yields, radiates: material.radiates }.packed()
}

pub fn radiate(plan: &mut Plan) -> Result<()> {
    plan.label = "radiation";
    plan.list_tiles(&UNNOTED_TILES, Wanted::marked(&[&CHANGED, &REVISIT]).within(1))?;
    plan.call(&NOTE_OPTICS, &UNNOTED_TILES, bind![CELLS, OPTICS])?;
    // A change two tiles away can open a ray's path, so these are taken whatever their marks.
    let all = Wanted::marked(&[&CHANGED]).within(u32::MAX);
    plan.list_tiles(&RADIANT_TILES, all.near(&RADIATES).sifted(&[&LADEN], true))?;
    plan.call(&RADIATE, &RADIANT_TILES, bind![TEMPERATURE, ACTIVITY, OPTICS])
}
