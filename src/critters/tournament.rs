//! Games over a run of seeds, and their totals. The caller plays them.

use super::{Score, Setup};

#[derive(Clone)]
pub struct Tournament {
    first: Setup,
    pub games: u64,
    /// Of each game.
    pub turns: u64,
    pub played: u64,
    /// These two are in the order of the roster.
    pub totals: Vec<Score>,
    pub wins: Vec<u64>,
}

impl Tournament {
    /// The seeds count up from that of the `first` game.
    pub fn new(first: Setup, games: u64, turns: u64) -> Self {
        let blank = |name| Score { name, alive: 0, eaten: 0, kills: 0, score: 0 };
        let totals = first.roster.iter().map(|it| blank(it.name.clone())).collect();
        Self { wins: vec![0; first.roster.len()], first, games, turns, played: 0, totals }
    }

    pub fn next_game(&self) -> Option<Setup> {
        let seed = self.first.seed.wrapping_add(self.played);
        (self.played < self.games).then(|| Setup { seed, ..self.first.clone() })
    }

    /// Counts that game. One that ends in a tie is won by nobody.
    pub fn record(&mut self, scores: &[Score]) {
        self.played += 1;
        for ((own, total), wins) in scores.iter().zip(&mut self.totals).zip(&mut self.wins) {
            *wins += u64::from(scores.iter().filter(|it| it.score >= own.score).count() == 1);
            total.alive += own.alive;
            total.eaten += own.eaten;
            total.kills += own.kills;
            total.score += own.score;
        }
    }

    /// Each species' totals and wins, the best first.
    pub fn ranking(&self) -> impl Iterator<Item = (&Score, u64)> {
        let mut ranking: Vec<_> = self.totals.iter().zip(self.wins.iter().copied()).collect();
        ranking.sort_by_key(|&(total, wins)| std::cmp::Reverse((wins, total.score)));
        ranking.into_iter()
    }

    pub fn caption(&self) -> String {
        let Self { played, turns, .. } = self;
        format!("Totals of {played} games of {turns} turns, from seed {}", self.first.seed)
    }
}
