//! The symbols of the cells in sight, for a view in which cells are large.

use super::live_world::LiveWorld;
use crate::materials::Id;
use crate::world::{Point, Rect};
use crate::{Materials, Result, World, files};

pub struct CloseUp {
    /// The cells that are not empty, each with the symbol that the world's text would give it.
    pub cells: Vec<(Point, Id, char)>,
    pub materials: Materials,
    /// The revision and the area that it was read from.
    pub(super) subject: (u64, Rect),
}

impl CloseUp {
    pub(super) async fn read(live: &LiveWorld, area: Rect) -> Result<Self> {
        let world = World { legend: live.view().parameters.legend, ..live.excerpt(area).await? };
        let symbols = files::Symbols::of(&world);
        let filled =
            area.points().zip(world.size.rect().points()).filter(|it| !world.cell(it.1).is_empty());
        let cells =
            filled.map(|(at, own)| (at, world.cell(own).id(), symbols.nearest(&world, own).0));
        let materials = world.materials.clone();
        Ok(Self { cells: cells.collect(), materials, subject: (live.revision, area) })
    }
}
