//! The CPU reference: the rules of the game, one critter after another.

use super::arena::Watch;
use super::site::*;
use super::species::MEMORY_WORDS;
use super::{Arena, Attack, Me, Move, Species};
use crate::dice::{Dice, scramble};
use crate::{Error, Result};

const UNSEEN: [u8; 4] = [Me::EMPTY as u8; 4];

impl Arena {
    /// Makes ready for [`Self::step`]. Fails if a species has no Rust version.
    pub(crate) fn on_cpu(mut self) -> Result<Self> {
        if let Some(entrant) = self.roster.gpu_only() {
            let name = &entrant.name;
            return Err(Error::Invalid(format!(
                "`{name}` is written in WGSL, so it runs on the GPU only"
            )));
        }
        for cell in 0..self.sites.len() {
            if self.sites[cell].species().is_some() && self.sites[cell].look == 0 {
                self.give_life(cell);
            }
        }
        Ok(self)
    }

    /// Plays `turns` turns.
    pub fn step(&mut self, turns: u64) {
        for _ in 0..turns {
            let ready = (0..self.sites.len()).filter(|&cell| self.sites[cell].has(READY));
            // No two cells draw the same number.
            let mut order: Vec<_> = ready.map(|cell| (self.draw(cell, FOR_ORDER), cell)).collect();
            order.sort_unstable();
            for (_, cell) in order {
                // It may have been killed or courted since the turn began.
                if self.sites[cell].has(READY) {
                    self.act(cell);
                }
            }
            self.age();
            self.add_babies_and_food();
            self.books.turn += 1;
        }
    }

    /// The GPU counts turns in one word.
    fn draw(&self, cell: usize, purpose: u32) -> u32 {
        Dice::new(self.seed, self.books.turn % (1 << 32)).draw(cell as u32, 0, purpose)
    }

    fn next_to(&self, cell: usize, direction: Move) -> usize {
        let ((x, y), width, height) = (self.position(cell), self.size.width, self.size.height);
        let (x, y) = match direction {
            Move::North => (x, (y + height - 1) % height),
            Move::East => ((x + 1) % width, y),
            Move::South => (x, (y + 1) % height),
            Move::West => ((x + width - 1) % width, y),
            Move::Stay => (x, y),
        };
        (y * width + x) as usize
    }

    fn species_at(&self, cell: usize) -> usize {
        self.sites[cell].species().expect("there is a critter")
    }

    /// Puts a question to the critter in `cell`, and then notes how it looks.
    fn ask<T>(
        &mut self,
        cell: usize,
        (dice, neighbors): (u32, [u8; 4]),
        question: impl FnOnce(&dyn Species, &mut Me) -> T,
    ) -> T {
        let species =
            self.roster[self.species_at(cell)].rust.as_deref().expect("checked by on_cpu");
        let (kept, world_size) = (self.memory_range(cell), (self.size.width, self.size.height));
        let position = self.position(cell);
        let mut me = Me { memory: [0; MEMORY_WORDS], position, world_size, neighbors, dice };
        me.memory[..kept.len()].copy_from_slice(&self.memory[kept.clone()]);
        let answer = question(species, &mut me);
        self.memory[kept.clone()].copy_from_slice(&me.memory[..kept.len()]);
        let glyph = Some(species.glyph(&me)).filter(char::is_ascii_graphic).unwrap_or('?');
        let [red, green, blue] = species.color(&me);
        self.sites[cell].look = u32::from_be_bytes([glyph as u8, red, green, blue]);
        answer
    }

    fn give_life(&mut self, cell: usize) {
        let memory = self.memory_range(cell);
        self.memory[memory].fill(0);
        self.ask(cell, (self.draw(cell, FOR_BIRTH), UNSEEN), |species, me| species.born(me));
    }

    fn act(&mut self, from: usize) {
        self.sites[from].status &= !READY;
        let seen = Move::DIRECTIONS.map(|way| self.sites[self.next_to(from, way)].glyph());
        let way = self.ask(from, (self.draw(from, FOR_WALK), seen), |species, me| species.walk(me));
        let (to, species) = (self.next_to(from, way), self.species_at(from));
        match self.sites[to].species() {
            _ if to == from => {}
            None => self.enter(from, to),
            Some(other) if other == species => self.mate(from, to),
            Some(_) => match self.fight(from, to) {
                (true, [attack, defence]) => {
                    self.record_kill((from, attack), (to, defence));
                    self.enter(from, to);
                }
                (false, [attack, defence]) => {
                    self.record_kill((to, defence), (from, attack));
                    self.sites[from] = self.sites[from].vacated();
                }
            },
        }
    }

