//! Clicking switches and holding buttons.

use super::Editor;
use crate::Result;
use crate::cpu::components::components;
use crate::materials::Id;
use crate::world::{Edit, Mask, Over, Point, Rect, shapes};

/// However brief a click, a button stays down for so many ticks, which is enough for a latch.
const SHORTEST_PRESS: u64 = 8;

#[derive(Default)]
pub struct Controls {
    /// The pointer went down on one, so that it paints nothing until it goes up.
    pub is_pressing: bool,
    /// What lets each button up again, and the tick from which it may.
    releases: Vec<(Mask, [String; 2], u64)>,
}

impl Controls {
    pub fn waits_for_ticks(&self) -> bool {
        !self.is_pressing && !self.releases.is_empty()
    }
}

impl Editor {
    /// The cells of `id` that are joined to `at`. It reads more of the world only if they go on.
    async fn patch(&self, at: Point, id: Id) -> Result<Mask> {
        let mut reach = 32;
        loop {
            let region = self.read_rect(Rect::spanning(at, at).grown(reach)).await?;
            let (area, mut mask) = (region.area, Mask::new(region.area, self.size()));
            let is_alike: Vec<_> = region.cells.iter().map(|cell| cell.id() == id).collect();
            let start = (at.0 - area.left, at.1 - area.top);
            let body = components(area.size(), &is_alike).into_iter().find(|it| it.contains(&start));
            let body = body.unwrap_or_default();
            if body.iter().all(|&(x, y)| (x - start.0).abs().max((y - start.1).abs()) < reach) {
                body.into_iter().for_each(|(x, y)| mask.insert((x + area.left, y + area.top)));
                return Ok(mask);
            }
            reach *= 4;
        }
    }

    /// Works the switch or the button at `at`, if there is one.
    pub async fn press(&mut self, at: Point) -> Result<bool> {
        let (view, materials) = (self.engine.world.view(), self.materials());
        if !view.grid.slots.may_contain(|it| it.electric.is_control()) {
            return Ok(false);
        }
        let cell = self.read_rect(Rect::spanning(at, at)).await?.get(at);
        let is_control = |&id: &Id| materials.get(id).electric.is_control();
        let Some(id) = cell.map(|cell| cell.id()).filter(is_control) else { return Ok(false) };
        let (mask, down) =
            (self.patch(at, id).await?, materials.get(id).electric.pressed.unwrap_or(id));
        self.checkpoint().await?;
        self.edit(Edit::Paint { mask: mask.clone(), material: down, over: Over::Only(id) })?;
        self.controls.is_pressing = true;
        // A button that is falling stays in its columns.
        let columns = Rect { top: 0, bottom: self.size().rect().bottom, ..mask.bounds() };
        let falls = view.grid.slots.has_falls;
        self.release_later(
            down,
            if falls { shapes::rectangle(columns, self.size()) } else { mask },
        );
        Ok(true)
    }

    fn release_later(&mut self, down: Id, mask: Mask) {
        let (materials, tick) = (self.materials(), self.engine.world.view().tick());
        if let Some(up) = materials.get(down).electric.released {
            // By name, since the table may be reloaded meanwhile.
            let names = [down, up].map(|id| materials.get(id).name.clone());
            self.controls.releases.push((mask, names, tick + SHORTEST_PRESS));
        }
    }

    /// For a world that may have been kept while a button was down.
    pub(super) async fn release_stuck_buttons(&mut self) -> Result<()> {
        let (view, materials, size) = (self.engine.world.view(), self.materials(), self.size());
        if view.grid.slots.may_contain(|it| it.electric.released.is_some()) {
            let counts = self.gpu.ask(|encoder| self.engine.world.counts(encoder)).await?;
            let present = counts.keys().filter_map(|name| materials.find(name, ""));
            for down in present.filter(|&id| materials.get(id).electric.released.is_some()) {
                self.release_later(down, shapes::rectangle(size.rect(), size));
            }
        }
        Ok(())
    }

    /// The pointer has gone up.
    pub fn let_go(&mut self) -> Result<()> {
        (self.held, self.controls.is_pressing) = (None, false);
        self.release_buttons()
    }

    pub(super) fn release_buttons(&mut self) -> Result<()> {
        let (tick, materials) = (self.engine.world.view().tick(), self.materials());
        let is_due = |it: &mut (_, _, u64)| it.2 <= tick && !self.controls.is_pressing;
        let due: Vec<_> = self.controls.releases.extract_if(.., is_due).collect();
        due.into_iter().try_for_each(|(mask, [down, up], _)| {
            let (over, material) = (Over::Only(materials.id(&down)?), materials.id(&up)?);
            self.edit(Edit::Paint { mask, material, over })
        })
    }
}
