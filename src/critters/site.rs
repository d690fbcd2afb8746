//! One cell of the arena, laid out alike on the host and the GPU.

use super::{Attack, Me};

macro_rules! shared_constants {
    ($($(#[$doc:meta])* $name:ident = $value:expr,)*) => {
        $($(#[$doc])* pub const $name: u32 = $value;)*
        /// The layout and the rules' numbers, for shaders.
#[cfg(feature = "app")]
        pub fn constants() -> &'static [(&'static str, u32)] {
            &[$((stringify!($name), $value),)*]
        }
    };
}

shared_constants! {
    /// The species' place in the roster, plus one; 0 if there is no critter.
    SPECIES_BITS = 0x3f,
    /// Turns of sleep left, counting the present one.
    SLEEP_BITS = 0x3f << 6,
    ONE_SLEEP = 1 << 6,
    MATING_BITS = 0x3f << 12,
    ONE_MATING = 1 << 12,
    /// It began the mating, so a baby is due if it outlives it.
    PARENT = 1 << 18,
    NEXT_MEAL_TIRES = 1 << 19,
    /// It has yet to act this turn.
    READY = 1 << 20,
    /// Belongs to the cell, and stays when the critter goes.
    HAS_FOOD = 1 << 21,
    /// Its last fight, as `fight_record` packs it. That is for spectators, and no rule reads it.
    FIGHT_BITS = 0x3ff << FIGHT_SHIFT,
    FIGHT_SHIFT = 22,
    SLEEP_TURNS = 20,
    MATING_TURNS = 40,
    /// One food grows for this many cells times turns.
    CELL_TURNS_PER_FOOD = 50 * 3000,
    FOR_ORDER = 0,
    FOR_WALK = 1,
    FOR_ATTACK = 2,
    FOR_DEFENCE = 3,
    FOR_TIE = 4,
    FOR_MEAL = 5,
    FOR_BIRTH = 6,
    FOR_BIRTHPLACE = 7,
}

/// What stands in the records for the attacks on a sleeper, when nobody is asked: the winner's and
/// the sleeper's. No other fight is won like that.
pub const UNASKED: [Attack; 2] = [Attack::Forfeit, Attack::Roar];

/// A fight as one side saw it, in [`FIGHT_BITS`]: two bits for its own attack, two for the other's,
/// and six for the other's species plus one.
pub fn fight_record(opponent: usize, own: Attack, other: Attack) -> u32 {
    (own as u32 | (other as u32) << 2 | (opponent as u32 + 1) << 4) << FIGHT_SHIFT
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Site {
    pub status: u32,
    /// Glyph, red, green and blue, from the top byte down. 0 until its species has been asked.
    pub look: u32,
}

impl Site {
    pub fn species(self) -> Option<usize> {
        (self.status & SPECIES_BITS).checked_sub(1).map(|species| species as usize)
    }

    pub fn has(self, bits: u32) -> bool {
        self.status & bits != 0
    }

    /// What a neighbour sees.
    pub fn glyph(self) -> u8 {
        match self.species() {
            Some(_) => (self.look >> 24) as u8,
            None if self.has(HAS_FOOD) => Me::FOOD as u8,
            None => Me::EMPTY as u8,
        }
    }

    /// What a spectator sees.
    #[cfg(feature = "app")]
    pub fn label(self) -> String {
        match () {
            () if self.has(MATING_BITS) => "<3".into(),
            () if self.has(SLEEP_BITS) => "zzz".into(),
            () => char::from(self.glyph()).into(),
        }
    }

    /// The cell without its critter.
    pub fn vacated(self) -> Self {
        Self { status: self.status & HAS_FOOD, look: 0 }
    }

    /// The cell with a critter that has yet to be born.
    pub fn settled_by(self, species: usize) -> Self {
        Self { status: self.vacated().status | READY | (species as u32 + 1), look: 0 }
    }
}