    fn mate(&mut self, suitor: usize, partner: usize) {
        if !self.sites[partner].has(MATING_BITS) {
            let mating = (MATING_TURNS + 1) * ONE_MATING;
            self.sites[suitor].status |= mating | PARENT;
            self.sites[partner].status = self.sites[partner].status & !READY | mating;
        }
    }

    /// Whether the attacker wins, with its attack and the defender's.
    fn fight(&mut self, from: usize, to: usize) -> (bool, [Attack; 2]) {
        if self.sites[to].has(SLEEP_BITS) {
            return (true, UNASKED);
        }
        let (attacker, defender) = (self.sites[from].glyph(), self.sites[to].glyph());
        let mut choice = |cell, purpose, opponent: u8| -> Attack {
            let senses = (self.draw(from, purpose), UNSEEN);
            self.ask(cell, senses, |species, me| species.fight(me, opponent.into()))
        };
        let (attack, defence) =
            (choice(from, FOR_ATTACK, defender), choice(to, FOR_DEFENCE, attacker));
        let wins_tie = attack == defence && self.draw(from, FOR_TIE) % 2 == 1;
        (wins_tie || attack.beats(defence), [attack, defence])
    }

    /// Each side is a cell and an attack.
    fn record_kill(
        &mut self,
        (winner, won_by): (usize, Attack),
        (loser, lost_by): (usize, Attack),
    ) {
        let [winners, losers] = [winner, loser].map(|cell| self.species_at(cell));
        self.books.tallies[winners].kills += 1;
        self.books.tallies[losers].alive -= 1;
        let status = &mut self.sites[winner].status;
        *status = *status & !FIGHT_BITS | fight_record(losers, won_by, lost_by);
        if self.books.watch.place == loser as u32 + 1 {
            let defeat = fight_record(winners, lost_by, won_by);
            self.books.watch = Watch { place: 0, defeat, defeat_turn: self.books.turn as u32 };
        }
    }

    fn enter(&mut self, from: usize, to: usize) {
        let (mover, food) = (self.sites[from], self.sites[to].status & HAS_FOOD);
        self.sites[to] = Site { status: mover.status & !HAS_FOOD | food, ..mover };
        self.sites[from] = mover.vacated();
        let (old, new) = (self.memory_range(from), self.memory_range(to));
        self.memory.copy_within(old, new.start);
        if self.books.watch.place == from as u32 + 1 {
            self.books.watch.place = to as u32 + 1;
        }

        let senses = (self.draw(from, FOR_MEAL), UNSEEN);
        if food != 0 && self.ask(to, senses, |species, me| species.eat(me)) {
            let species = self.species_at(to);
            self.books.tallies[species].eaten += 1;
            self.sites[to].status ^= HAS_FOOD | NEXT_MEAL_TIRES;
            if mover.has(NEXT_MEAL_TIRES) {
                self.sites[to].status |= (SLEEP_TURNS + 1) * ONE_SLEEP;
            }
        }
    }

    fn age(&mut self) {
        for site in &mut self.sites {
            let Some(species) = site.species() else { continue };
            site.status -= u32::from(site.has(SLEEP_BITS)) * ONE_SLEEP;
            site.status -= u32::from(site.has(MATING_BITS)) * ONE_MATING;
            if site.has(PARENT) && !site.has(MATING_BITS) {
                site.status &= !PARENT;
                self.books.tallies[species].due += 1;
            }
            if !site.has(SLEEP_BITS | MATING_BITS) {
                site.status |= READY;
            }
        }
    }

    /// No more of a kind can be due than there are free cells, so a full world has no births.
    fn add_babies_and_food(&mut self) {
        let (cells, food) = (self.sites.len() as u32, self.roster.len());
        let free = cells - self.books.tallies.iter().map(|tally| tally.alive as u32).sum::<u32>();
        let place = |arena: &Self, kind: usize, ticket: u32| {
            (scramble(arena.draw(kind, FOR_BIRTHPLACE) ^ ticket) % cells) as usize
        };
        for species in 0..self.roster.len() {
            self.books.tallies[species].due = self.books.tallies[species].due.min(free);
            for ticket in 0..self.books.tallies[species].due {
                let cell = place(self, species, ticket);
                if self.sites[cell].species().is_none() {
                    self.sites[cell] = self.sites[cell].settled_by(species);
                    self.give_life(cell);
                    self.books.tallies[species].alive += 1;
                    self.books.tallies[species].due -= 1;
                }
            }
        }
        let credit = self.books.food_credit + cells;
        self.books.food_credit = credit % CELL_TURNS_PER_FOOD;
        self.books.food_due = (self.books.food_due + credit / CELL_TURNS_PER_FOOD).min(free);
        for ticket in 0..self.books.food_due {
            let cell = place(self, food, ticket);
            if self.sites[cell].status == 0 {
                self.sites[cell].status = HAS_FOOD;
                self.books.food_due -= 1;
            }
        }
    }
}
