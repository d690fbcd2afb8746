//! Small experiments on the reference, and what can be asked of their outcome.

use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::scenes::Easel;
use crate::testing::{cells_of, count, rect, set_celsius};
use crate::world::Point;
use crate::{Edits, Shape, World};

/// A world of 24 by 24 cells, filled as [`Easel::lay_out`] does.
pub fn jar(layout: &str) -> Trial {
    room([24, 24], layout)
}

pub fn room([width, height]: [u32; 2], layout: &str) -> Trial {
    let mut easel = Easel::new(World::new(width, height).unwrap());
    easel.lay_out(layout, easel.world.size.rect());
    Trial(easel.world)
}

/// Checks that a material becomes `into` 15 degrees past a temperature in the direction `sign`, and
/// not
/// 15 short of it.
fn changes(material: &str, celsius: f64, sign: f64, into: &str) {
    let at = |celsius| room([24, 4], material).at(celsius).run(20);
    at(celsius + 15.0 * sign).makes(into);
    at(celsius - 15.0 * sign).never_makes(into);
}

pub fn above(celsius: f64, material: &str, into: &str) {
    changes(material, celsius, 1.0, into);
}

pub fn below(celsius: f64, material: &str, into: &str) {
    changes(material, celsius, -1.0, into);
}

/// How many cells of a slab a charge on top of it breaks.
pub fn broken(material: &str, flash: &str) -> u64 {
    let slab = room([64, 40], &format!("./{material}")).with(flash, rect(28, 16, 8, 4)).run(60);
    count(&slab.start, material) - count(&slab.end, material)
}

pub struct Trial(World);

impl Trial {
    pub fn with(mut self, material: &str, shape: Shape) -> Self {
        let material = self.0.materials.handle(material).unwrap();
        self.0.edit(Edits::new().paint(shape, material)).unwrap();
        self
    }

    /// Sets every cell's temperature.
    pub fn at(mut self, celsius: f64) -> Self {
        set_celsius(&mut self.0, rect(0, 0, 1000, 1000), celsius);
        self
    }

    /// Sets the temperature of one material.
    pub fn warm(mut self, material: &str, celsius: f64) -> Self {
        let cells = cells_of(&self.0, material);
        cells.into_iter().for_each(|at| set_celsius(&mut self.0, Shape::cell(at), celsius));
        self
    }

    pub fn collapsing(mut self) -> Self {
        self.0.set_collapse(true);
        self
    }

    pub fn run(self, ticks: u64) -> Outcome {
        let mut engine = CpuEngine::new(self.0.clone());
        let (mut most, mut most_balls) = (vec![0; self.0.materials.all().len()], 0);
        for _ in 0..ticks {
            engine.step(1).unwrap();
            let mut counts = vec![0; most.len()];
            engine.world().cells.iter().for_each(|cell| counts[usize::from(cell.id())] += 1);
            most.iter_mut().zip(counts).for_each(|(most, count)| *most = count.max(*most));
            most_balls = most_balls.max(engine.world().balls.len());
        }
        Outcome { start: self.0, end: engine.read().unwrap(), most, most_balls }
    }
}

pub struct Outcome {
    pub start: World,
    pub end: World,
    /// By id, the most cells that there were after any tick.
    most: Vec<u64>,
    most_balls: usize,
}

impl Outcome {
    pub fn carry_on(self, ticks: u64) -> Self {
        Trial(self.end).run(ticks)
    }

    #[track_caller]
    fn holds(&self, claim: bool, words: &str, material: &str) -> &Self {
        let [start, end] = [&self.start, &self.end].map(World::counts);
        assert!(claim, "untrue: {words} {material}\nfrom {start:?}\nto {end:?}");
        self
    }

    pub fn most(&self, material: &str) -> u64 {
        self.most[usize::from(self.end.materials.id(material).unwrap())]
    }

    pub fn count(&self, material: &str) -> u64 {
        count(&self.end, material)
    }

    pub fn cells(&self, material: &str) -> Vec<Point> {
        cells_of(&self.end, material)
    }

    /// The columns and the rows that it spans at the end.
    pub fn span(&self, material: &str) -> [i32; 2] {
        let (xs, ys): (Vec<_>, Vec<_>) = self.cells(material).into_iter().unzip();
        [xs, ys].map(|it| it.iter().max().unwrap() - it.iter().min().unwrap() + 1)
    }

    /// Its mean row at the end.
    pub fn depth(&self, material: &str) -> f64 {
        let cells = self.cells(material);
        cells.iter().map(|at| f64::from(at.1)).sum::<f64>() / cells.len() as f64
    }

    /// Its mean temperature at the end.
    pub fn celsius(&self, material: &str) -> f64 {
        let cells = self.cells(material);
        cells.iter().map(|&at| self.end.temperature(at).celsius()).sum::<f64>() / cells.len() as f64
    }

    /// At some time there is more of it than at the start.
    #[track_caller]
    pub fn makes(&self, material: &str) -> &Self {
        self.holds(self.most(material) > count(&self.start, material), "it makes", material)
    }

    #[track_caller]
    pub fn never_makes(&self, material: &str) -> &Self {
        self.holds(self.most(material) <= count(&self.start, material), "it makes no", material)
    }

    /// At least a tenth is gone at the end.
    #[track_caller]
    pub fn loses(&self, material: &str) -> &Self {
        let is_less = 10 * self.count(material) < 9 * count(&self.start, material);
        self.holds(is_less, "it loses", material)
    }

    #[track_caller]
    pub fn uses_up(&self, material: &str) -> &Self {
        self.loses(material).holds(self.count(material) == 0, "it uses up", material)
    }

    #[track_caller]
    pub fn keeps(&self, material: &str) -> &Self {
        let before = count(&self.start, material);
        self.holds(before > 0 && self.count(material) == before, "it keeps", material)
    }

    #[track_caller]
    pub fn layers(&self, upper: &str, lower: &str) -> &Self {
        self.holds(self.depth(upper) + 2.0 < self.depth(lower), "on top is", upper)
    }

    /// Its mean row ends in the given third of the world, from 0 at the top.
    #[track_caller]
    pub fn ends_in_third(&self, third: u32, material: &str) -> &Self {
        let found = (3.0 * self.depth(material)) as u32 / self.end.size.height;
        self.holds(found == third && self.count(material) > 0, "that third has", material)
    }

    #[track_caller]
    pub fn throws(&self) -> &Self {
        self.holds(self.most_balls > 0, "it throws", "anything")
    }
}
