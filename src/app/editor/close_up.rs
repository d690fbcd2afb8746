//! The symbols of the cells in sight, for a view in which cells are large.

use super::live_world::{LiveWorld, ask_for_rect};
use crate::gpu::Readback;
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
    /// `area` lies in the world.
    pub(super) fn ask(live: &LiveWorld, area: Rect) -> Result<Readback<Self>> {
        let (legend, subject) = (live.view().parameters.legend, (live.revision, area));
        let region = live.ask(|world, encoder| ask_for_rect(world, encoder, area))?;
        Ok(region.map(move |region| Self::of(&World { legend, ..region.into_cells() }, subject)))
    }

    fn of(world: &World, subject @ (_, area): (u64, Rect)) -> Self {
        let symbols = files::Symbols::of(world);
        let filled =
            area.points().zip(world.size.rect().points()).filter(|it| !world.cell(it.1).is_empty());
        let cells =
            filled.map(|(at, own)| (at, world.cell(own).id(), symbols.nearest(world, own).0));
        Self { cells: cells.collect(), materials: world.materials.clone(), subject }
    }
}
