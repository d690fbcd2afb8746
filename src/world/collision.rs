//! What a ray meets, and what is solid near a point.

use super::geometry::{check_point, check_radius};
use super::{Cell, Point, Rect, Region, Size, shapes};
use crate::Result;
use crate::materials::{MaterialHandle, Materials};

const MAX_VICINITY: u32 = 256;

/// A cell that a question found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Its column and row.
    pub at: (i32, i32),
    /// What it holds.
    pub material: MaterialHandle,
    /// From the cell that the question started at, in cells.
    pub distance: f64,
}

impl Hit {
    fn new(start: Point, at: Point, material: MaterialHandle) -> Self {
        let [across, down] = [at.0 - start.0, at.1 - start.1].map(f64::from);
        Self { at, material, distance: (across * across + down * down).sqrt() }
    }
}

/// What stops a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacles {
    /// What [`Region::is_solid`] counts.
    Solids,
    /// Every cell that is not empty.
    Everything,
}

#[derive(Clone, Copy)]
pub struct Ray {
    from: Point,
    to: Point,
    obstacles: Obstacles,
}

impl Ray {
    pub fn new(from: Point, to: Point, obstacles: Obstacles) -> Result<Self> {
        Ok(Self { from: check_point(from)?, to: check_point(to)?, obstacles })
    }

    /// Its cells inside the world, in order.
    pub fn points(self, world: Size) -> impl Iterator<Item = Point> {
        let all = std::iter::once(self.from).chain(shapes::path(self.from, self.to));
        all.filter(move |&(x, y)| world.index(x, y).is_some())
    }

    pub fn first_hit(
        self,
        world: Size,
        materials: &Materials,
        cell_at: impl Fn(Point) -> Cell,
    ) -> Option<Hit> {
        let stops = |cell: Cell| {
            !cell.is_empty()
                && (self.obstacles == Obstacles::Everything || materials.get(cell.id()).is_solid())
        };
        let at = self.points(world).find(|&at| stops(cell_at(at)))?;
        Some(Hit::new(self.from, at, materials.handle_of(cell_at(at).id())))
    }
}

/// The cells within some distance of one.
#[derive(Clone, Copy)]
pub struct Vicinity {
    centre: Point,
    radius: i32,
}

impl Vicinity {
    pub fn new(centre: Point, radius: u32) -> Result<Self> {
        Ok(Self { centre: check_point(centre)?, radius: check_radius(radius, MAX_VICINITY)? })
    }

    pub fn area(self) -> Rect {
        Rect::spanning(self.centre, self.centre).grown(self.radius)
    }

    /// Nearest first, and else in row order.
    pub fn solids_in(self, region: &Region) -> Vec<Hit> {
        let points = region.rows().flat_map(|y| region.columns().map(move |x| (x, y)));
        let mut hits: Vec<Hit> = points
            .filter(|&at| region.is_solid(at))
            .filter_map(|at| Some(Hit::new(self.centre, at, region.material_at(at)?)))
            .filter(|hit| hit.distance <= self.radius.into())
            .collect();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits
    }
}
