//! A copy of part of a world.

use super::{Cell, Point, Rect, World};
use crate::materials::{Material, MaterialHandle, Materials};
use crate::{Result, memory};

/// The cells of a rectangle, as they were when it was read. Coordinates are the world's.
#[derive(Clone)]
pub struct Region {
    pub(crate) area: Rect,
    /// In row order.
    pub(crate) cells: Vec<Cell>,
    pub(crate) materials: Materials,
}

impl Region {
    pub(crate) fn new(area: Rect, cells: Vec<Cell>, materials: &Materials) -> Self {
        Self { area, cells, materials: materials.clone() }
    }

    /// The columns that were read. Those outside the world were not.
    pub fn columns(&self) -> std::ops::Range<i32> {
        self.area.columns()
    }

    /// The rows that were read.
    pub fn rows(&self) -> std::ops::Range<i32> {
        self.area.rows()
    }

    pub(crate) fn get(&self, (x, y): Point) -> Option<Cell> {
        let (x, y) = (x.checked_sub(self.area.left)?, y.checked_sub(self.area.top)?);
        self.area.size().index(x, y).map(|index| self.cells[index])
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
        let (area, mut cells) = (area.clipped(self.size), Vec::new());
        memory::reserve(&mut cells, area.size().cells())?;
        for row in self.rows().skip(area.top as usize).take(area.rows().len()) {
            cells.extend(&row[area.left as usize..area.right as usize]);
        }
        Ok(Region::new(area, cells, &self.materials))
    }
}
