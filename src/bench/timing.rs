//! Timing an engine: several runs from the same start, by the wall clock, to completion.

use std::time::Instant;

use crate::Result;

const SHORTEST_SECONDS: f64 = 0.2;
const RUNS: usize = 3;

#[derive(Clone, Copy)]
pub struct Timing {
    /// From the start of each run.
    pub ticks: u64,
    /// The median.
    pub ticks_per_second: f64,
    /// From the slowest run to the fastest, as a share of the median.
    pub spread: f64,
}

#[derive(Clone, Copy)]
pub struct Plan {
    /// As the user asked.
    pub ticks: Option<u64>,
    /// Without `ticks`: after this many the scene is no longer what its name says, so a fast engine
    /// starts over instead of being timed on a world that has come to rest.
    pub lifetime: u64,
    /// Seconds that one run may take, even if that is fewer ticks than were asked for.
    pub patience: f64,
}

impl Plan {
    /// `start` makes an engine, untimed, and `step` runs ticks on it.
    pub fn time<E>(
        self,
        mut start: impl FnMut() -> Result<E>,
        step: impl Fn(&mut E, u64) -> Result<()>,
    ) -> Result<Timing> {
        let seconds_for = |engine: &mut E, ticks| {
            let started = Instant::now();
            step(engine, ticks).map(|()| started.elapsed().as_secs_f64())
        };
        // On the GPU the first tick may compile shaders, so the second tells the pace.
        let mut engine = start()?;
        let mut pace = seconds_for(&mut engine, 1)?;
        if self.patience.is_infinite() {
            pace = seconds_for(&mut engine, 1)?;
        }
        drop(engine);
        let fitting = |seconds: f64| ((seconds / pace).ceil() as u64).max(1);
        let ticks = self
            .ticks
            .unwrap_or(fitting(1.2 * SHORTEST_SECONDS).min(self.lifetime))
            .min(fitting(self.patience));

        let mut rates = [0.0; RUNS];
        for rate in &mut rates {
            let (mut seconds, mut done) = (0.0, 0);
            while done == 0 || self.ticks.is_none() && seconds < SHORTEST_SECONDS {
                seconds += seconds_for(&mut start()?, ticks)?;
                done += ticks;
            }
            *rate = done as f64 / seconds;
        }
        rates.sort_by(f64::total_cmp);
        let median = rates[RUNS / 2];
        Ok(Timing {
            ticks,
            ticks_per_second: median,
            spread: (rates[RUNS - 1] - rates[0]) / median,
        })
    }
}
