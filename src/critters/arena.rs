//! The state of a game, as plain data on the host.

use std::sync::Arc;

use serde::Serialize;

use super::site::{HAS_FOOD, Site};
use super::{Entrant, Roster, Species};
use crate::dice::Dice;
use crate::world::Size;
use crate::{Error, Result, memory};

pub const DEFAULT_SIZE: Size = Size { width: 60, height: 50 };
pub const DEFAULT_FOOD_PERCENT: f64 = 5.0;
const DEFAULT_COUNT: usize = 25;
const MAX_CELLS: usize = 8192 * 8192;

/// How a game starts.
#[derive(Clone)]
pub struct Setup {
    pub size: Size,
    pub seed: u64,
    /// Critters of each species, if not as dense as in the default game.
    pub count: Option<u64>,
    pub food_percent: f64,
    pub roster: Roster,
}

/// How a species is doing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The species.
    pub name: String,
    /// Its critters in the arena.
    pub alive: u64,
    /// The food that they, living or dead, have eaten.
    pub eaten: u64,
    /// The fights that they have won.
    pub kills: u64,
    /// The sum of the three.
    pub score: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub alive: u64,
    pub eaten: u64,
    pub kills: u64,
    /// Babies that are looking for a free cell.
    pub due: u32,
}

/// The one critter that a spectator follows. `Watch` in `ledger.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Watch {
    /// Its cell plus one, or 0 if it is dead or there is none.
    pub place: u32,
    /// Its record of the fight that killed it, or 0, and how many turns had been played before
    /// that.
    pub defeat: u32,
    pub defeat_turn: u32,
}

/// All of a game that is not kept by cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Books {
    pub turn: u64,
    pub tallies: Vec<Tally>,
    pub food_due: u32,
    /// Cells times turns toward the next food.
    pub food_credit: u32,
    pub watch: Watch,
}

impl Books {
    pub fn scores(&self, roster: &Roster) -> Vec<Score> {
        let score = |(entrant, &Tally { alive, eaten, kills, .. }): (&Entrant, &Tally)| Score {
            name: entrant.name.clone(),
            alive,
            eaten,
            kills,
            score: alive + eaten + kills,
        };
        roster.iter().zip(&self.tallies).map(score).collect()
    }
}

/// A game of critters on a grid that wraps on all four sides.
#[derive(Clone)]
pub struct Arena {
    pub(super) size: Size,
    pub(super) seed: u64,
    pub(super) roster: Roster,
    pub(super) books: Books,
    pub(super) sites: Vec<Site>,
    /// The roster's number of words for each cell. Those of a cell without a critter mean nothing.
    pub(super) memory: Vec<u32>,
}

impl Setup {
    /// The default game.
    #[cfg(feature = "app")]
    pub fn usual(seed: u64) -> Self {
        let roster = Roster::choose(&[], &[]).expect("the built-in species make a roster");
        Self { size: DEFAULT_SIZE, seed, count: None, food_percent: DEFAULT_FOOD_PERCENT, roster }
    }

    /// As dense as the default game.
    pub fn usual_count(&self) -> u64 {
        let usual = DEFAULT_SIZE.cells();
        ((DEFAULT_COUNT * self.size.cells() + usual / 2) / usual).max(1) as u64
    }

    /// Critters of each species. Fails if they, or the world, are too many.
    pub fn checked_count(&self) -> Result<u64> {
        let (size, cells, species) = (self.size, self.size.cells(), self.roster.len());
        if cells > MAX_CELLS {
            return Err(Error::Invalid(format!(
                "an arena holds at most 8192x8192 cells, not {size}"
            )));
        }
        let most = (cells / species) as u64;
        match self.count.unwrap_or(self.usual_count()) {
            count if count <= most => Ok(count),
            count => Err(Error::Invalid(format!(
                "too many critters: {count} each of {species} species do not fit in {size}, which holds {most} of each"
            ))),
        }
    }

    /// Scatters critters and food. A back end has the critters born when it takes the arena.
    pub fn arena(&self) -> Result<Arena> {
        let (count, cells) = (self.checked_count()?, self.size.cells());
        let mut critters_left = vec![count; self.roster.len()];
        let mut food_left = (cells as f64 * self.food_percent / 100.0).round() as u64;
        let dice = Dice::new(self.seed, u64::MAX);
        // Each cell draws one of the cells that are left, and takes what that rank stands for.
        let populate = |cell: u32| {
            let left = cells as u64 - u64::from(cell);
            let rank = |purpose| (u64::from(dice.draw(cell, 0, purpose)) * left) >> 32;
            let mut site = Site::default();
            if rank(0) < food_left {
                food_left -= 1;
                site.status = HAS_FOOD;
            }
            let mut rank = rank(1);
            for (species, left) in critters_left.iter_mut().enumerate() {
                if rank < *left {
                    *left -= 1;
                    return site.settled_by(species);
                }
                rank -= *left;
            }
            site
        };
        let tallies = vec![Tally { alive: count, ..Tally::default() }; self.roster.len()];
        Ok(Arena {
            size: self.size,
            seed: self.seed,
            roster: self.roster.clone(),
            books: Books { tallies, ..Books::default() },
            sites: memory::collect((0..cells as u32).map(populate))?,
            memory: memory::zeroed(cells * self.roster.memory_words())?,
        })
    }
}

impl Arena {
    /// A game with `count` critters of each species, and food on 5% of the cells.
    pub fn new(
        width: u32,
        height: u32,
        count: u64,
        seed: u64,
        species: &[Arc<dyn Species>],
    ) -> Result<Self> {
        let roster = Roster::new(species.iter().cloned().map(Entrant::in_rust).collect())?;
        let (size, count) = (Size::new(width, height)?, Some(count));
        Setup { size, seed, count, food_percent: DEFAULT_FOOD_PERCENT, roster }.arena()?.on_cpu()
    }

    /// How many turns have been played.
    pub fn turn(&self) -> u64 {
        self.books.turn
    }

    /// The scoreboard, in the order in which the species were given.
    pub fn scores(&self) -> Vec<Score> {
        self.books.scores(&self.roster)
    }

    pub(super) fn position(&self, cell: usize) -> (u32, u32) {
        (cell as u32 % self.size.width, cell as u32 / self.size.width)
    }

    pub(super) fn memory_range(&self, cell: usize) -> std::ops::Range<usize> {
        let words = self.memory.len() / self.sites.len();
        cell * words..(cell + 1) * words
    }
}

impl std::fmt::Debug for Arena {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Arena({} at turn {})", self.size, self.turn())
    }
}
