//! The same world at another size, turned, or under another table of materials.

use super::{Ball, Field, Placement, Point, Size, Sky, World, flight};
use crate::materials::{EMPTY, Materials};
use crate::{Error, Result};

impl World {
    /// A world of `size` with this one's cells and fields, each from the place that `source` gives.
    pub(crate) fn rearranged(&self, size: Size, source: impl Fn(Point) -> Point) -> Result<Self> {
        let mut world = Self::empty(size, &self.materials)?;
        for (cell, at) in world.cells.iter_mut().zip(size.rect().points()) {
            *cell = self.get(source(at)).unwrap_or_default();
        }
        for field in Field::all().filter(|field| self.has_values(field)) {
            world.fields.allocate(field, size)?;
            for at in field.nodes(size).rect().points() {
                if let Placement::Coarse(nodes) = field.placement {
                    let parts = (nodes.resample)(self, &source, at);
                    world.set_node(field, at, &parts[..nodes.parts]);
                } else if self.get(source(at)).is_some() {
                    world.set_value(field, at, self.value(field, source(at)));
                }
            }
        }
        Ok(world)
    }

    /// The same contents at the bottom centre of a world of another size, cropped if need be.
    pub(crate) fn resized(&self, size: Size) -> Result<Self> {
        let (dx, dy) = self.size.shift_into(size);
        let (&Self { tick, seed, settings, .. }, legend) = (self, self.legend.clone());
        let contents = self.rearranged(size, |(x, y)| (x - dx, y - dy))?;
        let instruments = self.instruments.moved((dx, dy), size).into();
        let mut world = Self { tick, seed, settings, legend, instruments, ..contents };
        let shift = |[x, y]: [i64; 2]| [x + flight::fixed(dx.into()), y + flight::fixed(dy.into())];
        let balls = self.balls.iter().map(|&ball| Ball { position: shift(ball.position), ..ball });
        world.balls = balls.filter(|ball| world.get(ball.point()).is_some()).collect();
        world.adopt_bodies_of(self, (dx, dy));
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
