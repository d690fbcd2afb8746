//! Copying, pasting and turning.

use std::sync::Arc;

use super::brush::erase;
use super::clip::{Clip, Turn};
use super::laying::laying;
use super::live_world::LiveWorld;
use super::paint::Reach;
use super::work::Work;
use crate::Result;
use crate::files::picture::Import;
use crate::scenes::stamps::Stamp;
use crate::world::{Point, Rect};

#[derive(Default)]
pub struct Clipboard {
    pub(super) clip: Option<Arc<Clip>>,
}

impl Clipboard {
    pub async fn copy(&mut self, world: &LiveWorld, area: Rect) -> Result<()> {
        self.clip = Some(Clip::new(world.excerpt(area).await?));
        Ok(())
    }

    pub async fn cut(&mut self, work: &mut Work, area: Rect) -> Result<()> {
        self.copy(&work.world, area).await?;
        erase(work, area).await
    }

    pub async fn paste(&self, work: &mut Work, centre: Point, reach: &Reach) -> Result<()> {
        let Some(clip) = &self.clip else { return Ok(()) };
        let edits = laying(&work.world, &clip.world, clip.place(centre), reach).await?;
        work.checkpoint().await?;
        work.edit_all(edits)
    }

    pub fn turn(&mut self, turn: Turn) -> Result<()> {
        let turned = self.clip.as_ref().map(|clip| turn.apply(&clip.world)).transpose()?;
        self.clip = turned.map(Clip::new);
        Ok(())
    }

    pub fn take_built_in_stamp(&mut self, world: &LiveWorld, stamp: &Stamp) -> Result<()> {
        self.clip = None;
        self.clip = Some(Clip::new(stamp.world(&world.materials())?));
        Ok(())
    }

    /// The picture is shrunk to fit the world.
    pub fn take_picture(&mut self, world: &LiveWorld, import: &Import) -> Result<()> {
        self.clip = Some(Clip::new(import.world(world.size())?));
        Ok(())
    }
}

/// Flips part of the world where it is.
pub async fn flip(work: &mut Work, area: Rect, turn: Turn) -> Result<()> {
    let area = area.clipped(work.world.size());
    let flipped = turn.apply(&work.world.excerpt(area).await?)?;
    let edits = laying(&work.world, &flipped, area, &Reach::Anything).await?;
    erase(work, area).await?;
    work.edit_all(edits)
}
