//! Running a simulation by the clock, with jobs between its batches.
//!
//! [`Runner::step`] neither sleeps nor waits for a message, so a thread or a page can drive it.
//! Nor does it wait for its batches: it submits the ticks that are due, and looks in on them later.

use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use super::notices::Notices;
use super::pacing::{Pacer, Throttle};
use crate::Result;
use crate::gpu::{Gpu, Submission, lock};

const REST_CHECK: Duration = Duration::from_millis(400);
/// The ticks that may be in flight when a world wakes from rest, in which they cost nothing.
const WAKING_WINDOW: u64 = 8;
/// How often in a slice the GPU's answers are looked for.
const POLLS: u32 = 12;

/// Gives the GPU's answer once it has come, and never waits.
pub type Answer<T> = Box<dyn FnMut() -> Result<Option<T>> + Send>;

/// When the submission was reported to have ended.
pub fn end_of(gpu: &Arc<Gpu>, submission: Submission) -> Answer<Instant> {
    let gpu = gpu.clone();
    Box::new(move || gpu.end_of(&submission))
}

/// What came of doing the chores.
#[derive(Default)]
pub struct Chores {
    pub next: Option<Instant>,
    /// One of them waits for an answer from the GPU.
    pub awaits_answer: bool,
    /// The window has something new to show.
    pub has_news: bool,
}

pub trait Model: Send + 'static {
    /// What the window needs to show it.
    type Report: Clone + Send;
    /// [`Self::start`] returns only when its ticks have ended.
    const WAITS: bool = false;

    /// Runs ticks to completion.
    async fn step(&mut self, ticks: u64) -> Result<()>;

    /// Submits ticks, and gives their end.
    async fn start(&mut self, ticks: u64) -> Result<Answer<Instant>>;

    /// Submits nothing, and gives the end of that.
    fn ping(&mut self) -> Answer<Instant>;

    /// Ticks that were started have taken so long.
    fn note_run_time(&mut self, _: Duration) {}

    /// What must come before the next tick, such as compiling, by the name that the user sees.
    fn preparation(&mut self, _is_playing: bool) -> Result<Option<&'static str>> {
        Ok(None)
    }

    /// Does a little of that. Jobs are done in between.
    async fn prepare_some(&mut self) -> Result<()> {
        Ok(())
    }

    /// False while its chores must come before the next tick.
    fn can_step(&self) -> bool {
        true
    }

    /// Asks whether no tick can change anything until the next job, unless it knows that one can.
    fn ask_whether_at_rest(&mut self) -> Result<Option<Answer<bool>>> {
        Ok(None)
    }

    /// Does the chores that are due. While it plays, none of them may wait for the GPU needlessly.
    async fn do_chores(&mut self, _now: Instant, _is_playing: bool) -> Result<Chores> {
        Ok(Chores::default())
    }

    /// Work that has been queued by a [`Message::Question`], with its label. It comes before any
    /// other.
    fn take_backlog(&mut self) -> Option<(&'static str, Job<Self>)> {
        None
    }

    fn report(&self) -> Self::Report;

    /// The last call. The GPU may have been lost.
    async fn close(&mut self) {}
}

type Running<'a> = Pin<Box<dyn Future<Output = Result<()>> + 'a>>;
pub type Job<M> = Box<dyn FnOnce(&mut M) -> Running<'_> + Send>;

pub fn job<M>(work: impl AsyncFnOnce(&mut M) -> Result<()> + Send + 'static) -> Job<M> {
    Box::new(|model| Box::pin(async move { work(model).await }))
}

pub enum Message<M> {
    /// With what to call it while it runs, if it may be slow.
    Job(Option<&'static str>, Job<M>),
    /// A change that leaves the world as it is, and so does not wake it.
    Question(Box<dyn FnOnce(&mut M) + Send>),
    /// Ticks a second, or none to pause.
    Speed(Option<f64>),
    Stop,
}

#[derive(Clone, Copy, Default)]
pub struct Activity {
    pub rate: Option<f64>,
    pub is_behind: bool,
    pub is_at_rest: bool,
    pub busy_with: Option<&'static str>,
}

/// When a runner wants its next step. A message is always a reason for one.
#[derive(Debug, PartialEq)]
pub enum Next {
    At(Instant),
    OnMessage,
    Never,
}

pub struct Runner<M: Model> {
    pub model: M,
    pub published: Arc<Mutex<(M::Report, Activity)>>,
    notices: Notices,
    /// The work that may be queued on the GPU, so that frames get their turn.
    slice: Duration,
    speed: Option<f64>,
    /// None while paused or at rest.
    pacer: Option<Pacer>,
    throttle: Throttle,
    next_rest_check: Option<Instant>,
    rest_check: Option<Answer<bool>>,
    /// It has been told a speed, which the window does after its first frame.
    has_begun: bool,
    preparation: Option<&'static str>,
}

impl<M: Model> Runner<M> {
    /// Starts paused.
    pub fn new(model: M, slice: Duration, notices: &Notices) -> Self {
        Self {
            published: Arc::new(Mutex::new((model.report(), Activity::default()))),
            model,
            notices: notices.clone(),
            slice,
            speed: None,
            pacer: None,
            throttle: Throttle::new(slice, M::WAITS),
            next_rest_check: None,
            rest_check: None,
            has_begun: false,
            preparation: None,
        }
    }

