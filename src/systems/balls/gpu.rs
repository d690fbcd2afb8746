//! A ball that has stopped files a claim on a free cell, and the oldest claim wins. Prefix sums
//! keep the list in order of age.

use super::BallBuffers;
use super::list::Balls;
use crate::Result;
use crate::gpu::kit::*;

pub static GLANCES: Trait = Trait::new("GLANCES", |it, _| it.glances);
pub static FLEETING: Trait = Trait::new("FLEETING", |it, _| it.is_fleeting());

kernels! {
    FLY = Kernel::new("balls/flight", "fly", Access::Look);
    SEEK = Kernel::new("balls/seek", "seek", Access::Look);
    LAND = Kernel::new("balls/land", "land", Access::Layer).carrying_fields(Access::Layer);
    TALLY = Kernel::new("balls/tally", "tally", Access::Look);
    COMPACT = Kernel::new("balls/land", "compact", Access::Layer);
}

/// A world has them once it may have balls.
pub fn buffers<'a>(plan: &Plan<'a>) -> Option<&'a BallBuffers> {
    plan.objects::<Balls>().buffers.as_deref()
}

impl BallBuffers {
    /// Gives the cells that each tile is about to throw their places in the list. `extent` is one
    /// workgroup.
    pub fn number_newcomers(&self, plan: &mut Plan, extent: Extent) -> Result<()> {
        plan.call(&TALLY, extent, bind![self.ledger, self.calls, self.landing])
    }
}

pub fn fly_and_land(plan: &mut Plan) -> Result<()> {
    let Some(balls) = buffers(plan) else { return Ok(()) };
    let BallBuffers { list, ledger, claims, landing, sky, .. } = balls;
    let each_stopped_ball = Extent::ForObjects(balls.each_stopped_ball());
    plan.label = "balls";
    let for_flight = bind![CELLS, ACTIVITY, *list, *ledger, *landing, *sky];
    plan.call(&FLY, Extent::ForObjects(balls.each_ball()), for_flight)?;
    plan.call(&SEEK, each_stopped_ball.clone(), bind![CELLS, *list, *ledger, *claims, *landing])?;
    plan.carry(&LAND, each_stopped_ball, bind![ACTIVITY, *list, *ledger, *claims, *landing])?;
    plan.may_have_woken = true;
    Ok(())
}

pub fn tally(plan: &mut Plan) -> Result<()> {
    let Some(balls) = buffers(plan) else { return Ok(()) };
    plan.label = "balls";
    balls.number_newcomers(plan, Extent::ForObjects(Groups::Fixed(1, 1)))?;
    let each_old_ball = Extent::ForObjects(balls.each_old_ball());
    plan.call(&COMPACT, each_old_ball, bind![balls.list, balls.ledger, balls.claims])
}
