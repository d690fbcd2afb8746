//! The ticks that are due, so that speed follows the clock.

use std::time::Duration;

use web_time::Instant;

/// The rate is measured over about this long.
const RATE_WINDOW: Duration = Duration::from_millis(750);
/// Time that was lost to a stall beyond this is not made up for.
const LONGEST_DEBT: f64 = 0.25;

pub struct Pacer {
    /// Ticks a second; infinite for as fast as possible.
    speed: f64,
    /// Ticks that are due sooner than this after a batch share the next one.
    shortest_gap: Duration,
    owed: f64,
    last: Instant,
    window: (Instant, u64),
    /// Ticks a second, once measured.
    pub rate: Option<f64>,
}

impl Pacer {
    pub fn new(speed: f64, shortest_gap: Duration, now: Instant) -> Self {
        Self { speed, shortest_gap, owed: 1.0, last: now, window: (now, 0), rate: None }
    }

    /// The ticks that should have run by now, which may be none.
    pub fn due(&mut self, now: Instant) -> u64 {
        if now < self.next() {
            return 0;
        }
        let elapsed = (now - self.last).as_secs_f64().max(1e-9);
        self.owed =
            (self.owed + elapsed * self.speed).min(1.5 + (LONGEST_DEBT * self.speed).min(1e9));
        self.last = now;
        self.owed as u64
    }

    pub fn started(&mut self, ticks: u64) {
        self.owed -= ticks as f64;
    }

    /// The rate counts the ticks that have ended.
    pub fn ended(&mut self, ticks: u64, now: Instant) {
        self.window.1 += ticks;
        if now - self.window.0 >= RATE_WINDOW {
            self.rate = Some(self.window.1 as f64 / (now - self.window.0).as_secs_f64());
            self.window = (now, 0);
        }
    }

    /// When the next tick is due.
    pub fn next(&self) -> Instant {
        let wait = (1.0 - self.owed) / self.speed;
        self.last
            + if wait > 0.0 {
                Duration::from_secs_f64(wait).max(self.shortest_gap)
            } else {
                Duration::ZERO
            }
    }

    pub fn is_behind(&self) -> bool {
        self.speed.is_finite() && self.rate.is_some_and(|rate| rate < 0.85 * self.speed)
    }
}
