//! Running a simulation by the clock, with jobs between its batches.
//!
//! [`Runner::step`] neither sleeps nor waits for a message, so a thread or a page can drive it.

use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use super::notices::Notices;
use super::pacing::Pacer;
use crate::Result;
use crate::gpu::lock;

const REST_CHECK: Duration = Duration::from_millis(400);

pub trait Model: Send + 'static {
    /// What the window needs to show it.
    type Report: Clone + Send;

    async fn step(&mut self, ticks: u64) -> Result<()>;

    /// Whether shaders are left to compile. They come before the next tick.
    fn must_compile(&mut self) -> Result<bool> {
        Ok(false)
    }

    /// Compiles a few of them. Jobs are done in between.
    async fn compile_some(&mut self) -> Result<()> {
        Ok(())
    }

    /// False while its chores must come before the next tick.
    fn can_step(&self) -> bool {
        true
    }

    /// Whether no tick can change anything until the next job.
    async fn is_at_rest(&mut self) -> Result<bool> {
        Ok(false)
    }

    /// Does the chores that are due, and says when the next is.
    async fn do_chores(&mut self) -> Result<Option<Instant>> {
        Ok(None)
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
    /// The time that a batch may take.
    slice: Duration,
    speed: Option<f64>,
    /// None while paused or at rest.
    pacer: Option<Pacer>,
    next_rest_check: Option<Instant>,
    /// A software driver draws nothing while it compiles, so the word for that must show first.
    compile_at: Option<Instant>,
    /// It has been told to pause. A desktop compiles even so, or its first single step would stall.
    compiles_ahead: bool,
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
            next_rest_check: None,
            compile_at: None,
            compiles_ahead: false,
        }
    }

    /// Deals with `messages`, runs the ticks that are due, and does the chores.
    pub async fn step(
        &mut self,
        messages: impl IntoIterator<Item = Message<M>>,
        clock: impl Fn() -> Instant,
    ) -> Result<Next> {
        for message in messages {
            if matches!(message, Message::Job(..) | Message::Stop) {
                self.clear_backlog(&clock).await;
            }
            match message {
                Message::Stop => return Ok(Next::Never),
                Message::Question(question) => question(&mut self.model),
                Message::Speed(speed) => {
                    (self.speed, self.pacer) = (speed, None);
                    self.compiles_ahead = speed.is_none() && !super::IN_BROWSER;
                    self.wake(clock());
                }
                Message::Job(label, job) => self.work(label, job, &clock).await,
            }
        }
        self.clear_backlog(&clock).await;
        let was_compiling = self.compile_at.is_some();
        self.play(&clock).await?;
        let chore = self.model.do_chores().await?;
        self.publish(self.compile_at.map(|_| "Compiling…"));
        // Frames that show nothing new would take a software driver's cores from its compiler.
        if !was_compiling || self.compile_at.is_none() {
            self.notices.wake();
        }
        let tick = self.compile_at.or(self.pacer.as_ref().map(Pacer::next));
        Ok(chore.into_iter().chain(tick).min().map_or(Next::OnMessage, Next::At))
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
        self.pacer = self.pacer.take().or_else(|| Some(Pacer::new(self.speed?, self.slice, now)));
    }

    async fn play(&mut self, clock: &impl Fn() -> Instant) -> Result<()> {
        let announced = self.compile_at.take();
        let is_wanted = std::mem::take(&mut self.compiles_ahead) || self.pacer.is_some();
        if (is_wanted || announced.is_some()) && self.model.must_compile()? {
            let at = announced.unwrap_or(clock() + 2 * self.slice);
            if clock() >= at {
                self.model.compile_some().await?;
                self.pacer = None;
                self.wake(clock());
            }
            self.compile_at = self.model.must_compile()?.then_some(at);
            return Ok(());
        }
        let Some(pacer) = self.pacer.as_mut().filter(|_| self.model.can_step()) else {
            return Ok(());
        };
        let ticks = pacer.due(clock());
        if ticks == 0 {
            return Ok(());
        }
        self.model.step(ticks).await?;
        pacer.ran(ticks, clock());
        if self.next_rest_check.is_none_or(|at| clock() >= at) {
            self.next_rest_check = Some(clock() + REST_CHECK);
            if self.model.is_at_rest().await? {
                self.pacer = None;
            }
        }
        Ok(())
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

    /// Counts its ticks, must compile for the first, and comes to rest after 25.
    struct Counter(u64);

    impl Model for Counter {
        type Report = u64;

        async fn step(&mut self, ticks: u64) -> Result<()> {
            self.0 += ticks;
            Ok(())
        }

        fn must_compile(&mut self) -> Result<bool> {
            Ok(self.0 == 0)
        }

        async fn compile_some(&mut self) -> Result<()> {
            self.step(1).await
        }

        async fn is_at_rest(&mut self) -> Result<bool> {
            Ok(self.0 >= 25)
        }

        fn report(&self) -> u64 {
            self.0
        }
    }

    #[test]
    fn frames_can_drive_it_without_a_thread() {
        let (start, slice) = (Instant::now(), Duration::from_millis(12));
        let mut runner = Runner::new(Counter(0), slice, &Notices::new(|| {}));
        let mut frame = |number: u32, message: Option<Message<Counter>>| {
            let next = runner.step(message, || start + number * Duration::from_millis(20));
            let next = pollster::block_on(next).unwrap();
            let (ticks, activity) = *lock(&runner.published);
            (next, ticks, activity.busy_with)
        };
        assert_eq!(frame(0, None), (Next::OnMessage, 0, None));
        let compiling = (Next::At(start + 2 * slice), 0, Some("Compiling…"));
        assert_eq!(frame(0, Some(Message::Speed(None))), compiling);
        assert_eq!(frame(0, Some(Message::Speed(Some(10.0)))), compiling);
        let after_two_seconds = (1..=100).map(|number| frame(number, None).1).last().unwrap();
        assert!((20..=22).contains(&after_two_seconds), "{after_two_seconds}");
        assert_eq!((101..200).map(|number| frame(number, None).0).last(), Some(Next::OnMessage));
        assert_eq!(frame(200, Some(Message::Stop)).0, Next::Never);
    }
}
