//! Closed walls of random shapes, and filling either side of one.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;

use crate::World;
use crate::testing::regions;
use crate::world::{Ball, Cell, Point, Rect, Size};

/// A wall that reaches out along these is as thin as can be: its cells may touch only at their
/// corners.
pub const EDGES: &[Point] = &[(0, -1), (1, 0), (0, 1), (-1, 0)];
/// One that reaches out along these is a single body.
pub const EDGES_AND_CORNERS: &[Point] =
    &[(0, -1), (1, 0), (0, 1), (-1, 0), (-1, -1), (1, -1), (1, 1), (-1, 1)];

pub struct Enclosure {
    /// It is in one piece.
    pub inside: Vec<Point>,
    pub wall: BTreeSet<Point>,
    pub outside: Vec<Point>,
}

impl Enclosure {
    /// Its inside is made of boxes, discs and diamonds that overlap, and lies within `area`.
    pub fn random(
        size: Size,
        area: Rect,
        reach: &[Point],
        thickness: u32,
        random: &mut Random,
    ) -> Self {
        let mut shapes = Vec::new();
        for _ in 0..random.random_range(1..6) {
            let centre = (random.random_range(area.columns()), random.random_range(area.rows()));
            shapes.push((centre, random.random_range(4..14), random.random_range(0..3)));
        }
        let is_covered = |(x, y): Point| {
            let covers = |&((centre_x, centre_y), radius, kind): &(Point, i32, i32)| {
                let (across, down) = ((x - centre_x).abs(), (y - centre_y).abs());
                let distances =
                    [across.max(down), (across * across + down * down).isqrt(), across + down];
                distances[kind as usize] <= radius
            };
            area.columns().contains(&x) && area.rows().contains(&y) && shapes.iter().any(covers)
        };
        let inside = regions(size, is_covered).into_iter().max_by_key(Vec::len).unwrap();
        let mut whole: BTreeSet<_> = inside.iter().copied().collect();
        for _ in 0..thickness {
            let around = |(x, y): Point| reach.iter().map(move |(dx, dy)| (x + dx, y + dy));
            whole.extend(whole.clone().into_iter().flat_map(around));
        }
        let outside = size.rect().points().filter(|at| !whole.contains(at)).collect();
        inside.iter().for_each(|at| _ = whole.remove(at));
        Self { inside, wall: whole, outside }
    }

    /// The cells inside that have no wall within two cells.
    pub fn deep_inside(&self) -> Vec<Point> {
        let is_deep = |&(x, y): &Point| {
            let mut around = (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| (x + dx, y + dy)));
            around.all(|at| !self.wall.contains(&at))
        };
        self.inside.iter().copied().filter(is_deep).collect()
    }

    pub fn build(&self, world: &mut World, material: &str) {
        let id = world.materials.id(material).unwrap();
        self.wall.iter().for_each(|&at| world.put(at, id));
    }
}

/// Fills about `share` of `cells` with clumps of `names`.
pub fn scatter(
    world: &mut World,
    cells: &[Point],
    names: &[&str],
    share: f64,
    random: &mut Random,
) {
    let mut clumps = BTreeMap::new();
    for &(x, y) in cells {
        let name = *clumps.entry((x / 4, y / 3)).or_insert_with(|| {
            if random.random_bool(share) { names.choose(random).unwrap() } else { "empty" }
        });
        world.put((x, y), world.materials.id(name).unwrap());
    }
}

/// Throws `count` balls of `names` every way, slow and fast, from any of `cells`.
pub fn launch(
    world: &mut World,
    cells: &[Point],
    names: &[&str],
    count: usize,
    random: &mut Random,
) {
    for _ in 0..count {
        let (&(x, y), most) =
            (cells.choose(random).unwrap(), *[0.3, 3.0, 40.0].choose(random).unwrap());
        let id = world.materials.id(names.choose(random).unwrap()).unwrap();
        let velocity = [(); 2].map(|()| random.random_range(-most..most));
        let cell = Cell::new(id, random.random());
        world.balls.push(Ball::new([x, y].map(|it| f64::from(it) + 0.5), velocity, cell));
    }
}
