//! Waiting for a device by giving the thread back to the browser, which answers even for a lost
//! one.

use super::device::{Gpu, Submission};
use crate::gpu::readback::Readback;
use crate::{Error, Result, names};

impl Gpu {
    /// Ends when [`Self::check`] begins to fail.
    pub async fn failure(&self) {
        self.fault.wait().await;
    }

    /// When it was reported to have ended, if it has been. This never waits.
    pub fn end_of(&self, submission: &Submission) -> Result<Option<web_time::Instant>> {
        self.check().map(|()| submission.end.get().copied())
    }

    pub async fn wait(&self, submission: Submission) -> Result<()> {
        submission.end.wait().await;
        self.check()
    }

    /// Makes something large. A shortage of memory is an error, and leaves the device in use.
    pub(super) async fn allocate<T>(&self, create: impl FnOnce() -> Result<T>) -> Result<T> {
        // Each use of a buffer that found no memory is invalid too.
        let misuses = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let shortages = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let created = create();
        let (shortage, misuse) = (shortages.pop(), misuses.pop());
        if shortage.await.is_some() {
            return Err(Error::TooLarge(
                "the world is too large: the GPU ran out of memory".into(),
            ));
        }
        if let Some(misuse) = misuse.await {
            self.fault.set(names::one_line(&misuse.to_string()));
        }
        self.check().and(created)
    }

    pub(super) async fn answer<T>(&self, mut readback: Readback<T>) -> Result<T> {
        readback.arrival().await;
        self.check()?;
        Ok(readback.try_take()?.expect("it has arrived"))
    }
}
