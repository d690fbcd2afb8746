//! The symbols of the cells in sight, for a view in which cells are large.

use std::sync::Arc;

use super::Editor;
use crate::materials::Id;
use crate::world::{Point, Rect};
use crate::{Materials, Result, World, files};

pub struct CloseUp {
    /// The cells that are not empty, each with the symbol that the world's text would give it.
    pub cells: Vec<(Point, Id, char)>,
    pub materials: Materials,
    /// The revision and the area that it was read from.
    subject: (u64, Rect),
}

impl Editor {
    /// Unlike the readout it is never put off, since stale symbols would stand on the wrong cells.
    pub(super) async fn update_close_up(&mut self) -> Result<()> {
        let area = self.probe.close_up.map(|area| area.clipped(self.size()));
        let subject = area.filter(|it| it.size().cells() > 0).map(|it| (self.revision, it));
        self.close_up.take_if(|old| Some(old.subject) != subject);
        let (Some(subject @ (_, area)), None) = (subject, &self.close_up) else { return Ok(()) };
        let legend = self.engine.world.view().parameters.legend;
        let world = World { legend, ..self.excerpt(area).await? };
        let symbols = files::Symbols::of(&world);
        let filled =
            area.points().zip(world.size.rect().points()).filter(|it| !world.cell(it.1).is_empty());
        let cells =
            filled.map(|(at, own)| (at, world.cell(own).id(), symbols.nearest(&world, own).0));
        let materials = world.materials.clone();
        self.close_up = Some(Arc::new(CloseUp { cells: cells.collect(), materials, subject }));
        Ok(())
    }
}
