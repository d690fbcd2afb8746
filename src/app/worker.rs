//! A thread that owns a simulation, runs it by the clock, and does jobs on it between batches.

use std::panic::AssertUnwindSafe;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::notices::Notices;
use super::pacing::Pacer;
use crate::Result;
use crate::gpu::{Gpu, lock};

const REST_CHECK: Duration = Duration::from_millis(400);
const LONGEST_CLOSE: Duration = Duration::from_secs(60);

pub trait Model: Send + 'static {
    /// What the window needs to show it.
    type Report: Clone + Send;

    fn step(&mut self, ticks: u64) -> Result<()>;

    /// Whether the next step may have to wait for the shader compiler.
    fn must_compile(&self) -> bool {
        false
    }

    /// Whether no tick can change anything until the next job.
    fn is_at_rest(&mut self) -> Result<bool> {
        Ok(false)
    }

    /// Does the chores that are due, and says when the next is.
    fn do_chores(&mut self) -> Result<Option<Instant>> {
        Ok(None)
    }

    /// Work that has been queued by [`Worker::ask`], with its label. It comes before any other.
    fn take_backlog(&mut self) -> Option<(&'static str, Job<Self>)> {
        None
    }

    fn report(&self) -> Self::Report;

    /// The last call. The GPU may have been lost.
    fn close(&mut self) {}
}

pub type Job<M> = Box<dyn FnOnce(&mut M) -> Result<()> + Send>;

enum Message<M> {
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

pub struct Worker<M: Model> {
    messages: Sender<Message<M>>,
    published: Arc<Mutex<(M::Report, Activity)>>,
    speed: Option<f64>,
    thread: Option<JoinHandle<()>>,
}

impl<M: Model> Worker<M> {
    /// Starts paused.
    pub fn new(model: M, gpu: &Gpu, notices: &Notices) -> Self {
        let (messages, inbox) = channel();
        let published = Arc::new(Mutex::new((model.report(), Activity::default())));
        let mut runner = Runner {
            model,
            inbox,
            published: published.clone(),
            notices: notices.clone(),
            slice: Duration::from_millis(if gpu.is_software() { 50 } else { 12 }),
            speed: None,
            pacer: None,
            next_rest_check: Instant::now(),
        };
        let thread = std::thread::spawn(move || {
            // Whatever ends the run, the model gets to store the user's work.
            match std::panic::catch_unwind(AssertUnwindSafe(|| runner.run())) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => runner.notices.problem(error),
                Err(_) => runner
                    .notices
                    .problem("The simulation failed. Start Sandsweep again to restore it."),
            }
            runner.model.close();
        });
        Self { messages, published, speed: None, thread: Some(thread) }
    }

    /// A worker that has stopped has said why, so what is sent to it is dropped.
    fn send(&self, message: Message<M>) {
        _ = self.messages.send(message);
    }

    /// If the job fails, the user is told.
    pub fn run(&self, job: impl FnOnce(&mut M) -> Result<()> + Send + 'static) {
        self.send(Message::Job(None, Box::new(job)));
    }

    pub fn run_slow(
        &self,
        label: &'static str,
        job: impl FnOnce(&mut M) -> Result<()> + Send + 'static,
    ) {
        self.send(Message::Job(Some(label), Box::new(job)));
    }

    pub fn ask(&self, question: impl FnOnce(&mut M) + Send + 'static) {
        self.send(Message::Question(Box::new(question)));
    }

    /// Lets any thread stop the worker, and wait for the model to close.
    pub fn stopper(&self) -> impl Fn() + Send + use<M> {
        let messages = self.messages.clone();
        move || {
            // Nothing is read after the stop, so `alive` is dropped when the worker has ended.
            let (alive, ended) = channel::<()>();
            _ = messages.send(Message::Stop);
            _ = messages.send(Message::Question(Box::new(move |_| drop(alive))));
            _ = ended.recv_timeout(LONGEST_CLOSE);
        }
    }

    pub fn set_speed(&mut self, speed: Option<f64>) {
        if std::mem::replace(&mut self.speed, speed) != speed {
            self.send(Message::Speed(speed));
        }
    }

    pub fn report(&self) -> (M::Report, Activity) {
        lock(&self.published).clone()
    }
}

impl<M: Model> Drop for Worker<M> {
    /// Waits for the jobs that were sent, and for the model to close.
    fn drop(&mut self) {
        self.send(Message::Stop);
        _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Runner<M: Model> {
    model: M,
    inbox: Receiver<Message<M>>,
    published: Arc<Mutex<(M::Report, Activity)>>,
    notices: Notices,
    slice: Duration,
    speed: Option<f64>,
    /// None while paused or at rest.
    pacer: Option<Pacer>,
    next_rest_check: Instant,
}

impl<M: Model> Runner<M> {
    fn run(&mut self) -> Result<()> {
        loop {
            self.play()?;
            let chore = self.model.do_chores()?;
            self.publish(None);
            let deadline = chore.into_iter().chain(self.pacer.as_ref().map(Pacer::next)).min();
            let wait =
                deadline.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));
            let mut message = match self.inbox.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                received => received.ok(),
            };
            while let Some(next) = message {
                if matches!(next, Message::Job(..) | Message::Stop) {
                    self.clear_backlog();
                }
                match next {
                    Message::Stop => return Ok(()),
                    Message::Question(question) => question(&mut self.model),
                    Message::Speed(speed) => {
                        (self.speed, self.pacer) = (speed, None);
                        self.wake();
                    }
                    Message::Job(label, job) => self.work(label, job),
                }
                message = self.inbox.try_recv().ok();
            }
            self.clear_backlog();
        }
    }

    fn clear_backlog(&mut self) {
        if let Some((label, job)) = self.model.take_backlog() {
            self.work(Some(label), job);
        }
    }

    fn work(&mut self, label: Option<&'static str>, job: Job<M>) {
        if label.is_some() {
            self.pacer = None;
            self.publish(label);
        }
        if let Err(error) = job(&mut self.model) {
            self.notices.problem(error);
        }
        self.wake();
    }

    fn wake(&mut self) {
        let start = || Some(Pacer::new(self.speed?, self.slice, Instant::now()));
        self.pacer = self.pacer.take().or_else(start);
    }

    fn play(&mut self) -> Result<()> {
        if self.pacer.is_some() && self.model.must_compile() {
            self.pacer = None;
            self.publish(Some("Compiling…"));
            // A software driver draws nothing while it compiles, so the word must show first.
            std::thread::sleep(2 * self.slice);
            self.model.step(1)?;
            self.wake();
        }
        let Some(pacer) = &mut self.pacer else { return Ok(()) };
        let ticks = pacer.due(Instant::now());
        if ticks > 0 {
            self.model.step(ticks)?;
            pacer.ran(ticks, Instant::now());
        }
        if ticks > 0 && Instant::now() >= self.next_rest_check {
            self.next_rest_check = Instant::now() + REST_CHECK;
            if self.model.is_at_rest()? {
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
        self.notices.wake();
    }
}