    /// Deals with `messages`, runs the ticks that are due, and does the chores.
    pub async fn step(
        &mut self,
        messages: impl IntoIterator<Item = Message<M>>,
        clock: impl Fn() -> Instant,
    ) -> Result<Next> {
        let mut has_news = false;
        for message in messages {
            has_news = true;
            if matches!(message, Message::Job(..) | Message::Stop) {
                self.clear_backlog(&clock).await;
            }
            match message {
                Message::Stop => return Ok(Next::Never),
                Message::Question(question) => question(&mut self.model),
                Message::Speed(speed) => {
                    (self.speed, self.pacer, self.has_begun) = (speed, None, true);
                    self.wake(clock());
                }
                Message::Job(label, job) => self.work(label, job, &clock).await,
            }
        }
        self.clear_backlog(&clock).await;
        has_news |= self.collect(clock())?;
        has_news |= self.prepare(&clock).await?;
        has_news |= self.play(&clock).await?;
        let chores = self.model.do_chores(clock(), self.pacer.is_some()).await?;
        self.publish(self.preparation);
        // Frames that show nothing new would take a software driver's cores.
        if has_news || chores.has_news {
            self.notices.wake();
        }
        Ok(self.next(&chores, clock()))
    }

    fn next(&self, chores: &Chores, now: Instant) -> Next {
        if self.preparation.is_some() {
            return Next::At(now);
        }
        let is_waiting =
            chores.awaits_answer || self.rest_check.is_some() || !self.throttle.is_idle();
        let poll = is_waiting.then(|| now + self.slice / POLLS);
        // A tick that is overdue and has no room must wait for a report.
        let tick = self.pacer.as_ref().map(Pacer::next);
        let tick = tick.filter(|&at| at > now || self.throttle.room(u64::MAX, now) > 0);
        [chores.next, poll, tick].into_iter().flatten().min().map_or(Next::OnMessage, Next::At)
    }

    async fn clear_backlog(&mut self, clock: &impl Fn() -> Instant) {
        if let Some((label, job)) = self.model.take_backlog() {
            self.work(Some(label), job, clock).await;
        }
    }

    async fn work(
        &mut self,
        label: Option<&'static str>,
        job: Job<M>,
        clock: &impl Fn() -> Instant,
    ) {
        if label.is_some() {
            self.pacer = None;
            self.throttle.narrow_to(1);
            self.publish(label);
            self.notices.wake();
        }
        if let Err(error) = job(&mut self.model).await {
            self.notices.problem(error);
        }
        self.wake(clock());
        // What the job painted can be drawn now, however long the next batch takes.
        self.publish(None);
        self.notices.wake();
    }

    fn wake(&mut self, now: Instant) {
        self.rest_check = None;
        let fresh = || Some(Pacer::new(self.speed?, self.slice / 3, now));
        self.pacer = self.pacer.take().or_else(fresh);
    }

    /// Takes in the GPU's answers. Says whether the status line has changed.
    fn collect(&mut self, now: Instant) -> Result<bool> {
        let ended = self.throttle.collect()?;
        self.model.note_run_time(ended.time);
        let Some(pacer) = &mut self.pacer else { return Ok(false) };
        let rate = pacer.rate;
        if ended.ticks > 0 {
            pacer.ended(ended.ticks, now);
        }
        let has_new_rate = pacer.rate != rate;
        let answer = self.rest_check.as_mut().map_or(Ok(None), |answer| answer())?;
        self.rest_check.take_if(|_| answer.is_some());
        if answer == Some(true) {
            self.pacer = None;
            self.throttle.narrow_to(WAKING_WINDOW);
        }
        Ok(has_new_rate || answer == Some(true))
    }

    /// Says whether another preparation has begun, or the last has ended.
    async fn prepare(&mut self, clock: &impl Fn() -> Instant) -> Result<bool> {
        let earlier = self.preparation;
        // The step before has shown its name.
        if earlier.is_some() {
            self.model.prepare_some().await?;
            // The time that it took is not made up for.
            self.pacer = None;
            self.wake(clock());
        }
        if self.has_begun {
            self.preparation = self.model.preparation(self.pacer.is_some())?;
        }
        Ok(self.preparation != earlier)
    }

