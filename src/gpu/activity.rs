//! The words that each tile has in `activity.wgsl`. A new pass adds its stamp here, which costs four
//! bytes a tile and no binding.

macro_rules! words {
    ($($(#[$doc:meta])* $word:ident = $name:literal,)*) => {
        #[derive(Clone, Copy)]
        pub enum TileWord {
            $($(#[$doc])* $word,)*
        }

        /// Their names in WGSL.
        pub const TILE_WORDS: &[(&str, u32)] = &[$(($name, TileWord::$word as u32),)*];
    };
}

words! {
    /// When a cell in or next to the tile last changed. A classic world has no other word.
    Changed = "CHANGED",
    /// When each pass last saw something that only a draw held back. The world is not at rest while
    /// any stamp up to `OtherRestless` is fresh.
    SweepRestless = "SWEEP_RESTLESS",
    ExchangeRestless = "EXCHANGE_RESTLESS",
    ReactionRestless = "REACTION_RESTLESS",
    /// When a liquid in it was last bid for.
    Bidden = "BIDDEN",
    /// For row flow, blasts, collapse and electricity, which have lists of their own.
    OtherRestless = "OTHER_RESTLESS",
    /// When it last had an exchange to make, was in reach of an epicentre, and had cells thrown.
    Exchanging = "EXCHANGING",
    Shaken = "SHAKEN",
    Throwing = "THROWING",
    /// When something last changed that a liquid with weight in it can feel.
    Wetted = "WETTED",
    /// No stamps, but the traits of its materials, and of those in the nine tiles around it.
    Holds = "HOLDS",
    Near = "NEAR",
    /// When a temperature in or next to it last changed, or could have. Only a world with heat or collapse has this.
    Heated = "HEATED",
    /// Only one with collapse has these: when a hold in or next to it last changed, when its other solids
    /// did, when its heaps did or what is next to them, and when something last landed in it.
    Reheld = "REHELD",
    Loosened = "LOOSENED",
    Heaped = "HEAPED",
    Landed = "LANDED",
    /// Only one with machines has these, and with them all others: when the shape of its circuits last changed,
    /// when something did that they may sense, when their power was last worked out, and when that was without a
    /// netlist.
    Rewired = "REWIRED",
    Switched = "SWITCHED",
    Evaluated = "EVALUATED",
    Traced = "TRACED",
    /// When a pump last pushed through its liquid.
    Pushed = "PUSHED",
}

/// A seam parts two columns on one tick of any two, so two looks miss no move.
pub const SWEEP_PATIENCE: u32 = 2;
/// Rows flow each way on alternate ticks, and a bid on one tick is looked at again on the next two.
pub const PRESSURE_PATIENCE: u32 = 2;
/// Four ticks take the checkerboard through all of its positions. No pass looks back further.
pub const CHECKERBOARD_PATIENCE: u32 = 4;
