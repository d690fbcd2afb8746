//! What a species is asked, and what a critter knows when it answers.

/// How many words of memory a critter has.
pub(super) const MEMORY_WORDS: usize = 8;

/// Where a critter goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Toward row 0.
    North,
    /// Away from column 0.
    East,
    /// Away from row 0.
    South,
    /// Toward column 0.
    West,
    /// Nowhere.
    Stay,
}

impl Move {
    /// The four moves that go somewhere, clockwise from north.
    pub const DIRECTIONS: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
}

/// What a critter does in a fight. Anything beats a forfeit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attack {
    /// Beats a scratch.
    Roar,
    /// Beats a pounce.
    Scratch,
    /// Beats a roar.
    Pounce,
    /// Beats nothing.
    Forfeit,
}

impl Attack {
    pub(super) fn beats(self, other: Self) -> bool {
        use Attack::{Forfeit, Pounce, Roar, Scratch};
        matches!((self, other), (Roar, Scratch) | (Scratch, Pounce) | (Pounce, Roar))
            || other == Forfeit && self != Forfeit
    }
}

/// One critter, as its species sees it.
#[derive(Clone, Debug)]
pub struct Me {
    /// The critter's own state, all zero at birth.
    pub memory: [u32; MEMORY_WORDS],
    pub(super) position: (u32, u32),
    pub(super) world_size: (u32, u32),
    pub(super) neighbors: [u8; 4],
    pub(super) dice: u32,
}

impl Me {
    /// What [`Self::neighbor`] says of an empty cell.
    pub const EMPTY: char = ' ';
    /// What [`Self::neighbor`] says of a cell with food and no critter.
    pub const FOOD: char = '.';

    /// The glyph in the next cell. A critter looks round only in [`Species::walk`]; at other times
    /// every cell seems empty.
    pub fn neighbor(&self, direction: Move) -> char {
        self.neighbors.get(direction as usize).map_or(Self::EMPTY, |&glyph| glyph.into())
    }

    /// Column and row.
    pub fn position(&self) -> (u32, u32) {
        self.position
    }

    /// Width and height.
    pub fn world_size(&self) -> (u32, u32) {
        self.world_size
    }

    /// A number from 0 up to, but not including, `choices`.
    pub fn random(&mut self, choices: u32) -> u32 {
        self.dice = self.dice.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let word = (self.dice ^ self.dice >> 15).wrapping_mul(0x85eb_ca6b);
        (word ^ word >> 16) % choices.max(1)
    }
}

/// The behaviour of a kind of critter. All but the name has a default.
pub trait Species: Send + Sync {
    /// What the scoreboard calls it.
    fn name(&self) -> &str;

    /// Sets up a new critter's memory.
    fn born(&self, _me: &mut Me) {}

    /// Whether to eat the food that it has moved onto.
    fn eat(&self, _me: &mut Me) -> bool {
        false
    }

    /// How to meet an opponent with the given glyph.
    fn fight(&self, _me: &mut Me, _opponent: char) -> Attack {
        Attack::Forfeit
    }

    /// Where to go this turn.
    fn walk(&self, _me: &mut Me) -> Move {
        Move::Stay
    }

    /// Red, green and blue. It is asked again after each of the questions above.
    fn color(&self, _me: &Me) -> [u8; 3] {
        [0; 3]
    }

    /// What others see. Anything but a visible ASCII character shows as `?`.
    fn glyph(&self, _me: &Me) -> char {
        '?'
    }
}
