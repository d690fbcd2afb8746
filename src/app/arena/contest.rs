//! A tournament as the worker plays it: a little at a time, so that nothing else waits long.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use crate::Result;
use crate::critters::{Arena, GpuArena, Setup, Tournament};
use crate::gpu::Gpu;

const SLICE: Duration = Duration::from_millis(20);
/// Up to this, the CPU plays a turn in less time than the GPU takes to be asked for one.
const MOST_CPU_CELLS: usize = 128 * 128;
/// About how many cells times turns are played between looks at the clock.
const BATCH: usize = 1 << 15;

enum Engine {
    Cpu(Arena),
    Gpu(Box<GpuArena>),
}

pub struct Contest {
    pub tournament: Arc<Tournament>,
    /// The game under way.
    game: Option<Engine>,
    turn: u64,
    is_stopped: bool,
}

impl Engine {
    async fn new(gpu: &Arc<Gpu>, setup: &Setup) -> Result<Self> {
        if setup.roster.gpu_only().is_none() && setup.size.cells() <= MOST_CPU_CELLS {
            return Ok(Self::Cpu(setup.arena()?.on_cpu()?));
        }
        GpuArena::check_fits(gpu, setup.size)?;
        Ok(Self::Gpu(Box::new(GpuArena::new(gpu, &setup.arena()?).await?)))
    }
}

impl Contest {
    pub fn new(tournament: Tournament) -> Self {
        Self { tournament: Arc::new(tournament), game: None, turn: 0, is_stopped: false }
    }

    /// From 0 to 1, or none once it has ended.
    pub fn progress(&self) -> Option<f32> {
        let Tournament { games, turns, played, .. } = *self.tournament;
        let share = (played as f32 + self.turn as f32 / turns as f32) / games as f32;
        (played < games && !self.is_stopped).then_some(share)
    }

    /// The games that have ended still count.
    pub fn stop(&mut self) {
        (self.game, self.is_stopped) = (None, true);
    }

    pub async fn play_some(&mut self, gpu: &Arc<Gpu>) -> Result<()> {
        let started = Instant::now();
        while let Some(setup) = self.tournament.next_game().filter(|_| started.elapsed() < SLICE) {
            let engine = match &mut self.game {
                Some(engine) => engine,
                None => self.game.insert(Engine::new(gpu, &setup).await?),
            };
            let left = self.tournament.turns - self.turn;
            let turns = left.min((BATCH / setup.size.cells()).clamp(1, 16) as u64);
            let scores = match engine {
                Engine::Cpu(arena) => {
                    arena.step(turns);
                    arena.scores()
                }
                Engine::Gpu(arena) => arena.step(turns).await.map(|()| arena.scores())?,
            };
            self.turn += turns;
            if turns == left {
                Arc::make_mut(&mut self.tournament).record(&scores);
                (self.game, self.turn) = (None, 0);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use pollster::FutureExt;

    use super::*;
    use crate::world::Size;

    #[test]
    fn a_contest_in_slices_has_the_totals_of_whole_games_on_either_engine() {
        let gpu = crate::testing::gpu();
        for width in [60, 400] {
            let first = Setup { size: Size { width, height: 50 }, ..Setup::usual(7) };
            let mut whole = Tournament::new(first, 3, 45);
            let mut contest = Contest::new(whole.clone());
            while let Some(setup) = whole.next_game() {
                let mut arena = setup.arena().unwrap().on_cpu().unwrap();
                arena.step(45);
                whole.record(&arena.scores());
            }
            while contest.progress().is_some() {
                contest.play_some(&gpu).block_on().unwrap();
            }
            assert!(contest.tournament.ranking().eq(whole.ranking()));
            assert!(whole.ranking().next().is_some_and(|(best, wins)| best.kills > 0 && wins > 0));
        }
    }
}
