//! A thread that drives a [`Runner`], and the window's end of it.

use std::panic::AssertUnwindSafe;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::notices::Notices;
use super::runner::{Activity, Message, Model, Next, Runner};
use crate::Result;
use crate::gpu::{Gpu, lock};

const LONGEST_CLOSE: Duration = Duration::from_secs(60);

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
        let slice = Duration::from_millis(if gpu.is_software() { 50 } else { 12 });
        let mut runner = Runner::new(model, slice, notices);
        let (published, notices) = (runner.published.clone(), notices.clone());
        let thread = std::thread::spawn(move || {
            // Whatever ends the run, the model gets to store the user's work.
            match std::panic::catch_unwind(AssertUnwindSafe(|| drive(&mut runner, &inbox))) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => notices.problem(error),
                Err(_) => {
                    notices.problem("The simulation failed. Start Sandsweep again to restore it.")
                }
            }
            runner.model.close();
            // Only now may those who wait for the end go on.
            drop(inbox);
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

fn drive<M: Model>(runner: &mut Runner<M>, inbox: &Receiver<Message<M>>) -> Result<()> {
    let mut received = None;
    loop {
        let wait = match runner.step(received.into_iter().chain(inbox.try_iter()), Instant::now)? {
            Next::At(at) => at.saturating_duration_since(Instant::now()),
            Next::OnMessage => Duration::MAX,
            Next::Never => return Ok(()),
        };
        received = match inbox.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            message => message.ok(),
        };
    }
}
