//! Holding a body with the pointer.

use super::work::Work;
use crate::Result;
use crate::systems::collapse::Handling;
use crate::world::{Edit, Point};

/// Takes hold of the body at a cell, or says why there is none.
pub async fn grab(work: &mut Work, at: Point) -> Result<()> {
    let world = &work.world;
    if world.gpu().ask(|encoder| world.engine.world.body_at(encoder, at)).await?.is_none() {
        work.notices.say(match world.view().parameters.settings.collapse {
            true => "Only a solid that has come loose can be grabbed",
            false => "Turn on Collapse to grab things",
        });
        return Ok(());
    }
    work.checkpoint().await?;
    work.world.is_gripping = true;
    work.edit(Edit::Handle(Handling::Grab(at)))
}

pub fn drag(work: &mut Work, to: Point) -> Result<()> {
    if work.world.is_gripping { work.edit(Edit::Handle(Handling::Drag(to))) } else { Ok(()) }
}

/// The body keeps its speed.
pub(super) fn release(work: &mut Work) -> Result<()> {
    let was_gripping = std::mem::take(&mut work.world.is_gripping);
    if was_gripping { work.edit(Edit::Handle(Handling::Release)) } else { Ok(()) }
}
