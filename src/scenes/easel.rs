//! Drawing a scene in fractions of the world's sides.

use std::f64::consts::TAU;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::dice::{Dice, scramble};
use crate::materials::{EMPTY, Id, Materials};
use crate::systems::heat::Warming;
use crate::temperature::Temperature;
use crate::world::shapes::{self, Tip};
use crate::world::{Ball, Cell, Mask, Over, Point, Rect, Star, World};

/// A place, from (0, 0) at the top left to (1, 1) at the bottom right.
pub type Spot = (f64, f64);

pub struct Easel {
    pub world: World,
    pub random: Xoshiro256PlusPlus,
}

impl Easel {
    pub fn new(world: World) -> Self {
        Self { random: Xoshiro256PlusPlus::seed_from_u64(world.seed), world }
    }

    /// A material by name, or a loaded cloner as `clone:lava`. A table has all of the first
    /// release's names.
    pub fn id(&self, name: &str) -> Id {
        let (name, cloned) = name.split_once(':').unwrap_or((name, ""));
        self.world.materials.find_built_in(name, cloned).expect("scenes use built-in materials")
    }

    /// For a scene that needs more than the table of an old world has. It comes before any drawing.
    pub fn use_todays_materials(&mut self) {
        let materials = &mut self.world.materials;
        if !materials.has_todays_base() {
            *materials = Materials::from_toml(materials.source(), "").unwrap_or_default();
        }
    }

    /// Sets the temperature of one material within a block.
    pub fn heat(&mut self, material: &str, from: Spot, to: Spot, celsius: f64) {
        let temperature = Temperature::from_celsius(celsius).expect("scenes stay within the range");
        let mask = shapes::rectangle(self.area(from, to), self.world.size);
        let (warming, over) = (Warming::To(temperature), Over::Only(self.id(material)));
        self.world.apply(&warming.edit(mask, over));
    }

    pub fn width(&self) -> i32 {
        self.world.size.width as i32
    }

    pub fn height(&self) -> i32 {
        self.world.size.height as i32
    }

    pub fn point(&self, (x, y): Spot) -> Point {
        ((x * f64::from(self.width())) as i32, (y * f64::from(self.height())) as i32)
    }

    /// A fraction of the shorter side, in cells, and at least one.
    pub fn length(&self, fraction: f64) -> i32 {
        ((fraction * f64::from(self.width().min(self.height()))) as i32).max(1)
    }

    /// From one corner up to the other, and at least one cell each way.
    pub fn area(&self, from: Spot, to: Spot) -> Rect {
        let ((left, top), (right, bottom)) = (self.point(from), self.point(to));
        Rect { left, top, right: right.max(left + 1), bottom: bottom.max(top + 1) }
    }

    /// Sets each cell of `area` for which `pick` has a material.
    pub fn paint(
        &mut self,
        area: Rect,
        mut pick: impl FnMut(Point, &mut Xoshiro256PlusPlus) -> Option<Id>,
    ) {
        let area = area.clipped(self.world.size);
        for at in area.points() {
            if let Some(id) = pick(at, &mut self.random) {
                self.world.put(at, id);
            }
        }
    }

    pub fn fill_where(&mut self, material: &str, area: Rect, inside: impl Fn(Point) -> bool) {
        let id = self.id(material);
        self.paint(area, |at, _| inside(at).then_some(id));
    }

    pub fn fill(&mut self, material: &str, area: Rect) {
        self.fill_where(material, area, |_| true);
    }

    pub fn block(&mut self, material: &str, from: Spot, to: Spot) {
        self.fill(material, self.area(from, to));
    }

    /// Stretches a picture over `area`. Its rows are parted by `/`, and each shares its width among
    /// the materials that it names. A `.` is left as it is.
    pub fn lay_out(&mut self, layout: &str, area: Rect) {
        let row = |row: &str| {
            row.split_whitespace().map(|name| (name != ".").then(|| self.id(name))).collect()
        };
        let rows: Vec<Vec<_>> = layout.split('/').map(row).collect();
        let part = |at: i32, from: i32, to: i32, parts: usize| {
            (at - from) as usize * parts / (to - from) as usize
        };
        self.paint(area, |(x, y), _| {
            let row = &rows[part(y, area.top, area.bottom, rows.len())];
            row[part(x, area.left, area.right, row.len())]
        });
    }

