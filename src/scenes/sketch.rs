//! Drawing a scene whose parts must keep their shapes and fit each other. It is drawn for a world
//! of 512×288, and is scaled as a whole to stand at the bottom centre of any other.

use super::Easel;
use super::easel::Spot;
use crate::world::{Point, Rect};

pub struct Sketch<'a> {
    pub easel: &'a mut Easel,
    scale: f64,
    origin: Spot,
}

impl<'a> Sketch<'a> {
    /// It turns collapse on.
    pub fn new(easel: &'a mut Easel) -> Self {
        easel.use_todays_materials();
        easel.world.settings.collapse = true;
        let (width, height) = (f64::from(easel.width()), f64::from(easel.height()));
        let scale = (width / 512.0).min(height / 288.0);
        Self { easel, scale, origin: ((width - 512.0 * scale) / 2.0, height - 288.0 * scale) }
    }

    /// For a scene that lays itself out in any shape. It has all of the world, from (0, 0) to its
    /// [`sides`](Self::sides), which are at least those given.
    pub fn filling(easel: &'a mut Easel, (width, height): Spot) -> Self {
        let scale = (f64::from(easel.width()) / width).min(f64::from(easel.height()) / height);
        Self { scale, origin: (0.0, 0.0), ..Self::new(easel) }
    }

    pub fn sides(&self) -> Spot {
        (f64::from(self.easel.width()) / self.scale, f64::from(self.easel.height()) / self.scale)
    }

    /// Draws at no more than its own size, and as often as that fits across the world.
    pub fn side_by_side(easel: &'a mut Easel, draw: fn(&mut Sketch)) {
        let (width, height) = (f64::from(easel.width()), f64::from(easel.height()));
        let mut sketch = Self::new(easel);
        sketch.scale = sketch.scale.min(1.0);
        let count = (width / 512.0).floor().max(1.0);
        for nth in (0..count as u32).map(f64::from) {
            let left = (width - 512.0 * count * sketch.scale) / 2.0 + 512.0 * nth;
            sketch.origin = (left.round(), height - 288.0 * sketch.scale);
            draw(&mut sketch);
        }
    }

    pub fn point(&self, (x, y): Spot) -> Point {
        let cell = |origin: f64, along: f64| (origin + along * self.scale).round() as i32;
        (cell(self.origin.0, x), cell(self.origin.1, y))
    }

    /// One cell of the world. What is drawn so far from another solid is not joined to that.
    pub fn gap(&self) -> f64 {
        1.0 / self.scale
    }

    /// The nearest place across at which two columns meet.
    pub fn between_cells(&self, x: f64) -> f64 {
        (f64::from(self.point((x, 0.0)).0) - self.origin.0) / self.scale
    }

    /// Fills the cells between two corners whose middles pass a test.
    pub fn fill(&mut self, material: &str, corners: [Spot; 2], is_inside: impl Fn(Spot) -> bool) {
        let area = Rect::spanning(self.point(corners[0]), self.point(corners[1])).grown(1);
        let (scale, origin) = (self.scale, self.origin);
        let middle = |cell: i32, origin: f64| (f64::from(cell) + 0.5 - origin) / scale;
        self.easel.fill_where(material, area, |(x, y)| {
            is_inside((middle(x, origin.0), middle(y, origin.1)))
        });
    }

    /// From its bottom left corner.
    pub fn block(&mut self, material: &str, (x, y): Spot, (width, height): Spot) {
        let ((left, bottom), (right, top)) =
            (self.point((x, y)), self.point((x + width, y - height)));
        self.easel.fill(material, Rect { left, top, right, bottom });
    }

    /// Letters of rock, whose middle is under a spot.
    pub fn label(&mut self, text: &str, spot: Spot) {
        let ((x, y), size) = (self.point(spot), (self.scale.round() as i32).max(1));
        self.easel.write("rock", text, (x - 3 * size * text.len() as i32, y), size);
    }

    /// Its corners go clockwise, and it is convex.
    pub fn polygon(&mut self, material: &str, corners: &[Spot]) {
        let extreme = |pick: fn(f64, f64) -> f64| {
            corners.iter().fold(corners[0], |a, b| (pick(a.0, b.0), pick(a.1, b.1)))
        };
        self.fill(material, [extreme(f64::min), extreme(f64::max)], |(x, y)| {
            let mut sides = corners.iter().zip(corners.iter().cycle().skip(1));
            sides.all(|(a, b)| (b.0 - a.0) * (y - a.1) >= (b.1 - a.1) * (x - a.0))
        });
    }

    pub fn oval(&mut self, material: &str, (x, y): Spot, (across, down): Spot) {
        self.fill(material, [(x - across, y - down), (x + across, y + down)], |at| {
            ((at.0 - x) / across).hypot((at.1 - y) / down) <= 1.0
        });
    }

    /// A disc with two quarters of another material, which show how it turns.
    pub fn wheel(&mut self, [material, marks]: [&str; 2], (x, y): Spot, radius: f64) {
        let corners = [(x - radius, y - radius), (x + radius, y + radius)];
        let is_within = |at: Spot, radius: f64| (at.0 - x).hypot(at.1 - y) <= radius;
        self.fill(material, corners, |at| is_within(at, radius));
        self.fill(marks, corners, |at| is_within(at, radius * 0.75) && (at.0 < x) == (at.1 < y));
    }

    /// A square with a frame, which stands loose on row `y`.
    pub fn chest(&mut self, [frame, panel]: [&str; 2], (x, y): Spot, side: f64) {
        let (left, floor) = self.point((x, y));
        let (side, rim) = ((side * self.scale) as i32 - 1, (2.0 * self.scale).ceil() as i32);
        let area = Rect { left, top: floor - 1 - side, right: left + side, bottom: floor - 1 };
        self.easel.fill(frame, area);
        self.easel.fill(panel, area.grown(-rim));
    }
}
