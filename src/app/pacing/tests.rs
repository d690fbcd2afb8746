//! A runner on a pretended clock, with a pretended GPU that is slow to answer.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use pollster::FutureExt;
use web_time::Instant;

use crate::Result;
use crate::app::notices::Notices;
use crate::app::runner::{Answer, Message, Model, Next, Runner};
use crate::gpu::{lock, tally};

pub const SLICE: Duration = millis(12);
const FRAME: Duration = Duration::from_micros(16_667);
/// The window opens in this time, from one tick in flight.
const LEAD_IN: Duration = millis(1500);

pub const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[derive(Clone, Copy, Debug)]
pub enum Latency {
    /// Each report comes so much later.
    Added(Duration),
    /// Reports come only so often, as in Firefox.
    Polled(Duration),
}

pub fn latencies() -> impl Iterator<Item = Latency> {
    [4, 16, 100].map(millis).into_iter().flat_map(|it| [Latency::Added(it), Latency::Polled(it)])
}

pub struct Pretence {
    start: Instant,
    now: Instant,
    pub latency: Latency,
    pub tick_cost: Duration,
    /// When the GPU will have done all that it has been given.
    free_at: Instant,
    /// The real waits of this thread that have been paid for.
    waits: u32,
    ticks: u64,
}

/// Shared by the test and its model.
#[derive(Clone)]
pub struct Machine(pub Arc<Mutex<Pretence>>);

impl Machine {
    pub fn new(latency: Latency, tick_cost: Duration) -> Self {
        let (now, waits) = (Instant::now(), tally::WAITS.get());
        let it = Pretence { start: now, now, latency, tick_cost, free_at: now, waits, ticks: 0 };
        Self(Arc::new(Mutex::new(it)))
    }

    /// Each wait for a real GPU has taken one latency.
    pub fn now(&self) -> Instant {
        let it = &mut *lock(&self.0);
        let (Latency::Added(latency) | Latency::Polled(latency)) = it.latency;
        let paid = std::mem::replace(&mut it.waits, tally::WAITS.get());
        it.now += latency * (it.waits - paid);
        it.now
    }

    /// Waits for a real GPU, and takes no time for it.
    pub fn free_of_charge(&self, wait: impl FnOnce()) {
        self.now();
        wait();
        lock(&self.0).waits = tally::WAITS.get();
    }

    /// Gives when the ticks will be reported done.
    fn queue(&self, ticks: u64) -> Instant {
        let (now, it) = (self.now(), &mut *lock(&self.0));
        it.free_at = it.free_at.max(now) + it.tick_cost * ticks as u32;
        it.ticks += ticks;
        match it.latency {
            Latency::Added(latency) => it.free_at + latency,
            Latency::Polled(period) => {
                it.start + period * ((it.free_at - it.start).div_duration_f64(period) as u32 + 1)
            }
        }
    }

    pub fn submit(&self, ticks: u64) -> Answer<Instant> {
        let (machine, end) = (self.clone(), self.queue(ticks));
        Box::new(move || Ok((machine.now() >= end).then_some(end)))
    }

    /// Drives a runner for `time` after a lead-in, and draws sixty frames a second.
    pub fn play<M: Model>(&self, runner: &mut Runner<M>, speed: f64, time: Duration) -> Played {
        let (begin, mut message) = (self.now() + LEAD_IN, Some(Message::Speed(Some(speed))));
        let (mut frame, mut played) = (begin, Played::default());
        let mut shown = None;
        while frame < begin + time {
            let earlier = lock(&self.0).ticks;
            let Next::At(next) = runner.step(message.take(), || self.now()).block_on().unwrap()
            else {
                panic!("it has come to rest")
            };
            let (now, it) = (self.now(), &mut *lock(&self.0));
            it.now = next.max(now + Duration::from_micros(20));
            while frame < it.now {
                // The window hears of ticks only when the runner's step is over.
                let ticks = if frame < now { earlier } else { it.ticks };
                played.ticks.extend(shown.replace(ticks).map(|before| ticks - before));
                played.queues.push(it.free_at - frame);
                frame += FRAME;
            }
        }
        played
    }
}

#[derive(Default)]
pub struct Played {
    /// Those that each frame was the first to show.
    ticks: Vec<u64>,
    /// How long each frame waited for ticks.
    queues: Vec<Duration>,
}

impl Played {
    fn rate(&self) -> f64 {
        self.ticks.iter().sum::<u64>() as f64 / (FRAME * self.ticks.len() as u32).as_secs_f64()
    }

    /// The median and the longest.
    fn queue(&self) -> [Duration; 2] {
        let mut sorted = self.queues.clone();
        sorted.sort();
        [sorted[sorted.len() / 2], sorted[sorted.len() - 1]]
    }

    /// The speed is within 10%, and no more frames in a row are alike than fit between two ticks.
    pub fn assert_smooth(&self, speed: f64, latency: Latency) {
        let rate = self.rate();
        assert!((rate / speed - 1.0).abs() < 0.1, "{rate} of {speed} with {latency:?}");
        let still = self.ticks.split(|&ticks| ticks > 0).map(<[u64]>::len).max().unwrap();
        let allowed = (1.0 / speed / FRAME.as_secs_f64()) as usize;
        assert!(still <= allowed, "{still} frames stood still at {speed} with {latency:?}");
    }
}

