//! The calls for pivots, pistons and rope.

use super::{SORTED, SURVEYED, SURVEYED_TILES, buffers, kernel};
use crate::Result;
use crate::gpu::kit::*;
use crate::systems::collapse::HOLDS;
use crate::systems::collapse::buffers::BodyBuffers;
use crate::systems::collapse::numbers::MOST_JOINTS;
use crate::systems::electricity::gpu::{LABELS, PARTS};

/// An invocation for each joint. Those of a workgroup look for power together.
const JOINTS: Items = Items::all(1, WORKGROUP);

kernels! {
    FIT_JOINTS = kernel("collapse/fitting", "fit_joints", COLUMNS.in_rounds(2));
    HOLD_JOINTS = kernel("collapse/joints", "hold_joints", JOINTS).switched(&[("HAS_NETS", false)]);
    POWER_JOINTS = kernel("collapse/joints", "hold_joints", JOINTS).switched(&[("HAS_NETS", true)]);
}

pub fn has_joints(plan: &Plan) -> bool {
    plan.grid.slots.may_contain(|it| it.solidity.part.makes_joints())
}

pub fn hold_joints(plan: &mut Plan) -> Result<()> {
    if !has_joints(plan) {
        return Ok(());
    }
    let BodyBuffers { bodies, shapes } = buffers(plan);
    plan.label = "joints";
    plan.call(&FIT_JOINTS, &SURVEYED_TILES, bind![SORTED, SURVEYED, HOLDS, *bodies, *shapes])?;
    let all = Extent::WhileAwake(MOST_JOINTS / WORKGROUP);
    let bindings = bind![ACTIVITY, SORTED, SURVEYED, MOVES, *bodies, *shapes];
    match plan.grid.slots.has_nets {
        true => plan.call(&POWER_JOINTS, all, &[bindings, &bind![LABELS, PARTS][..]].concat()),
        false => plan.call(&HOLD_JOINTS, all, bindings),
    }
}
