//! Temperatures, in whole *steps* of a sixteenth of a degree from absolute zero.

use std::cmp::Ordering;

use crate::{Error, Result};

pub const STEPS_PER_DEGREE: i32 = 16;
/// Step 0, in °C.
const LOWEST: f64 = -273.0;
/// The true absolute zero is taken too, as step 0.
pub const CELSIUS: std::ops::RangeInclusive<f64> = -273.15..=3822.0;
/// The most that a temperature can change by, in degrees.
pub const SPAN: f64 = 4095.0;
/// 20 °C.
pub const ROOM_STEPS: i32 = 293 * STEPS_PER_DEGREE;
pub const MAX_STEPS: i32 = u16::MAX as i32;

/// It is kept as its steps XOR those of the room, so that blank memory is at room temperature.
#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Temperature(pub u16);

/// A difference in degrees, as steps.
pub fn steps(degrees: f64) -> i32 {
    (degrees * f64::from(STEPS_PER_DEGREE)).round() as i32
}

impl Temperature {
    pub const ROOM: Self = Self(0);
    pub const MIN: Self = Self::from_steps(0);
    pub const MAX: Self = Self::from_steps(MAX_STEPS);

    /// Saturates.
    pub const fn from_steps(steps: i32) -> Self {
        let steps = if steps < 0 {
            0
        } else if steps > MAX_STEPS {
            MAX_STEPS
        } else {
            steps
        };
        Self((steps ^ ROOM_STEPS) as u16)
    }

    pub fn steps(self) -> i32 {
        i32::from(self.0) ^ ROOM_STEPS
    }

    pub fn from_celsius(celsius: f64) -> Result<Self> {
        let (least, most) = CELSIUS.into_inner();
        let message = || format!("a temperature must be from {least} to {most} °C, not {celsius}");
        let within = CELSIUS.contains(&celsius).then(|| Self::from_steps(steps(celsius - LOWEST)));
        within.ok_or_else(|| Error::Invalid(message()))
    }

    pub fn celsius(self) -> f64 {
        f64::from(self.steps()) / f64::from(STEPS_PER_DEGREE) + LOWEST
    }

    /// Saturates.
    pub fn plus(self, steps: i32) -> Self {
        Self::from_steps(self.steps() + steps)
    }
}

impl Ord for Temperature {
    fn cmp(&self, other: &Self) -> Ordering {
        self.steps().cmp(&other.steps())
    }
}

impl PartialOrd for Temperature {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl std::fmt::Debug for Temperature {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} °C", self.celsius())
    }
}
