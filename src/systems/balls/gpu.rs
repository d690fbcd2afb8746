//! A ball that has stopped files a claim on a free cell, and the oldest claim wins. Prefix sums
//! keep the list in order of age.

use super::BallBuffers;
use super::buffers::GROUP;
use super::list::Balls;
use crate::Result;
use crate::gpu::kit::*;

pub static GLANCES: Trait = Trait::new("GLANCES", |it, _| it.glances);
pub static FLEETING: Trait = Trait::new("FLEETING", |it, _| it.is_fleeting());

const EACH_BALL: Items = Items::all(GROUP, 1);

kernels! {
    FLY = Kernel::new("balls/flight", "fly", Access::Look, EACH_BALL);
    TALLY = Kernel::new("balls/tally", "tally", Access::Look, Items::all(1, 256));
    LAND = Kernel::new("balls/land", "land", Access::Layer, EACH_BALL);
}

/// A world has them once it may have balls.
pub fn buffers<'a>(plan: &Plan<'a>) -> Option<&'a BallBuffers> {
    plan.objects::<Balls>().buffers.as_deref()
}

impl BallBuffers {
    /// Gives the balls that stay, or the cells that each tile is about to throw, their places in
    /// the list. `extent` is one workgroup.
    pub fn tally(&self, plan: &mut Plan, extent: Extent) -> Result<()> {
        plan.call(&TALLY, extent, bind![self.ledger, self.calls])
    }
}

pub fn fly_and_land(plan: &mut Plan) -> Result<()> {
    let Some(balls) = buffers(plan) else { return Ok(()) };
    let BallBuffers { list, ledger, claims, sky, .. } = balls;
    plan.label = "balls";
    let for_flight = bind![CELLS, ACTIVITY, *list, *ledger, *claims, *sky];
    plan.call(&FLY, Extent::ForObjects(balls.for_flight()), for_flight)?;
    balls.tally(plan, Extent::ForObjects(Groups::Fixed(1, 1)))?;
    let each_old_ball = Extent::ForObjects(balls.each_old_ball());
    plan.carry(&LAND, each_old_ball, bind![ACTIVITY, *list, *ledger, *claims])?;
    plan.may_have_woken = true;
    Ok(())
}
