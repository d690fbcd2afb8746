//! A copy of part of a world.

use super::{Cell, Field, Fields, Point, Rect, Size, World};
use crate::materials::{Material, MaterialHandle, Materials};
use crate::{Result, memory};

/// The cells of a rectangle, as they were when it was read. Coordinates are the world's.
#[derive(Clone)]
pub struct Region {
    pub(crate) area: Rect,
    /// In row order.
    pub(crate) cells: Vec<Cell>,
    /// As in a [`World`] of the area's size.
    pub(crate) fields: Fields,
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

    /// The value of a field that is not coarse. It is blank outside the area.
    pub(crate) fn value(&self, field: &Field, at: Point) -> u16 {
        self.index_of(at).map_or(field.blank, |index| self.fields.value(field, index))
    }

    fn has(&self, at: Point, test: fn(&Material) -> bool) -> bool {
        self.get(at).is_some_and(|cell| !cell.is_empty() && test(self.materials.get(cell.id())))
    }

    /// What is in a cell, or `None` if it is empty or was not read.
    pub fn material_at(&self, at: (i32, i32)) -> Option<MaterialHandle> {
        self.get(at).filter(|cell| !cell.is_empty()).map(|it| self.materials.handle_of(it.id()))
    }

    /// Whether a cell is something to stand on: a fixed material, or a powder that does not rise.
    pub fn is_solid(&self, at: (i32, i32)) -> bool {
        self.has(at, Material::is_solid)
    }

    /// Whether a cell is something to swim in.
    pub fn is_liquid(&self, at: (i32, i32)) -> bool {
        self.has(at, Material::is_liquid)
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
        let cut_field = |(field, stored): &(&'static Field, Vec<u16>)| {
            cut(stored, field.nodes(self.size), field.nodes_of(area)).map(|part| (*field, part))
        };
        let fields = Fields(self.fields.0.iter().map(cut_field).collect::<Result<_>>()?);
        let cells = cut(&self.cells, self.size, area)?;
        Ok(Region { area, cells, fields, materials: self.materials.clone() })
    }
}

fn cut<T: Copy>(all: &[T], size: Size, area: Rect) -> Result<Vec<T>> {
    let mut part = Vec::new();
    memory::reserve(&mut part, area.size().cells())?;
    for row in all.chunks(size.width as usize).skip(area.top as usize).take(area.rows().len()) {
        part.extend(&row[area.left as usize..area.right as usize]);
    }
    Ok(part)
}
