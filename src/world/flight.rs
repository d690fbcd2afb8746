//! Balls and stars. Lengths are fixed-point cells and times are ticks.

use super::{Carried, Cell, Point, Size};
use crate::{Error, Result};

pub const FRACTION_BITS: u32 = 24;
/// One cell.
pub const ONE: i32 = 1 << FRACTION_BITS;
/// The cap on each component of a velocity.
pub const MAX_SPEED: i32 = 64 * ONE;
/// A ball that is no faster along a wall lands at it.
pub const GLANCING_SPEED: i32 = ONE / 2;
/// A ball that looks for room is *lost* once it has made so many quarter turns along a wall.
pub const LOST_TURNS: i32 = 6;
/// A lost ball takes so many steps a tick.
pub const LOST_STEPS: u32 = 16;
/// It draws one of so many bearings, once in so many steps on average.
pub const BEARINGS: u32 = 1024;
pub const BEARING_STEPS: u32 = 16;
/// What lies on so many cells is not thrown downward by a blast.
pub const THICK_GROUND: u32 = 8;
/// The cap on gravity, and on the pull of one star.
pub const MAX_PULL: i32 = 32 * ONE;
pub const MAX_BALLS: usize = 1 << 20;
pub const MAX_STARS: usize = 16;
/// Inside this many cells, a star's pull stops growing.
pub const STAR_RADIUS: u32 = 8;
pub const MASS_FRACTION_BITS: u32 = 8;
pub const MAX_MASS: f64 = 8e6;

/// The nearest fixed-point number.
pub fn fixed(value: f64) -> i64 {
    (value * f64::from(ONE)).round() as i64
}

pub fn real(value: impl Into<i64>) -> f64 {
    value.into() as f64 / f64::from(ONE)
}

/// In fixed point, if it is within the cap.
pub fn checked_gravity(gravity: f64) -> Result<i32> {
    let most = real(MAX_PULL);
    let too_strong = || Error::Invalid(format!("gravity must be from -{most} to {most}"));
    (gravity.abs() <= most).then(|| fixed(gravity) as i32).ok_or_else(too_strong)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ball {
    pub position: [i64; 2],
    pub velocity: [i32; 2],
    /// What it becomes when it lands.
    pub cell: Cell,
    /// Flight does not change it.
    pub carried: Carried,
    /// It has stopped, and is looking for room.
    pub rising: bool,
    /// Ticks until it starts, which staggers a stream.
    pub wait: u32,
}

impl Ball {
    pub fn new(position: [f64; 2], velocity: [f64; 2], cell: Cell) -> Self {
        let cap = i64::from(MAX_SPEED);
        let velocity = velocity.map(|speed| fixed(speed).clamp(-cap, cap) as i32);
        let carried = Carried::default();
        Self { position: position.map(fixed), velocity, cell, carried, rising: false, wait: 0 }
    }

    /// From the middle of a cell.
    pub fn thrown(from: Point, velocity: [i32; 2], cell: Cell) -> Self {
        let mut ball = Self::new([0.0; 2], [0.0; 2], cell);
        ball.stop_at(from);
        Self { velocity, ..ball }
    }

    /// The cell that it is in.
    pub fn point(&self) -> Point {
        let [x, y] = self.position.map(|along| (along >> FRACTION_BITS) as i32);
        (x, y)
    }

    /// Puts it at rest in the middle of a cell.
    pub fn stop_at(&mut self, (x, y): Point) {
        self.position =
            [x, y].map(|along| (i64::from(along) << FRACTION_BITS) + i64::from(ONE / 2));
        self.velocity = [0, 0];
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Star {
    pub position: [i64; 2],
    /// With [`MASS_FRACTION_BITS`] fractional bits. A negative mass repels.
    pub mass: i32,
}

impl Star {
    pub fn new(position: [f64; 2], mass: f64) -> Self {
        let mass = mass.clamp(-MAX_MASS, MAX_MASS) * f64::from(1 << MASS_FRACTION_BITS);
        Self { position: position.map(fixed), mass: mass.round() as i32 }
    }

    pub fn real_mass(self) -> f64 {
        f64::from(self.mass) / f64::from(1 << MASS_FRACTION_BITS)
    }
}

/// All that acts on balls.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sky {
    /// Downward.
    pub gravity: i32,
    pub stars: Vec<Star>,
    /// Balls fly past the world's edge instead of landing at it.
    pub unwalled: bool,
}

impl Sky {
    /// Gravity under which the longest throw, at 45°, takes 2.5 seconds at the default speed.
    pub fn for_size(size: Size) -> Self {
        let ticks = 2.5 * f64::from(super::default_speed(size));
        let gravity = (2.0 * f64::from(size.width) / (ticks * ticks)).min(1.0);
        Self { gravity: fixed(gravity) as i32, ..Self::default() }
    }
}