struct Pretended<const WAITS: bool>(Machine);

impl<const WAITS: bool> Model for Pretended<WAITS> {
    type Report = ();
    const WAITS: bool = WAITS;

    async fn step(&mut self, ticks: u64) -> Result<()> {
        let end = self.0.queue(ticks);
        lock(&self.0.0).now = end;
        Ok(())
    }

    async fn start(&mut self, ticks: u64) -> Result<Answer<Instant>> {
        if !WAITS {
            return Ok(self.0.submit(ticks));
        }
        let end = self.step(ticks).await.map(|()| self.0.now())?;
        Ok(Box::new(move || Ok(Some(end))))
    }

    fn ping(&mut self) -> Answer<Instant> {
        self.0.submit(0)
    }

    fn report(&self) {}
}

fn runner<const WAITS: bool>(machine: &Machine) -> Runner<Pretended<WAITS>> {
    Runner::new(Pretended(machine.clone()), SLICE, &Notices::new(|| {}))
}

/// Ten seconds, and whether the status line says that the GPU cannot keep up.
fn play(latency: Latency, tick_cost: Duration, speed: f64) -> (Played, bool) {
    let machine = Machine::new(latency, tick_cost);
    let mut runner = runner::<false>(&machine);
    let played = machine.play(&mut runner, speed, millis(10_000));
    (played, lock(&runner.published).1.is_behind)
}

const PROMPT: Latency = Latency::Added(Duration::ZERO);
const LIGHT: Duration = Duration::from_micros(50);

#[test]
fn speed_follows_the_clock() {
    for speed in [1.0, 10.0, 144.0, 5000.0] {
        let (played, is_behind) = play(PROMPT, LIGHT, speed);
        assert!(
            (played.rate() - speed).abs() <= 0.1 + speed / 1000.0,
            "{} at {speed}",
            played.rate()
        );
        assert!(!is_behind);
    }
}

#[test]
fn a_light_world_keeps_its_speed_and_changes_in_every_frame_whatever_the_latency() {
    for latency in latencies() {
        for (speed, tick_cost) in
            [(10.0, LIGHT), (72.0, millis(3)), (240.0, millis(1)), (3000.0, LIGHT)]
        {
            let (played, is_behind) = play(latency, tick_cost, speed);
            played.assert_smooth(speed, latency);
            assert!(!is_behind);
        }
    }
}

#[test]
fn a_slow_gpu_slows_the_world_and_keeps_the_queue_short() {
    for latency in latencies().chain([PROMPT]) {
        for tick_cost in [1, 5, 40].map(millis) {
            let (played, is_behind) = play(latency, tick_cost, 3000.0);
            let (busy, [usual, longest]) =
                (played.rate() * tick_cost.as_secs_f64(), played.queue());
            let case = format!("{busy}, {usual:?}, {longest:?} with {latency:?}, {tick_cost:?}");
            // Reports that come together cannot tell when the GPU was idle.
            let (blind, delay) = match latency {
                Latency::Added(delay) => (Duration::ZERO, delay),
                Latency::Polled(period) => (period, period),
            };
            assert!(busy > 0.65 && is_behind && usual <= SLICE + tick_cost + blind, "{case}");
            // The window overshoots as it opens.
            assert!(longest <= 2 * (SLICE + tick_cost + delay), "{case}");
        }
    }
}

#[test]
fn unlimited_speed_keeps_the_gpu_busy_and_is_never_behind() {
    let (played, is_behind) = play(PROMPT, millis(1), f64::INFINITY);
    let (rate, [usual, longest]) = (played.rate(), played.queue());
    assert!(rate > 980.0 && !is_behind, "{rate}");
    assert!(usual <= SLICE && longest <= 2 * SLICE, "{usual:?}, {longest:?}");
}

#[test]
fn it_follows_a_latency_that_changes() {
    let machine = Machine::new(PROMPT, LIGHT);
    let (mut runner, slow) = (runner::<false>(&machine), Latency::Added(millis(100)));
    machine.play(&mut runner, 240.0, millis(500));
    lock(&machine.0).latency = slow;
    machine.play(&mut runner, 240.0, millis(3000)).assert_smooth(240.0, slow);

    // The queue is never empty now, and only its length shows that the latency has gone.
    lock(&machine.0).tick_cost = millis(5);
    machine.play(&mut runner, 240.0, millis(500));
    lock(&machine.0).latency = PROMPT;
    machine.play(&mut runner, 240.0, millis(2000));
    assert!(machine.play(&mut runner, 240.0, millis(2000)).queue()[1] <= 2 * SLICE);
}

#[test]
fn a_model_that_waits_for_its_batches_keeps_its_speed_too() {
    for latency in latencies() {
        let machine = Machine::new(latency, millis(1));
        let rate = machine.play(&mut runner::<true>(&machine), 240.0, millis(10_000)).rate();
        assert!((216.0..264.0).contains(&rate), "{rate} with {latency:?}");
    }
}