    /// Says whether it has started any ticks.
    async fn play(&mut self, clock: &impl Fn() -> Instant) -> Result<bool> {
        let (now, can_step) = (clock(), self.preparation.is_none() && self.model.can_step());
        let Some(pacer) = self.pacer.as_mut().filter(|_| can_step) else { return Ok(false) };
        let ticks = self.throttle.room(pacer.due(now), now);
        if ticks == 0 {
            return Ok(false);
        }
        if self.throttle.is_idle() {
            self.throttle.ping(self.model.ping(), now);
        }
        self.throttle.started(ticks, now, self.model.start(ticks).await?);
        pacer.started(ticks);
        if self.rest_check.is_none() && self.next_rest_check.is_none_or(|at| now >= at) {
            self.next_rest_check = Some(now + REST_CHECK);
            self.rest_check = self.model.ask_whether_at_rest()?;
        }
        Ok(true)
    }

    fn publish(&self, busy_with: Option<&'static str>) {
        let activity = Activity {
            rate: self.pacer.as_ref().and_then(|pacer| pacer.rate),
            is_behind: self.pacer.as_ref().is_some_and(Pacer::is_behind),
            is_at_rest: self.speed.is_some() && self.pacer.is_none(),
            busy_with,
        };
        *lock(&self.published) = (self.model.report(), activity);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts its ticks, must be prepared twice for the first, and comes to rest after 25.
    #[derive(Default)]
    struct Counter {
        ticks: u64,
        prepared: u32,
        now: Option<Instant>,
    }

    fn at_once<T: Copy + Send + 'static>(answer: Option<T>) -> Answer<T> {
        Box::new(move || Ok(answer))
    }

    impl Model for Counter {
        type Report = u64;

        async fn step(&mut self, ticks: u64) -> Result<()> {
            self.ticks += ticks;
            Ok(())
        }

        async fn start(&mut self, ticks: u64) -> Result<Answer<Instant>> {
            self.step(ticks).await.map(|()| self.ping())
        }

        fn ping(&mut self) -> Answer<Instant> {
            at_once(self.now)
        }

        fn preparation(&mut self, is_playing: bool) -> Result<Option<&'static str>> {
            Ok((is_playing && self.prepared < 2).then_some("Compiling…"))
        }

        async fn prepare_some(&mut self) -> Result<()> {
            self.prepared += 1;
            Ok(())
        }

        fn ask_whether_at_rest(&mut self) -> Result<Option<Answer<bool>>> {
            Ok(Some(at_once(Some(self.ticks >= 25))))
        }

        fn report(&self) -> u64 {
            self.ticks
        }
    }

    #[test]
    fn frames_can_drive_it_without_a_thread() {
        let (start, slice) = (Instant::now(), Duration::from_millis(12));
        let mut runner = Runner::new(Counter::default(), slice, &Notices::new(|| {}));
        let mut frame = |number: u32, message: Option<Message<Counter>>| {
            let now = start + number * Duration::from_millis(20);
            runner.model.now = Some(now);
            let next = pollster::block_on(runner.step(message, || now)).unwrap();
            let (ticks, activity) = *lock(&runner.published);
            (next, ticks, activity.busy_with)
        };
        assert_eq!(frame(0, Some(Message::Speed(None))), (Next::OnMessage, 0, None));
        let compiling = (Next::At(start), 0, Some("Compiling…"));
        assert_eq!(frame(0, Some(Message::Speed(Some(10.0)))), compiling);
        assert_eq!(frame(0, None), compiling);
        let after_two_seconds = (1..=100).map(|number| frame(number, None).1).last().unwrap();
        assert!((20..=22).contains(&after_two_seconds), "{after_two_seconds}");
        assert_eq!((101..200).map(|number| frame(number, None).0).last(), Some(Next::OnMessage));
        assert_eq!(frame(200, Some(Message::Stop)).0, Next::Never);
    }

    #[test]
    fn an_answer_from_before_a_job_does_not_put_the_world_to_rest() {
        let now = Instant::now();
        let model = Counter { ticks: 25, prepared: 2, now: Some(now) };
        let mut runner = Runner::new(model, Duration::from_millis(12), &Notices::new(|| {}));
        for message in [Message::Speed(Some(10.0)), Message::Job(None, job(async |_| Ok(())))] {
            pollster::block_on(runner.step([message], || now)).unwrap();
        }
        assert!(!lock(&runner.published).1.is_at_rest);
    }
}
