//! The numbers of radiation.

use crate::gpu::kit::numbers;
use crate::temperature::STEPS_PER_DEGREE;

numbers! {
    also [];
    /// Only what is hotter than this radiates: 450 °C, at which things start to glow. In steps.
    RADIANT_ABOVE: i32 = (273 + 450) * STEPS_PER_DEGREE;
    /// A ray fades to nothing over so many cells.
    RAY_REACH: i32 = 64;
    /// A ray goes aside by an odd number of cells in so many, to either side. That makes as many
    /// slopes for each of the four ways along a row or a column.
    RAY_RUN: i32 = 16;
    /// Each has one tick in so many.
    RAY_DIRECTIONS: u32 = 4 * RAY_RUN as u32;
    /// From one tick's direction to the next one's. It is near the golden angle, so that any few
    /// ticks spread their rays evenly.
    RAY_STRIDE: u32 = 25;
    /// A ray carries one part in so many of the difference in brightness, as steps.
    RAY_SHARE: i32 = 16;
}
