//! The numbers in the rule of liquids with weight, which both engines use. Lengths are in cells.

use crate::world::{MAX_SIDE, Size, TILE_HEIGHT};

/// How a bid's cell gets to where it goes. Of two bids by one cell, the later manner wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Manner {
    Pour,
    /// Out of a level pipe.
    Jet,
    /// Out of an upright one.
    Vertical,
    /// From the bottom of a column: down out of a hole, or back to the top in a siphon.
    Drop,
}

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident = $value:expr,)*) => {
        $($(#[$doc])* pub const $name: i32 = $value;)*
        pub const ALL: &[(&str, u32)] = &[
            $((stringify!($name), $value),)*
            // Rows flow each way on alternate ticks, and a bid is looked at again on the next two.
            ("BID_PATIENCE", 2),
            ("POUR", Manner::Pour as u32),
            ("DROP", Manner::Drop as u32),
            ("JET", Manner::Jet as u32),
            ("VERTICAL", Manner::Vertical as u32),
        ];
    };
}

numbers! {
    /// The widest gap between fixed cells that is a pipe, whose liquid is always in a lake.
    PIPE_WIDTH = 8,
    /// Behind a face so tall, a row that is no longer and empty at both ends is a stream, even under
    /// a lintel.
    TALL_FACE = 16,
    WIDEST_STREAM = 12,
    /// A gap of one cell is a *slit* from its second row down, if the surface beyond it is as high
    /// at this distance.
    SLIT_BANK = 64,
    /// A longer pump pushes only in a straight line.
    LONGEST_PUMP = 31,
    /// The rows of a pump draw on so many columns.
    PUMP_LANES = 16,
    /// An upright pipe that is wider is a basin, unless its source is twice as wide as it.
    WIDE_NOZZLE = 32,
    /// A wall ends if it does not go on within so many columns outward.
    BRIM_WIDTH = 4,
    /// A mouth that opens upward reaches so many rows into its pipe, or a ripple would stop its jet.
    MOUTH_DEPTH = 2,
    /// A jet comes out through so many rows of liquid that has fallen back on its nozzle.
    HIGHEST_PILE = 24,
    /// The least head that throws a jet.
    JET_HEAD = 8,
    /// So much liquid standing on a lake is a stream, whose further height does not count.
    STREAM_HEIGHT = 3,
    /// The most layers of other liquids that count toward a lake's level.
    MAX_FLOATING = 3,
    /// How far a lake draws to either side of its source, and fills to either side of its sink.
    SURFACE_REACH = 512,
    /// Of columns at one level, the order is that of a multiple of x, modulo the longest side. The
    /// golden ratio spreads any stretch of columns evenly.
    SHUFFLE = 20251,
    /// A head below this is a ripple. For each cell of it, only so many columns around the source
    /// and the sink take part, so that a ripple does not set a whole sea bidding.
    RIPPLE_HEAD = 8,
    RIPPLE_REACH = 64,
    /// A trough that no wave has reached is filled on one tick in so many.
    TROUGH_TICKS = 64,
    /// A lake's *bore* is the height of its largest stretch under a roof. This one slows nothing. A
    /// bore of one cell drains three quarters of the source's columns, since a fixed rate would be
    /// either no limit to a small tank or far too slow for a large one.
    WIDE_BORE = 8,
    /// It drains at least so many for each cell of its height.
    BORE_FLOW = 12,
    /// How deep a burden of grains pushes into a liquid before it has to sink through it.
    PLUNGE_DEPTH = 31,
    /// So many grains with no liquid between them plunge at any depth.
    PLUNGE_MASS = 4,
    /// What they displace goes to so many columns.
    PLUNGE_SPREAD = 128,
    /// How far aside, and how far up, a surface feels something come down.
    SPLASH_REACH = 3,
    /// A splash throws a droplet as a head of 2 up to this would.
    SPLASH_HEAD = 17,
    /// How far above the surface the droplet starts.
    SPLASH_RISE = 2,
    /// One splash in so many does not happen.
    SPLASH_FAILS = 4,
    /// A droplet's least sideways speed, and how much chance may add, in 256ths of its upward one.
    SPLASH_SLANT = 48,
    SPLASH_SCATTER = 128,
    /// How much chance may slow a jet or turn it aside, in 1024ths of its speed.
    JET_SCATTER = 32,
    /// On one tick in so many, an empty cell turns away half of the transfers that want it.
    CHOOSY_TICKS = 8,
    /// What the GPU keeps of the leaks of each square, as `ledger.wgsl` describes.
    LEAK_WORDS = 8,
}

/// How many of a column's tops in one band can be bid for in a tick. It is all of them, unless the
/// world is so large that a bid would not fit a word.
pub fn tops_on_offer(size: Size) -> u32 {
    (MAX_SIDE * MAX_SIDE / size.cells() as u32).min(TILE_HEIGHT)
}
