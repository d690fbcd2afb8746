//! The phase that notes what each changed tile contains. The phases before it may move a cell any
//! distance. Those after it can skip the tiles that have nothing for them.

use super::binding::{ACTIVITY, Binding, CELLS, bind};
use super::items::{Items, SQUARES, WORKGROUP};
use super::kernel::{Access, Kernel, arguments, kernels};
use super::marks::{CHANGED, FIELDS_CHANGED, Mark, REVISIT};
use super::plan::Plan;
use super::scratch::Scratch;
use super::wanted::{MARKED, Wanted};
use super::worklists::Worklist;
use crate::Result;
use crate::systems::Phase;

pub static TAKE: Phase = Phase { gpu: take, suits_classic: |_| true, ..Phase::IDLE };

/// The tiles that have changed since the last inventory.
pub static CHANGED_TILES: Worklist = Worklist::of(SQUARES);
const WHOLE_TILES: Items = Items::passing(MARKED, WORKGROUP, 1);
static MAYBE_LADEN: Worklist = Worklist::of(WHOLE_TILES);
/// The tile has changed, and it or one next to it was laden.
pub static FIELDS_MOVED: Mark = Mark::new("FIELDS_MOVED");

/// A bit for each particle that has had this tick's move. It is a stub unless a phase that reads it
/// reserves four bytes for each word of the grid.
pub static MOVED: Scratch = Scratch::buffer(&["moved"], |_| 0);

arguments! {
    struct FieldOrder {
        is_first_field: bool,
    }
}

kernels! {
    TAKE_INVENTORY =
        Kernel::new("gpu/inventory", "take_inventory", Access::Look, SQUARES.shared_by(8));
    FIND_LADEN(FieldOrder) = Kernel::new("gpu/laden", "find_laden", Access::Read, WHOLE_TILES);
}

fn take(plan: &mut Plan) -> Result<()> {
    let grid = plan.grid;
    if grid.is_classic {
        return Ok(());
    }
    plan.label = "inventory";
    plan.list_tiles(&CHANGED_TILES, Wanted::marked(&[&CHANGED, &REVISIT]).within(1))?;
    plan.call(&TAKE_INVENTORY, &CHANGED_TILES, bind![CELLS, ACTIVITY, MOVED])?;
    for (nth, field) in grid.carried_fields().enumerate() {
        let is_first_field = nth == 0;
        if is_first_field {
            let wanted = Wanted::marked(&[&FIELDS_MOVED, &FIELDS_CHANGED]).within(1);
            plan.list_tiles(&MAYBE_LADEN, wanted)?;
        }
        let find = FIND_LADEN.with(FieldOrder { is_first_field });
        plan.call(find, &MAYBE_LADEN, bind![Binding::AsPlanes(field), ACTIVITY])?;
    }
    Ok(())
}
