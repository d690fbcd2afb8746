//! The same world at another size, or under another table of materials.

use super::{Ball, Rect, Size, Sky, World, flight};
use crate::materials::{EMPTY, Materials};
use crate::{Error, Result};

impl World {
    /// The same contents at the bottom centre of a world of another size, cropped if need be.
    pub(crate) fn resized(&self, size: Size) -> Result<Self> {
        let (&Self { tick, seed, collapse, .. }, legend) = (self, self.legend.clone());
        let mut world =
            Self { tick, seed, collapse, legend, ..Self::empty(size, &self.materials)? };
        let dx = (size.width as i32 - self.size.width as i32) / 2;
        let dy = size.height as i32 - self.size.height as i32;
        let (right, bottom) = (dx + self.size.width as i32, size.height as i32);
        let kept = Rect { left: dx, top: dy, right, bottom }.clipped(size);
        if self.has_heat() {
            world.allocate_temperatures()?;
        }
        kept.points().for_each(|(x, y)| world.set((x, y), self.particle((x - dx, y - dy))));
        if self.has_falls() {
            world.allocate_falls()?;
            kept.points().for_each(|(x, y)| world.set_fall((x, y), self.fall_of((x - dx, y - dy))));
        }
        let shift = |[x, y]: [i64; 2]| [x + flight::fixed(dx.into()), y + flight::fixed(dy.into())];
        let balls = self.balls.iter().map(|&ball| Ball { position: shift(ball.position), ..ball });
        world.balls = balls.filter(|ball| world.get(ball.point()).is_some()).collect();
        if self.sky != Sky::for_size(self.size) {
            world.sky = self.sky.clone();
        }
        for star in &mut world.sky.stars {
            star.position = shift(star.position);
        }
        Ok(world)
    }

    /// Puts the world under another table. If that lacks a material in use, nothing changes.
    pub(crate) fn remap(&mut self, materials: &Materials) -> Result<()> {
        let mut new_ids = vec![EMPTY; self.materials.all().len()];
        for id in self.present() {
            let name = &self.materials.get(id).name;
            let gone =
                || Error::Invalid(format!("`{name}` is in use, but not in the new materials"));
            new_ids[usize::from(id)] =
                materials.counterpart(&self.materials, id).ok_or_else(gone)?;
        }
        for cell in self.cells.iter_mut().chain(self.balls.iter_mut().map(|ball| &mut ball.cell)) {
            *cell = cell.renumbered(&new_ids);
        }
        self.materials = materials.clone();
        Ok(())
    }
}
