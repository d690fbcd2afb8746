//! The numbers of the rule, which both engines use.

use crate::gpu::kit::numbers;

numbers! {
    also [];
    /// In cells. A node is the cell in this column of its square's top row. So a floor that buries
    /// a node leaves nothing of that square above it, and what lies on the floor feels the wind.
    NODE_SIDE: i32 = 4;
    NODE_COLUMN: i32 = 2;
    /// The steps of wind in a cell a tick, and of pressure in a kilopascal.
    WIND_STEPS: i32 = 4096;
    PRESSURE_STEPS: i32 = 256;
    TOP_WIND: i32 = 7 * WIND_STEPS;
    TOP_PRESSURE: i32 = 1 << 22;
    /// No faster wind carries its own momentum any faster, or a step would be unstable.
    TOP_CARRYING_WIND: i32 = 2 * WIND_STEPS;
    /// A cell feels and stirs its node if it gets there in so many moves within its square.
    REACH: u32 = 5;
    /// In a step, a link loses one part in so many of its speed.
    DRAG_SHARE: i32 = 1024;
    /// If it is choked, its whole speed is one part in so many of the difference of pressure.
    SEEPING_SHARE: i32 = 16;
    /// A fan makes up one part in so many of what the wind lacks, with each of this many cells.
    FAN_SHARE: i32 = 4;
    FAN_CELLS: i32 = 4;
    /// What a node adds to the wind in a tick is a multiple of this, up to so many times.
    PUSH_STEP: i32 = 8;
    TOP_PUSH: i32 = 255;
    /// A particle that is blown moves so many cells.
    HOP: i32 = 2;
    /// A grain feels all of a wind that is so much faster than the one that starts it moving.
    FULL_GRIP: i32 = WIND_STEPS / 2;
    /// A grain under another moves only if the wind is so much faster.
    SCOURING_WIND: i32 = WIND_STEPS;
    /// What a wind has over this sideways takes from a gas's own rising or sinking.
    LEVELLING_WIND: i32 = WIND_STEPS / 2;
    /// A gas is drawn sideways by so many times the difference in draught, up to so many steps for
    /// each 256th of its `drift`.
    GATHERING: i32 = 4;
    /// For `holding_pressure`. The weakest wall holds what a fan can do to it.
    PRESSURE_PER_STRENGTH: u32 = 3 * PRESSURE_STEPS as u32;
    LEAST_STRENGTH: u32 = 6;
    /// A wall of several materials holds as its strongest does. That goes by their *bracing*, which
    /// fits seven bits: 0 for no wall, then one more for every so much strength, and last this one
    /// for what never bursts.
    BRACING_STEP: u32 = 2;
    UNBREAKABLE: u32 = 127;
    /// A wall counts as spanning at least so many nodes. It never bursts if it spans more than so
    /// many.
    LEAST_SPAN: i32 = 2;
    LONGEST_SPAN: i32 = 5;
}

/// The pressure that a wall holds for each node that it spans.
pub fn holding_pressure(strength: u32) -> u32 {
    (strength.max(LEAST_STRENGTH) + LEAST_STRENGTH) * PRESSURE_PER_STRENGTH
}

/// The wind that makes a particle hop on this tick. Over any few ticks it is spread evenly, up to a
/// hop a tick. A whole cloud goes by the same number, and so moves together.
pub fn dither(tick: u64, axis: usize) -> i32 {
    // The fractions of the roots of 2 and 3. The golden ratio would keep step with the seams.
    let stride: u32 = [0x6a09_e667, 0xbb67_ae85][axis];
    ((tick as u32).wrapping_mul(stride) / (u32::MAX / (HOP * WIND_STEPS) as u32 + 1)) as i32
}

/// How far up the blocks that particles hop within are shifted. Sideways, they share the seams of
/// the sweeps.
pub fn hop_shift(tick: u64) -> u32 {
    (tick % 32) as u32 * 13 % 32
}
