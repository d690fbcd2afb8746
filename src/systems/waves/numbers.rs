//! The numbers in the rule of waves, which both engines use. Lengths are in cells.

use crate::gpu::kit::numbers;

numbers! {
    also [];
    /// A speed of one cell a tick.
    CELL_A_TICK: i32 = 8192;
    TOP_CURRENT: i32 = CELL_A_TICK * 5 / 2;
    /// Levels and amounts are counted in so many parts of a cell.
    WHOLE_CELL: i32 = 256;

    /// Places between columns are counted in so many parts of one.
    PLACES: i32 = 32;

    /// What a slope of 1 adds to a speed in a tick.
    WAVE_GRAVITY: i32 = 720;
    /// In deeper liquid, gravity is so much weaker that a wave goes no faster than at this depth: 1.7
    /// cells a tick. One step a tick could not follow a faster one.
    SHALLOW_DEPTH: i32 = 32;
    /// A face feels the steps within so many columns.
    SLOPE_REACH: i32 = 4;
    /// A higher step between two columns pushes no harder, and slumps no faster.
    STEEPEST_SLOPE: i32 = 5;
    HIGHEST_STEP: i32 = 256;
    /// A deeper column has no more say in the speed of its neighbours.
    HEAVIEST_COLUMN: i32 = 255;
    /// One part in so many of a step slumps in a tick.
    SLUMP: i32 = 3;
    /// A current loses one part in so many on every tick.
    WAVE_DECAY: i32 = 1000;
    /// It also loses its square over so many times its depth.
    SMOOTH_BED: i32 = 64;
    /// The *thickness* of a liquid that does not flow at all. That of water is 0.
    THICKEST: i32 = 63;
    /// A steep slope takes up to so much off a thickness.
    GIVING_WAY: i32 = 48;
    /// The foot of a stream counts as a cell higher for so much of its thickness.
    STREAM_BURDEN: i32 = 10;

    /// No more of a column's depth takes part.
    DEEPEST_COLUMN: i32 = 2047;
    /// Columns whose tops are further apart are not linked.
    HIGHEST_CLIFF: i32 = 4000;
    /// A column rises or falls by no more in a tick.
    MOST_RISE: i32 = 256;
    /// No more cells leave by one end of a surface in a tick.
    MOST_SPILLED: i32 = 256;
    /// What flies off a ledge has at least this speed, and chance takes up to so many 512ths of it.
    LEAST_SPILL: i32 = CELL_A_TICK / 2;
    SPILL_SCATTER: u32 = 96;
    /// What pours over one falls as a sheet of up to so many columns.
    THICKEST_SHEET: i32 = 8;
    /// So many dry cells, one above the other, are a floor. Fewer are grains or bubbles.
    FLOOR_GRAINS: i32 = 3;
    /// What is beside a column and goes on down for so many more bands counts as ground.
    FIRM_BANDS: i32 = 3;
    /// A drop of more than this is a ledge.
    LEDGE_DROP: i32 = 2;
    /// A front follows the ground down by up to so many rows in a tick.
    TONGUE_DROP: i32 = 8;
    /// A row is *thin* if it is dry at both ends of a span this wide.
    STREAM_SPAN: i32 = 16;
    /// So many of them, one on top of the other, are a stream.
    STREAM_LENGTH: i32 = 16;
    /// So many of those stay part of a surface, as the foot of the stream above them.
    STREAM_FOOT: i32 = 3;
    /// Waves pass under so many columns of whatever floats.
    LONGEST_LID: i32 = 127;
    /// They look for a way in the 32 rows from so many above their surface.
    LID_ROWS_ABOVE: i32 = 8;

    /// A surface that is not disturbed comes to rest after so many ticks.
    WAVE_LIFE: i32 = 40;
    /// A flow of more than this, in parts of a cell, is a disturbance.
    LIVELY_FLOW: i32 = 400;
    /// How many columns a front can advance in a tick.
    WAVE_REACH: i32 = 3;
    /// A surface that is more rows from the last tick's is another one.
    SAME_SURFACE: i32 = 32;
    /// Surfaces that share a word take turns of so many ticks.
    SURFACE_TURN: u32 = 32;
}
