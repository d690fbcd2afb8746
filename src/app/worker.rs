//! A task that drives a [`Runner`], and the window's end of it.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use flume::{Receiver, RecvTimeoutError, Sender};
use futures_lite::FutureExt;
use web_time::Instant;

use super::notices::Notices;
use super::runner::{self, Activity, Message, Model, Next, Runner};
use super::system;
use super::task::Task;
use crate::Result;
use crate::gpu::lock;

const LONGEST_CLOSE: Duration = Duration::from_secs(60);

pub struct Worker<M: Model> {
    messages: Sender<Message<M>>,
    published: Arc<Mutex<(M::Report, Activity)>>,
    /// What was last sent, if anything.
    speed: Option<Option<f64>>,
    /// Nothing is sent on it. It closes when the model has.
    ended: Receiver<()>,
    task: Option<Task<()>>,
}

impl<M: Model> Worker<M> {
    /// Starts paused.
    pub fn new(model: M, slice: Duration, notices: &Notices) -> Self {
        let (messages, inbox) = flume::unbounded();
        let (alive, ended) = flume::bounded(0);
        let mut runner = Runner::new(model, slice, notices);
        let (published, notices) = (runner.published.clone(), notices.clone());
        let task = Task::spawn(&notices.clone(), async move || {
            // Whatever ends the run, the model gets to store the user's work.
            match AssertUnwindSafe(drive(&mut runner, &inbox)).catch_unwind().await {
                Ok(Ok(())) => {}
                Ok(Err(error)) => notices.problem(error),
                Err(_) => {
                    notices.problem("The simulation failed. Start Sandsweep again to restore it.")
                }
            }
            runner.model.close().await;
            // Only now may those who wait for the end go on.
            drop(alive);
        });
        Self { messages, published, speed: None, ended, task: Some(task) }
    }

    /// A worker that has stopped has said why, so what is sent to it is dropped.
    pub fn send(&self, message: Message<M>) {
        _ = self.messages.send(message);
    }

    /// If the job fails, the user is told.
    pub fn run(&self, job: impl AsyncFnOnce(&mut M) -> Result<()> + Send + 'static) {
        self.send(Message::Job(None, runner::job(job)));
    }

    pub fn run_slow(
        &self,
        label: &'static str,
        job: impl AsyncFnOnce(&mut M) -> Result<()> + Send + 'static,
    ) {
        self.send(Message::Job(Some(label), runner::job(job)));
    }

    pub fn ask(&self, question: impl FnOnce(&mut M) + Send + 'static) {
        self.send(Message::Question(Box::new(question)));
    }

    /// Lets any thread stop the worker, and wait for the model to close.
    pub fn stopper(&self) -> impl Fn() + Send + use<M> {
        let (messages, ended) = (self.messages.clone(), self.ended.clone());
        move || {
            _ = messages.send(Message::Stop);
            _ = ended.recv_timeout(LONGEST_CLOSE);
        }
    }

    pub fn set_speed(&mut self, speed: Option<f64>) {
        if self.speed.replace(speed) != Some(speed) {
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
        self.task.take().into_iter().for_each(Task::wait);
    }
}

async fn drive<M: Model>(runner: &mut Runner<M>, inbox: &Receiver<Message<M>>) -> Result<()> {
    let mut received = None;
    loop {
        let wait =
            match runner.step(received.into_iter().chain(inbox.try_iter()), Instant::now).await? {
                Next::At(at) => at.saturating_duration_since(Instant::now()),
                Next::OnMessage => Duration::MAX,
                Next::Never => return Ok(()),
            };
        received = match system::receive(inbox, wait).await {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            message => message.ok(),
        };
    }
}
