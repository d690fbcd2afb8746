//! How many ticks to run, and when, so that speed follows the clock.

use std::time::Duration;

use web_time::Instant;

/// The rate is measured over about this long.
const RATE_WINDOW: Duration = Duration::from_millis(750);
/// Time that was lost to a stall beyond this is not made up for.
const LONGEST_DEBT: f64 = 0.25;

pub struct Pacer {
    /// Ticks a second; infinite for as fast as possible.
    speed: f64,
    /// A batch takes about this long at most, so that frames get their turn on the GPU.
    slice: Duration,
    owed: f64,
    last: Instant,
    seconds_per_tick: Option<f64>,
    window: (Instant, u64),
    /// Ticks a second, once measured.
    pub rate: Option<f64>,
}

impl Pacer {
    pub fn new(speed: f64, slice: Duration, now: Instant) -> Self {
        Self {
            speed,
            slice,
            owed: 1.0,
            last: now,
            seconds_per_tick: None,
            window: (now, 0),
            rate: None,
        }
    }

    /// The ticks to run now, which may be none.
    pub fn due(&mut self, now: Instant) -> u64 {
        let fitting = self.seconds_per_tick.map_or(1.0, |pace| self.slice.as_secs_f64() / pace);
        let elapsed = (now - self.last).as_secs_f64().max(1e-9);
        self.owed =
            (self.owed + elapsed * self.speed).min(1.5 + (LONGEST_DEBT * self.speed).min(1e9));
        self.last = now;
        self.owed.min(fitting.max(1.0)) as u64
    }

    pub fn ran(&mut self, ticks: u64, now: Instant) {
        self.owed -= ticks as f64;
        // A quick batch is trusted only so far, since the world may wake up.
        let pace = (now - self.last).as_secs_f64().max(1e-9) / ticks as f64;
        self.seconds_per_tick = Some(pace.max(self.seconds_per_tick.map_or(0.0, |old| old / 2.0)));
        self.window.1 += ticks;
        if now - self.window.0 >= RATE_WINDOW {
            self.rate = Some(self.window.1 as f64 / (now - self.window.0).as_secs_f64());
            self.window = (now, 0);
        }
    }

    /// When to ask again. Ticks that are due sooner than a display could show them share a batch.
    pub fn next(&self) -> Instant {
        let wait = (1.0 - self.owed) / self.speed;
        self.last
            + if wait > 0.0 {
                Duration::from_secs_f64(wait).max(self.slice / 3)
            } else {
                Duration::ZERO
            }
    }

    pub fn is_behind(&self) -> bool {
        self.speed.is_finite() && self.rate.is_some_and(|rate| rate < 0.85 * self.speed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SLICE: Duration = Duration::from_millis(12);

    /// The ticks run in ten seconds of a pretended clock, and the longest batch.
    fn play(speed: f64, tick_cost: Duration) -> (Pacer, u64, Duration) {
        let start = Instant::now();
        let (mut pacer, mut now) = (Pacer::new(speed, SLICE, start), start);
        let (mut total, mut longest) = (0, Duration::ZERO);
        while now < start + Duration::from_secs(10) {
            let ticks = pacer.due(now);
            if ticks > 0 {
                now += tick_cost * ticks as u32;
                pacer.ran(ticks, now);
            }
            (total, longest) = (total + ticks, longest.max(tick_cost * ticks as u32));
            now = now.max(pacer.next());
        }
        (pacer, total, longest)
    }

    #[test]
    fn speed_follows_the_clock() {
        for speed in [1.0, 10.0, 144.0, 5000.0] {
            let (pacer, total, _) = play(speed, Duration::from_micros(50));
            assert!(
                (total as f64 - 10.0 * speed).abs() <= 1.0 + speed / 100.0,
                "{total} at {speed}"
            );
            assert!(!pacer.is_behind());
        }
    }

    #[test]
    fn a_slow_gpu_slows_the_world_and_keeps_batches_short() {
        let (pacer, total, longest) = play(1000.0, Duration::from_millis(5));
        assert!((1990..=2010).contains(&total), "{total}");
        assert!(longest <= SLICE && pacer.is_behind());
    }

    #[test]
    fn unlimited_speed_never_waits_and_is_never_behind() {
        let (pacer, total, longest) = play(f64::INFINITY, Duration::from_millis(1));
        assert!(total >= 10_000 && longest <= SLICE && !pacer.is_behind());
    }
}