    /// Fills what is still empty of a block.
    pub fn flood(&mut self, material: &str, from: Spot, to: Spot) {
        let (area, id) = (self.area(from, to), self.id(material));
        for at in shapes::rectangle(area, self.world.size).points() {
            if self.world.cell(at).id() == EMPTY {
                self.world.put(at, id);
            }
        }
    }

    fn fill_mask(&mut self, material: &str, mask: &Mask) {
        self.fill_where(material, mask.bounds(), |at| mask.contains(at));
    }

    pub fn stroke(&mut self, material: &str, from: Point, to: Point, radius: i32) {
        self.fill_mask(
            material,
            &shapes::stroke(from, to, Tip { radius, square: false }, self.world.size),
        );
    }

    /// A line through `spots`, whose radius is a fraction of the shorter side.
    pub fn line(&mut self, material: &str, spots: &[Spot], radius: f64) {
        for pair in spots.windows(2) {
            self.stroke(material, self.point(pair[0]), self.point(pair[1]), self.length(radius));
        }
    }

    pub fn disc(&mut self, material: &str, centre: Spot, radius: f64) {
        self.line(material, &[centre, centre], radius);
    }

    /// Fills each column from `top`, a function of how far across it is, down to the floor.
    pub fn ground(&mut self, material: &str, top: impl Fn(f64) -> f64) {
        let tops: Vec<i32> = (0..self.width())
            .map(|x| self.point((0.0, top(f64::from(x) / f64::from(self.width())))).1)
            .collect();
        self.fill_where(material, self.world.size.rect(), |(x, y)| y >= tops[x as usize]);
    }

    /// For a scene out of doors, once it is drawn. Rock keeps its ground and its water in.
    pub fn open_edges(&mut self) {
        self.world.settings.open_edges = true;
        for at in (0..self.height())
            .flat_map(|y| [(0, y), (self.world.size.width as i32 - 1, y)])
            .collect::<Vec<_>>()
        {
            let material = self.world.material(at);
            if material.is_loose() && !material.is_gas() {
                self.world.put(at, self.id("rock"));
            }
        }
    }

    /// Smooth noise from 0 to 1, with features about one unit apart.
    pub fn noise(&self) -> impl Fn(f64, f64) -> f64 + Copy + use<> {
        let dice = Dice::new(self.world.seed, 0);
        move |x, y| {
            let corner = |dx, dy| {
                f64::from(dice.draw(x as u32 + dx, y as u32 + dy, 0)) / f64::from(u32::MAX)
            };
            let blend = |a: f64, b: f64, t: f64| a + (b - a) * t * t * (3.0 - 2.0 * t);
            let row = |dy| blend(corner(0, dy), corner(1, dy), x.fract());
            blend(row(0), row(1), y.fract())
        }
    }

    /// A star in the middle, with `count` balls on circular orbits round it.
    pub fn ring(&mut self, count: usize) {
        let centre = [self.width(), self.height()].map(|side| f64::from(side) / 2.0);
        let reach = centre[0].min(centre[1]);
        let period = 6.0 * f64::from(self.world.speed);
        let star = Star::new(centre, (TAU / period).powi(2) * (0.65 * reach).powi(3));
        self.world.sky.gravity = 0;
        self.world.sky.stars = vec![star];
        let bands = ["fine_sand", "sand", "salt", "dirt", "salt", "fine_sand", "water"]
            .map(|name| self.id(name));
        for n in 0..count.min(self.world.size.cells() / 4) {
            // Spiral arms, which the faster inner orbits wind up.
            let depth: f64 = self.random.random();
            let scatter =
                self.random.random::<f64>().powi(3) * if n % 2 == 0 { 0.17 } else { -0.17 };
            let (sin, cos) = (TAU * ((n % 3) as f64 / 3.0 + scatter - 0.3 * depth)).sin_cos();
            let radius = reach * (0.35 + 0.55 * depth);
            let speed = (star.real_mass() / radius).sqrt();
            let cell = Cell::new(bands[(depth * bands.len() as f64) as usize], scramble(n as u32));
            self.world.balls.push(Ball::new(
                [centre[0] + radius * cos, centre[1] + radius * sin],
                [-speed * sin, speed * cos],
                cell,
            ));
        }
    }
}
