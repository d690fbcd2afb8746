//! A copy of part of a world.

use super::{Cell, Point, Rect, World};
use crate::materials::{Material, MaterialHandle, Materials};
use crate::temperature::Temperature;
use crate::{Result, memory};

/// The cells of a rectangle, as they were when it was read. Coordinates are the world's.
#[derive(Clone)]
pub struct Region {
    pub(crate) area: Rect,
    /// In row order.
    pub(crate) cells: Vec<Cell>,
    /// As in a [`World`].
    pub(crate) temperatures: Vec<Temperature>,
    pub(crate) materials: Materials,
}

impl Region {
    /// The columns that were read. Those outside the world were not.
    pub fn columns(&self) -> std::ops::Range<i32> {
        self.area.columns()
    }

    /// The rows that were read.
    pub fn rows(&self) -> std::ops::Range<i32> {
        self.area.rows()
    }

    fn index_of(&self, (x, y): Point) -> Option<usize> {
        self.area.size().index(x.checked_sub(self.area.left)?, y.checked_sub(self.area.top)?)
    }

    pub(crate) fn get(&self, at: Point) -> Option<Cell> {
        self.index_of(at).map(|index| self.cells[index])
    }

    pub(crate) fn temperature(&self, at: Point) -> Temperature {
        let found = self.index_of(at).and_then(|index| self.temperatures.get(index));
        found.copied().unwrap_or(Temperature::ROOM)
    }

    /// The temperature of a cell in °C, or `None` if it is empty or was not read.
    pub fn temperature_at(&self, at: (i32, i32)) -> Option<f64> {
        self.material_at(at).map(|_| self.temperature(at).celsius())
    }

    fn holds(&self, at: Point, test: fn(&Material) -> bool) -> bool {
        self.get(at).is_some_and(|cell| !cell.is_empty() && test(self.materials.get(cell.id())))
    }

    /// What is in a cell, or `None` if it is empty or was not read.
    pub fn material_at(&self, at: (i32, i32)) -> Option<MaterialHandle> {
        self.get(at).filter(|cell| !cell.is_empty()).map(|it| self.materials.handle_of(it.id()))
    }

    /// Whether a cell holds something to stand on: a fixed material, or a powder that does not rise.
    pub fn is_solid(&self, at: (i32, i32)) -> bool {
        self.holds(at, Material::is_solid)
    }

    /// Whether a cell holds something to swim in.
    pub fn is_liquid(&self, at: (i32, i32)) -> bool {
        self.holds(at, Material::is_liquid)
    }
}

impl std::fmt::Debug for Region {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Region({:?}, {:?})", self.columns(), self.rows())
    }
}

impl World {
    pub(crate) fn region(&self, area: Rect) -> Result<Region> {
        let area = area.clipped(self.size);
        let (cells, temperatures) =
            (self.cut(&self.cells, area)?, self.cut(&self.temperatures, area)?);
        Ok(Region { area, cells, temperatures, materials: self.materials.clone() })
    }

    fn cut<T: Copy>(&self, all: &[T], area: Rect) -> Result<Vec<T>> {
        let mut part = Vec::new();
        memory::reserve(&mut part, area.size().cells().min(all.len()))?;
        for row in
            all.chunks(self.size.width as usize).skip(area.top as usize).take(area.rows().len())
        {
            part.extend(&row[area.left as usize..area.right as usize]);
        }
        Ok(part)
    }
}
