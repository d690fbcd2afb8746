//! Stateless random draws: a hash of seed, tick, position and purpose.
//!
//! `shaders/dice.wgsl` does the same on the GPU.

/// Why a draw is made. Each purpose has its own stream, and some use the next few numbers too.
pub mod purpose {
    macro_rules! purposes {
        ($($name:ident = $value:expr,)*) => {
            $(pub const $name: u32 = $value;)*
            pub const ALL: &[(&str, u32)] = &[$((stringify!($name), $value),)*];
        };
    }
    purposes! {
        MIRROR = 0,
        ACT = 1,
        FIRST_TRY = 9,
        LEAN = 17,
        EXCHANGE = 18,
        FLOW_PICK = 20,
        FLOW_CHANCE = 21,
        CORNER_ORDER = 22,
        SHADE = 23,
        EPICENTRE = 25,
        THROW = 26,
        WANDER = 27,
        SURFACE = 28,
        OFFER = 29,
        ACCEPT = 30,
        CHOOSY = 31,
        DRAG = 32,
        BREAK = 34,
        CHANGE = 35,
        CONDUCT_DOWN = 36,
        CONDUCT_ACROSS = 43,
        CONVECT = 50,
        RADIATE = 53,
        CAPSIZE = 57,
        BACK_OFF = 58,
        DISPLACE = 59,
        DRIFT = 60,
        SWELL = 61,
        SPILL = 62,
        MIX = 63,
        REACT = 64,
        // Each reaction takes a few, so this comes after any.
        SCATTER = 1 << 20,
    }
}

/// Chances finer than a byte are counted out of this.
pub const CERTAIN: u32 = 1 << 24;

/// Scrambles a word so that every input bit affects every output bit.
pub fn scramble(mut word: u32) -> u32 {
    word = (word ^ (word >> 16)).wrapping_mul(0x85eb_ca6b);
    word = (word ^ (word >> 13)).wrapping_mul(0xc2b2_ae35);
    word ^ (word >> 16)
}

fn mix(parts: &[u64]) -> u32 {
    parts.iter().fold(0x5a4d_5eed, |key, &part| scramble(key ^ part as u32))
}

/// How far the wind's pattern has risen: half a cell a tick, from a height that the seed picks.
pub fn wind_height(seed: u64, tick: u64) -> u32 {
    mix(&[seed >> 32, seed]).wrapping_add((tick / 2) as u32)
}

/// The draws of one tick.
#[derive(Clone, Copy, Debug)]
pub struct Dice {
    pub key: u32,
}

impl Dice {
    pub fn new(seed: u64, tick: u64) -> Self {
        Self { key: mix(&[seed >> 32, seed, tick >> 32, tick]) }
    }

    /// For a tick that fits a word, the key is `scramble(this ^ tick)`.
    #[cfg(feature = "app")]
    pub fn key_before_tick(seed: u64) -> u32 {
        mix(&[seed >> 32, seed, 0])
    }

    /// The draws for a fast particle's further moves. Lap 0 has the tick's own.
    pub fn in_lap(self, lap: u8) -> Self {
        Self { key: self.key.wrapping_add(u32::from(lap).wrapping_mul(0x632b_e5ab)) }
    }

    /// A random word for one position. Both coordinates are below 65,536, or `y` is 0.
    pub fn draw(self, x: u32, y: u32, purpose: u32) -> u32 {
        let stream = scramble(self.key.wrapping_add(purpose.wrapping_mul(0x9e37_79b9)));
        scramble(stream ^ (x | y << 16))
    }

    /// A fair coin. One draw serves 32 cells of a column, which is how the GPU takes them.
    pub fn coin(self, x: u32, y: u32, purpose: u32) -> bool {
        self.draw(x, y / 32, purpose) >> (y % 32) & 1 == 1
    }

    /// A number made of `bits` coins, from `purpose` upward.
    pub fn coins(self, x: u32, y: u32, purpose: u32, bits: u32) -> u32 {
        (0..bits).map(|bit| u32::from(self.coin(x, y, purpose + bit)) << bit).sum()
    }

    /// Whether ties between a move to the left and one to the right go to the left this tick.
    pub fn leans_left(self) -> bool {
        self.coin(0, 0, purpose::LEAN)
    }
}

/// Whether a draw comes up, given a chance out of [`CERTAIN`]. The low byte stays free for use.
pub fn succeeds(draw: u32, chance: u32) -> bool {
    draw >> 8 < chance
}
