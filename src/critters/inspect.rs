//! What the program does with an arena besides playing: listing, comparing, and swapping a species.

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::arena::Books;
use super::site::{FIGHT_BITS, Site};
use super::{Arena, Entrant, Roster};
use crate::{Result, memory};

/// A critter in a listing.
#[derive(Serialize)]
pub(crate) struct Listed<'a> {
    pub species: &'a str,
    pub x: u32,
    pub y: u32,
    pub glyph: String,
}

impl Arena {
    /// A cell's site, and its memory if it has a critter.
    fn state(&self, cell: usize) -> (Site, &[u32]) {
        let site = self.sites[cell];
        (site, site.species().map_or(&[], |_| &self.memory[self.memory_range(cell)]))
    }

    /// In row order.
    pub(crate) fn critters(&self) -> impl Iterator<Item = Listed<'_>> {
        self.sites.iter().enumerate().filter_map(|(cell, site)| {
            let (species, (x, y)) = (&self.roster[site.species()?].name, self.position(cell));
            Some(Listed { species, x, y, glyph: site.label() })
        })
    }

    /// Sixteen hexadecimal digits that cover the whole state, but for what only spectators see.
    pub(crate) fn hash(&self) -> String {
        let mut hasher = Xxh3::new();
        let Books { turn, tallies, food_due, food_credit, watch: _ } = &self.books;
        let mut add =
            |numbers: &[u64]| numbers.iter().for_each(|n| hasher.update(&n.to_le_bytes()));
        add(&[self.size.width.into(), self.size.height.into(), self.seed, *turn]);
        add(&[(*food_due).into(), (*food_credit).into()]);
        tallies.iter().for_each(|it| add(&[it.alive, it.eaten, it.kills, it.due.into()]));
        for cell in (0..self.sites.len()).filter(|&cell| self.sites[cell].status != 0) {
            let (site, memory) = self.state(cell);
            add(&[cell as u64, (site.status & !FIGHT_BITS).into(), site.look.into()]);
            memory.iter().for_each(|&word| add(&[word.into()]));
        }
        format!("{:016x}", hasher.digest())
    }

    /// Where this arena, from the GPU, first differs from the CPU's.
    pub(crate) fn difference(&self, reference: &Self) -> Option<String> {
        let differ =
            format!("GPU and CPU differ after turn {} with seed {}", self.turn(), self.seed);
        match (0..self.sites.len()).find(|&cell| self.state(cell) != reference.state(cell)) {
            Some(cell) => Some(format!(
                "{differ} at {:?}: {:x?} against {:x?}",
                self.position(cell),
                self.state(cell),
                reference.state(cell)
            )),
            None => (self.books != reference.books)
                .then(|| format!("{differ}: {:?} against {:?}", self.books, reference.books)),
        }
    }

    /// The same game with one species' behaviour replaced. Its critters are born again where they
    /// stand, since their memory may now mean something else.
    pub(crate) fn with_entrant(self, species: usize, entrant: Entrant) -> Result<Self> {
        let mut entrants = self.roster.to_vec();
        entrants[species] = entrant;
        let roster = Roster::new(entrants)?;
        let (old_words, words) = (self.roster.memory_words(), roster.memory_words());
        let (mut memory, mut sites) = (memory::zeroed(self.sites.len() * words)?, self.sites);
        let memories = memory.chunks_mut(words).zip(self.memory.chunks(old_words));
        for (site, (new, old)) in sites.iter_mut().zip(memories) {
            if site.species() == Some(species) {
                site.look = 0;
            }
            new.iter_mut().zip(old).for_each(|(new, old)| *new = *old);
        }
        Ok(Self { roster, sites, memory, ..self })
    }
}
