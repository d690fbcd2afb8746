//! The demo's land and sea, which stretch to fit a world of any shape.

use crate::scenes::easel::Spot;
use crate::scenes::sketch::Sketch;

/// The least room that the scene needs, in the units of a sketch.
pub const ROOM: Spot = (350.0, 288.0);

/// Where things are. Rows count from the top.
#[derive(Clone, Copy)]
pub struct Bay {
    pub width: f64,
    pub height: f64,
    /// The row of the sea at rest.
    pub sea: f64,
    /// The corner of the headland.
    pub cliff: Spot,
    /// The column at which the sea meets the beach.
    pub shore: f64,
}

/// From 0 to 1, with level ends.
fn smooth(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Bay {
    pub fn new((width, height): Spot) -> Self {
        let (wider, higher) = (width - ROOM.0, height - ROOM.1);
        let sea = height - 60.0 - 0.24 * higher;
        let cliff = (84.0 + 0.3 * wider, sea - 50.0 - 0.24 * higher);
        Self { width, height, sea, cliff, shore: width - 56.0 - 0.34 * wider }
    }

    /// The top of the headland.
    pub fn hill(self, x: f64) -> f64 {
        let inland = self.cliff.0 - x;
        self.cliff.1 - 9.0 * smooth((inland - 14.0) / 50.0) + 16.0 * smooth((inland - 80.0) / 130.0)
    }

    /// The bed of the sea, and the land behind the beach.
    pub fn bed(self, x: f64) -> f64 {
        let depth = self.height - 12.0 - self.sea;
        let out = (self.shore - x) / (0.42 * (self.shore - self.cliff.0)).max(1.1 * depth);
        let inland = (x - self.shore).max(0.0);
        let rise = 24.0 * (1.0 - (-inland / 26.0).exp()) + 22.0 * smooth((inland - 30.0) / 130.0);
        self.sea + depth * (0.6 * out.clamp(0.0, 1.0) + 0.4 * smooth(out)) - rise
    }

    /// How far the wave stands above the sea. Its front is the steeper side.
    fn swell(self, x: f64) -> f64 {
        let ahead = x - self.cliff.0 - 46.0;
        let length = if ahead > 0.0 { 20.0 } else { 38.0 };
        38.0 * (-(ahead / length).powi(2)).exp()
    }

    pub fn draw(self, sketch: &mut Sketch) {
        let all = [(0.0, 0.0), (self.width, self.height)];
        sketch.fill("water", all, |(x, y)| y > self.sea - self.swell(x));
        self.ground(sketch, all);
        self.start_wave(sketch);
    }

    fn ground(self, sketch: &mut Sketch, all: [Spot; 2]) {
        let noise = sketch.easel.noise();
        // The sea has cut the cliff back, so the tower falls clear of it.
        let face = |y: f64| {
            let cut = smooth((y - self.cliff.1 - 3.0) / 26.0) * (8.0 + 14.0 * noise(y / 13.0, 3.0));
            self.cliff.0 - cut + 0.02 * (y - self.height + 40.0).max(0.0).powi(2)
        };
        let cover = |x: f64| 7.0 + 7.0 * noise(x / 26.0, 1.0);
        let is_rock = |(x, y): Spot| y > self.hill(x) && x < face(y) || y > self.bed(x) + cover(x);
        sketch.fill("sand", all, |(x, y)| y > self.bed(x));
        sketch.fill("rock", all, is_rock);

        let stratum = |(x, y): Spot| (y + 0.12 * x + 14.0 * noise(x / 60.0, y / 90.0)) / 40.0;
        for (material, from, thickest) in [("obsidian", 0.1, 0.3), ("packed_earth", 0.6, 0.13)] {
            sketch.fill(material, all, |(x, y)| {
                let thickness = thickest * (1.4 * noise(x / 30.0, y / 30.0) - 0.1);
                let is_buried = |across: f64| is_rock((x + across, y - 5.0));
                (0.0..thickness).contains(&(stratum((x, y)).fract() - from))
                    && is_rock((x, y))
                    && [-4.0, 4.0].into_iter().all(is_buried)
            });
        }

        for (material, deepest) in [("dirt", f64::MAX), ("grass", 3.0)] {
            sketch.fill(material, all, |(x, y)| {
                let (top, inland) = match x < self.cliff.0 {
                    true => (self.hill(x), self.cliff.0 - 22.0 - x),
                    false => (self.bed(x), x - self.shore - 18.0),
                };
                (0.0..cover(x).min(inland / 1.5).min(deepest)).contains(&(y - top))
            });
        }
    }

    /// A heap of still water would part, and run both ways.
    fn start_wave(self, sketch: &mut Sketch) {
        let (sea, water) = (sketch.point((0.0, self.sea)).1, sketch.easel.id("water"));
        let world = &mut sketch.easel.world;
        for x in 0..world.size.width as i32 {
            let wet = Vec::from_iter(
                (0..world.size.height as i32).filter(|&y| world.cell((x, y)).id() == water),
            );
            if let Some(&top) = wet.first().filter(|&&top| top < sea) {
                let speed = 2.0 * f64::from(sea - top) / wet.len() as f64;
                world.set_current((x, top), speed);
            }
        }
    }
}
