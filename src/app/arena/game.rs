//! A game of critters as the worker runs it.

use std::path::Path;
use std::sync::Arc;

use crate::Result;
use crate::app::notices::Notices;
use crate::app::runner::Model;
use crate::critters::{ArenaView, Entrant, GpuArena, Score, Setup};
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
        };
        game.sample();
        game.warn();
        Ok(game)
    }

    /// If that fails, the game goes on as it was.
    pub async fn restart(&mut self, setup: &Setup) -> Result<()> {
        *self = Self::new(&self.gpu, &self.notices, setup).await?;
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
        Ok(())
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

    async fn step(&mut self, turns: u64) -> Result<()> {
        self.arena.step(turns).await?;
        self.sample();
        self.warn();
        Ok(())
    }

    fn report(&self) -> Standing {
        Standing {
            view: self.arena.view(),
            turn: self.arena.turn(),
            scores: self.arena.scores(),
            colors: self.colors.clone(),
            populations: self.populations.clone(),
        }
    }
}
