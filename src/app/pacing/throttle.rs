//! How many ticks may be in flight: enough to bridge the wait for the GPU's word, and so few that
//! a frame never queues for long.
//!
//! The time until a batch is reported done is its cost plus a *latency*, which says nothing of the
//! work. Firefox looks for finished work only every 100 ms, and a submission may queue behind a
//! frame's wait for vsync. So the latency is measured apart, as the round trip of an empty
//! submission to an idle GPU. The *window* is then as many ticks as end in one latency and one
//! slice. It is the congestion control of a network, with ticks for packets.

use std::collections::VecDeque;
use std::time::Duration;

use web_time::Instant;

use crate::Result;
use crate::app::runner::Answer;

/// A longer round trip is taken for a stall.
const LONGEST_LATENCY: Duration = Duration::from_millis(250);
/// A GPU that has not been idle for this long is left to finish, so that it can be measured.
const LATENCY_LIFETIME: Duration = Duration::from_secs(3);
/// Even at unlimited speed, no more ticks are in flight.
const WIDEST_WINDOW: f64 = 4096.0;

struct Batch {
    ticks: u64,
    sent: Instant,
    /// The ticks that were in flight then, with its own.
    queued: u64,
    end: Answer<Instant>,
}

/// Batches that have been reported done.
#[derive(Default)]
pub struct Ended {
    pub ticks: u64,
    /// For how long they were the oldest in flight.
    pub time: Duration,
}

pub struct Throttle {
    /// The work that may be queued on the GPU.
    slice: Duration,
    /// The model waits for each batch itself, so only one is ever in flight.
    is_serial: bool,
    latency: Duration,
    pingd: Option<Instant>,
    ping: Option<Answer<Instant>>,
    window: f64,
    in_flight: VecDeque<Batch>,
    last_end: Option<Instant>,
    /// The window is spread over its round trip, so that each frame has something new to show.
    spaced_until: Option<Instant>,
}

impl Throttle {
    pub fn new(slice: Duration, is_serial: bool) -> Self {
        Self {
            slice,
            is_serial,
            latency: Duration::ZERO,
            pingd: None,
            ping: None,
            window: 1.0,
            in_flight: VecDeque::new(),
            last_end: None,
            spaced_until: None,
        }
    }

    /// For a world that may have become far more costly.
    pub fn narrow_to(&mut self, ticks: u64) {
        self.window = self.window.min(ticks as f64);
        self.in_flight.iter_mut().for_each(|batch| batch.queued = batch.queued.min(ticks));
    }

    pub fn is_idle(&self) -> bool {
        self.in_flight.is_empty()
    }

    fn ticks_in_flight(&self) -> u64 {
        self.in_flight.iter().map(|batch| batch.ticks).sum()
    }

    /// The round trip that a full window should have.
    fn target(&self) -> Duration {
        // Batches that cannot overlap must be long enough to be worth their wait.
        self.latency + if self.is_serial { self.slice.max(2 * self.latency) } else { self.slice }
    }

    /// How many of the ticks that are `due` may be submitted now.
    pub fn room(&self, due: u64, now: Instant) -> u64 {
        if self.is_serial {
            return due.min(self.window as u64);
        }
        let free = (self.window.ceil() as u64).saturating_sub(self.ticks_in_flight());
        // Half a slice, so that one batch runs while the next is recorded.
        let batch = (self.window * self.slice.div_duration_f64(self.target()) / 2.0).max(1.0);
        let is_spaced = self.spaced_until.is_none_or(|until| now >= until);
        // With a latency that has since fallen, a costly world would keep the queue too long.
        let must_drain = self.pingd.is_some_and(|at| now > at + LATENCY_LIFETIME)
            && self
                .in_flight
                .front()
                .is_some_and(|it| now > it.sent + self.latency + self.slice / 2)
            && due > 1;
        if self.is_idle() || is_spaced && !must_drain { due.min(free).min(batch as u64) } else { 0 }
    }

    /// Takes the end of an empty submission that has been made while idle.
    pub fn ping(&mut self, end: Answer<Instant>, now: Instant) {
        (self.ping, self.pingd) = (Some(end), Some(now));
    }

    pub fn started(&mut self, ticks: u64, sent: Instant, end: Answer<Instant>) {
        let queued = self.ticks_in_flight() + ticks;
        self.in_flight.push_back(Batch { ticks, sent, queued, end });
        // A little early, or the window would never be seen to be full.
        self.spaced_until = Some(sent + self.target().mul_f64(0.75 * ticks as f64 / self.window));
    }

    /// Takes in the reports that have come.
    pub fn collect(&mut self) -> Result<Ended> {
        if let Some((ping, sent)) = self.ping.as_mut().zip(self.pingd) {
            let Some(end) = ping()? else { return Ok(Ended::default()) };
            (self.latency, self.ping) = ((end - sent).min(LONGEST_LATENCY), None);
        }
        // Reports that come together are one measurement, from the start of the oldest.
        let (mut ended, mut first, earlier_end) = (Ended::default(), None, self.last_end);
        while let Some(batch) = self.in_flight.front_mut()
            && let Some(end) = (batch.end)()?
        {
            first.get_or_insert((batch.sent, batch.queued.saturating_sub(batch.ticks)));
            ended.ticks += batch.ticks;
            ended.time += end - self.last_end.map_or(batch.sent, |last| last.max(batch.sent));
            self.last_end = Some(end);
            self.in_flight.pop_front();
        }
        if let Some(((sent, ahead), end)) = first.zip(self.last_end) {
            let since = earlier_end.map_or(sent, |earlier| earlier.min(sent));
            self.resize(ended.ticks, ahead + ended.ticks, [end - sent, end - since]);
        }
        Ok(ended)
    }

    /// `fresh` ticks have just ended. That makes `delivered` within their `round_trip`, and within
    /// `span`, which includes any idle time before it.
    fn resize(&mut self, fresh: u64, delivered: u64, [round_trip, span]: [Duration; 2]) {
        let per_target = |time| delivered as f64 * self.target().div_duration_f64(time);
        let used = per_target(span).max(delivered as f64);
        // While the latency hides all of the cost, the window doubles with each round trip.
        let has_queued = round_trip > self.latency + self.slice / 2;
        let wanted = match has_queued {
            false => per_target(round_trip).max(self.window + fresh as f64),
            // Nothing else was in flight, so the GPU was idle for the latency.
            true if fresh == delivered && !self.is_serial => per_target(round_trip - self.latency),
            true => per_target(round_trip),
        };
        // It stays near what is used, since a cheap world may turn costly at any tick.
        self.window = wanted.min(3.0 * used).clamp(1.0, WIDEST_WINDOW);
    }
}
