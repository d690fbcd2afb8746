//! A game of critters as the worker runs it.

use std::path::Path;
use std::sync::Arc;

use web_time::Instant;

use super::contest::Contest;
use crate::Result;
use crate::app::notices::Notices;
use crate::app::runner::{Answer, Chores, Model, end_of};
use crate::critters::{ArenaView, Critter, Entrant, GpuArena, Score, Setup, Sighting, Tournament};
use crate::gpu::Gpu;

/// When the plot has this many samples, every other one goes.
const PLOT_SAMPLES: usize = 256;

pub struct Game {
    gpu: Arc<Gpu>,
    notices: Notices,
    arena: GpuArena,
    colors: Vec<[u8; 3]>,
    populations: Arc<Vec<Sample>>,
    /// Turns between samples.
    stride: u64,
    warned: Vec<bool>,
    followed: Option<Followed>,
    /// It is played between the game's own turns, and outlasts a restart.
    pub contest: Option<Contest>,
}

/// The critter that has been clicked.
#[derive(Clone)]
pub struct Followed {
    pub last_seen: Critter,
    /// How it died, once it has.
    pub death: Option<String>,
}

/// A turn, and how many of each species were alive.
pub type Sample = (u64, Vec<u64>);

#[derive(Clone)]
pub struct Standing {
    pub view: ArenaView,
    pub turn: u64,
    pub scores: Vec<Score>,
    pub colors: Vec<[u8; 3]>,
    pub populations: Arc<Vec<Sample>>,
    pub followed: Option<Followed>,
    /// With how much of it has been played, from 0 to 1, while it runs.
    pub tournament: Option<(Arc<Tournament>, Option<f32>)>,
}

impl Game {
    pub async fn new(gpu: &Arc<Gpu>, notices: &Notices, setup: &Setup) -> Result<Self> {
        GpuArena::check_fits(gpu, setup.size)?;
        let arena = GpuArena::new(gpu, &setup.arena()?).await?;
        let mut game = Self {
            gpu: gpu.clone(),
            notices: notices.clone(),
            colors: arena.colors().await?,
            warned: vec![false; arena.roster.len()],
            arena,
            populations: Arc::default(),
            stride: 1,
            followed: None,
            contest: None,
        };
        game.sample();
        game.warn();
        Ok(game)
    }

    /// If that fails, the game goes on as it was.
    pub async fn restart(&mut self, setup: &Setup) -> Result<()> {
        let game = Self::new(&self.gpu, &self.notices, setup).await?;
        *self = Self { contest: self.contest.take(), ..game };
        Ok(())
    }

    /// Follows the critter nearest to a point, within `reach` cells, if there is one.
    pub async fn follow(&mut self, point: [f64; 2], reach: u32) -> Result<()> {
        self.arena.watch_nearest(point, reach).await?;
        self.look().await
    }

    pub async fn stop_following(&mut self) -> Result<()> {
        self.followed = None;
        self.arena.watch(None).await
    }

    async fn look(&mut self) -> Result<()> {
        self.followed = match self.arena.sighting().await? {
            Some(Sighting::Alive(last_seen)) => Some(Followed { last_seen, death: None }),
            Some(Sighting::Dead(how)) => {
                self.followed.take().map(|it| Followed { death: Some(how), ..it })
            }
            None => None,
        };
        Ok(())
    }

    fn warn(&mut self) {
        for (species, warning) in self.arena.warnings() {
            if !std::mem::replace(&mut self.warned[species], true) {
                self.notices.outcome(&self.arena.roster[species].name, Err(warning));
            }
        }
    }

    /// Gives a species its changed behaviour, if it plays.
    pub async fn replace(&mut self, entrant: Entrant) -> Result<()> {
        let is_its = |playing: &Entrant| {
            playing.file.as_deref().is_some_and(|file: &Path| entrant.file.as_deref() == Some(file))
        };
        let Some(species) = self.arena.roster.iter().position(is_its) else { return Ok(()) };
        self.arena =
            GpuArena::new(&self.gpu, &self.arena.read().await?.with_entrant(species, entrant)?)
                .await?;
        (self.colors[species], self.warned[species]) = (self.arena.colors().await?[species], false);
        self.warn();
        self.look().await
    }

    fn sample(&mut self) {
        let (turn, samples) = (self.arena.turn(), Arc::make_mut(&mut self.populations));
        if samples.last().is_none_or(|(last, _)| turn >= last + self.stride) {
            samples.push((turn, self.arena.scores().iter().map(|score| score.alive).collect()));
        }
        if samples.len() == PLOT_SAMPLES {
            *samples = samples.drain(..).step_by(2).collect();
            self.stride = 2 * turn / PLOT_SAMPLES as u64;
        }
    }
}

impl Model for Game {
    type Report = Standing;
    // Only the GPU knows how many rounds a turn needs, so each batch is read back.
    const WAITS: bool = true;

    async fn step(&mut self, turns: u64) -> Result<()> {
        self.arena.step(turns).await?;
        self.sample();
        self.warn();
        self.look().await
    }

    async fn start(&mut self, turns: u64) -> Result<Answer<Instant>> {
        self.step(turns).await?;
        let end = Instant::now();
        Ok(Box::new(move || Ok(Some(end))))
    }

    fn ping(&mut self) -> Answer<Instant> {
        end_of(&self.gpu, self.gpu.mark())
    }

    async fn do_chores(&mut self, now: Instant, _: bool) -> Result<Chores> {
        let Some(contest) = self.contest.as_mut().filter(|it| it.progress().is_some()) else {
            return Ok(Chores::default());
        };
        if let Err(error) = contest.play_some(&self.gpu).await {
            contest.stop();
            self.notices.problem(error);
        }
        Ok(Chores { next: Some(now), has_news: true, ..Chores::default() })
    }

    fn report(&self) -> Standing {
        Standing {
            view: self.arena.view(),
            turn: self.arena.turn(),
            scores: self.arena.scores(),
            colors: self.colors.clone(),
            populations: self.populations.clone(),
            followed: self.followed.clone(),
            tournament: self.contest.as_ref().map(|it| (it.tournament.clone(), it.progress())),
        }
    }
}
