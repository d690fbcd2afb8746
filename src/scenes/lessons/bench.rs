//! Setting up a lesson. Its curve depends on its lengths in cells, so it is never scaled. It stands
//! at the bottom centre of a larger world, and a smaller one cuts it off.

use crate::Probe;
use crate::scenes::Easel;
use crate::systems::air::NODE_SIDE;
use crate::temperature::Temperature;
use crate::world::{Point, Rect, Size};

pub const SIZE: Size = Size { width: 192, height: 108 };
/// The top row of the floor, in a lesson of that size.
pub const FLOOR: i32 = 104;

/// Left, top, width and height.
pub type Area = [i32; 4];

pub struct Bench<'a> {
    pub easel: &'a mut Easel,
    origin: Point,
}

impl<'a> Bench<'a> {
    /// One of the usual size, which plays at `speed` ticks a second.
    pub fn new(easel: &'a mut Easel, speed: u32) -> Self {
        Self::sized(easel, SIZE, FLOOR, speed)
    }

    pub fn sized(easel: &'a mut Easel, size: Size, floor: i32, speed: u32) -> Self {
        easel.use_todays_materials();
        easel.world.speed = speed;
        // It keeps its place among the air's nodes, and so among the blocks of reactions too.
        let aligned = |cells: i32| cells - cells.rem_euclid(NODE_SIDE);
        let spare = (easel.width() - size.width as i32, easel.height() - size.height as i32);
        let origin = (aligned(spare.0 / 2), aligned(spare.1));
        easel.fill("wall", Rect { top: origin.1 + floor, ..easel.world.size.rect() });
        Self { easel, origin }
    }

    /// Where a point of the lesson is in the world.
    pub fn point(&self, (x, y): Point) -> Point {
        (x + self.origin.0, y + self.origin.1)
    }

    /// As much of an area as is in the world.
    pub fn rect(&self, [x, y, width, height]: Area) -> Rect {
        Rect::sized(self.point((x, y)), (width as u32, height as u32))
            .clipped(self.easel.world.size)
    }

    pub fn block(&mut self, material: &str, area: Area) {
        self.easel.fill(material, self.rect(area));
    }

    pub fn block_at(&mut self, celsius: f64, material: &str, area: Area) {
        self.block(material, area);
        let temperature =
            Temperature::from_celsius(celsius).expect("lessons stay within the range");
        self.rect(area).points().for_each(|at| self.easel.world.set_temperature(at, temperature));
    }

    /// Fills the cells of an area that pass a test.
    pub fn shape(&mut self, material: &str, area: Area, is_inside: impl Fn(Point) -> bool) {
        let (left, top) = self.origin;
        self.easel.fill_where(material, self.rect(area), |(x, y)| is_inside((x - left, y - top)));
    }

    /// Sides and a bottom of wall, round an area.
    pub fn beaker(&mut self, inside @ [x, y, width, height]: Area) {
        self.block("wall", [x - 2, y, width + 4, height + 2]);
        self.block("empty", inside);
    }

    /// At the top, but clear of the window's greeting.
    pub fn ask(&mut self, question: &str) {
        self.label(question, (96, 15));
    }

    pub fn label(&mut self, text: &str, at: Point) {
        self.add_label(text, at, None);
    }

    pub fn arrow(&mut self, text: &str, at: Point, to: Point) {
        self.add_label(text, at, Some(self.point(to)));
    }

    fn add_label(&mut self, text: &str, at: Point, arrow: Option<Point>) {
        let (at, world) = (self.point(at), &mut self.easel.world);
        if world.get(at).is_some() {
            world.add_label(text, at, arrow).expect("lessons have few labels, and short ones");
        }
    }

    /// `measure` is a quantity, and perhaps a colon and a material.
    pub fn probe(&mut self, name: &str, measure: &str, area: Area) {
        let area = self.rect(area);
        let Size { width, height } = area.size();
        if width == 0 || height == 0 {
            return;
        }
        let subject = match measure.split_once(':') {
            // A user's material may have taken the name.
            Some((quantity, material)) => {
                let material = self.easel.world.materials.get(self.easel.id(material));
                format!("{quantity}:{}@", material.name)
            }
            None => format!("{measure}:"),
        };
        Probe::new(name, &format!("{subject}{},{},{width},{height}", area.left, area.top))
            .and_then(|probe| self.easel.world.add_probe(probe))
            .expect("lessons have sound probes");
    }

    pub fn read_every(&mut self, ticks: u32) {
        self.easel.world.instruments_mut().every = ticks;
    }
}
