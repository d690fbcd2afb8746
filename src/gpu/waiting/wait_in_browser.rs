//! Waiting for a device by giving the thread back to the browser, which answers even for a lost one.

use super::device::{Gpu, Submission};
use crate::Result;
use crate::gpu::readback::Readback;

impl Gpu {
    /// Ends when [`Self::check`] begins to fail.
    pub async fn failure(&self) {
        self.fault.wait().await;
    }

    pub async fn wait(&self, submission: Submission) -> Result<()> {
        submission.end.wait().await;
        self.check()
    }

    pub(super) async fn answer<T>(&self, mut readback: Readback<T>) -> Result<T> {
        readback.arrival().await;
        self.check()?;
        Ok(readback.try_take()?.expect("it has arrived"))
    }
}
