//! Waiting for a device by blocking the thread.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::device::{Gpu, Submission};
use crate::gpu::readback::{self, Readback};
use crate::{Error, Result};

/// Long enough for a software driver to compile its largest shader.
const PATIENCE: Duration = Duration::from_secs(600);

impl Gpu {
    fn poll(&self, how: wgpu::PollType) -> Result<()> {
        self.check()?;
        if let Err(Error::Gpu(fault)) = readback::poll(&self.device, how) {
            self.fault.set(fault);
        }
        self.check()
    }

    fn retry<T>(&self, mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<T> {
        let started = Instant::now();
        loop {
            if let Some(outcome) = attempt()? {
                return Ok(outcome);
            }
            if started.elapsed() > PATIENCE {
                self.fault.set("it did not answer".into());
            }
            let (shortest, longest) = (Duration::from_micros(50), Duration::from_millis(1));
            std::thread::sleep((started.elapsed() / 16).clamp(shortest, longest));
        }
    }

    /// When it was reported to have ended, if it has been. This never waits.
    #[cfg(feature = "app")]
    pub fn end_of(&self, submission: &Submission) -> Result<Option<Instant>> {
        self.poll(wgpu::PollType::Poll).map(|()| submission.end.get().copied())
    }

    pub async fn wait(&self, Submission { index, end }: Submission) -> Result<()> {
        #[cfg(all(test, feature = "app"))]
        super::tally::WAITS.with(|count| count.update(|it| it + 1));
        if !self.presents.load(Ordering::Relaxed) {
            let timeout = Some(PATIENCE);
            return self.poll(wgpu::PollType::Wait { submission_index: Some(index), timeout });
        }
        // A waiting poll holds a lock that presenting needs, so frames would wait for our batch.
        self.retry(|| {
            self.poll(wgpu::PollType::Poll)?;
            Ok(end.get().map(drop))
        })
    }

    /// Makes something large. A shortage of memory is an error at once.
    pub(super) async fn allocate<T>(&self, create: impl FnOnce() -> Result<T>) -> Result<T> {
        create()
    }

    /// Its submission must have ended. Another thread may be the one that runs the callbacks.
    pub(super) async fn answer<T>(&self, mut readback: Readback<T>) -> Result<T> {
        self.retry(|| self.check().and_then(|()| readback.try_take()))
    }
}
