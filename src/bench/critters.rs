//! The arena's rows: the GPU against the CPU reference, sparse and nearly full.

use pollster::FutureExt;

use super::{Benchmark, Row};
use crate::Result;
use crate::critters::{DEFAULT_FOOD_PERCENT, GpuArena, Roster, Setup};

impl Benchmark {
    /// `fullness` is the share of cells with a critter, if not that of the default game.
    pub(super) fn measure_critters(&self, name: &str, fullness: Option<f64>) -> Result<Row> {
        let size = self.size_for(name);
        let roster = Roster::choose(&[], &[])?;
        let count = fullness.map(|share| (share * (size.cells() / roster.len()) as f64) as u64);
        let setup =
            Setup { size, seed: self.seed, count, food_percent: DEFAULT_FOOD_PERCENT, roster };
        GpuArena::check_fits(&self.gpu, size)?;
        let arena = setup.arena()?.on_cpu()?;
        // Fights soon thin a crowd out.
        let lifetime = if fullness.is_some() { 4 } else { 64 };
        let own = self.plan(lifetime).time(
            || GpuArena::new(&self.gpu, &arena).block_on(),
            |it, turns| it.step(turns).block_on(),
        )?;
        let cpu = self.cpu_plan(lifetime).time(
            || Ok(arena.clone()),
            |arena, turns| {
                arena.step(turns);
                Ok(())
            },
        )?;
        let critters = Some(arena.scores().iter().map(|score| score.alive).sum());
        Ok(Row { critters, ..Row::new(name, size, own, None, cpu) })
    }
}
