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
    /// As in a [`World`] of the area's size, but a coarse one has every node that the area touches.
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

    /// The cells and one coarse field round `area`, as a world of whole nodes, and where that starts.
    pub(crate) fn on_nodes_of(&self, field: &'static Field, area: Rect) -> Result<(World, Point)> {
        let (own, nodes) = (field.nodes_of(self.area), field.nodes_of(area));
        let (left, top) = (nodes.left.max(own.left), nodes.top.max(own.top));
        let nodes = Rect {
            left,
            top,
            right: nodes.right.min(own.right),
            bottom: nodes.bottom.min(own.bottom),
        };
        let padded = field.cells_of(nodes);
        let mut world = World::empty(padded.size(), &self.materials)?;
        for (cell, at) in world.cells.iter_mut().zip(padded.points()) {
            *cell = self.get(at).unwrap_or_default();
        }
        let stored = self.fields.stored(field);
        if !stored.is_empty() {
            let part = cut_nodes(field, stored, own.size(), nodes.moved((-own.left, -own.top)))?;
            world.fields.0.push((field, part));
        }
        Ok((world, (padded.left, padded.top)))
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
            cut_nodes(field, stored, field.nodes(self.size), field.nodes_of(area))
                .map(|part| (*field, part))
        };
        let fields = Fields(self.fields.0.iter().map(cut_field).collect::<Result<_>>()?);
        let cells = cut(&self.cells, self.size.width as usize, area)?;
        Ok(Region { area, cells, fields, materials: self.materials.clone() })
    }
}

/// `all` and `area` are in nodes.
fn cut_nodes(field: &Field, stored: &[u16], all: Size, area: Rect) -> Result<Vec<u16>> {
    let parts = field.parts() as i32;
    let values = Rect { left: area.left * parts, right: area.right * parts, ..area };
    cut(stored, all.width as usize * field.parts(), values)
}

fn cut<T: Copy>(all: &[T], width: usize, area: Rect) -> Result<Vec<T>> {
    let mut part = Vec::new();
    memory::reserve(&mut part, area.size().cells())?;
    for row in all.chunks(width).skip(area.top as usize).take(area.rows().len()) {
        part.extend(&row[area.left as usize..area.right as usize]);
    }
    Ok(part)
}
