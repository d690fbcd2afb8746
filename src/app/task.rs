//! Work in the background: on a thread of its own, or in a page between other things.

use super::notices::Notices;
use super::system;

/// Dropping it lets the work go on.
pub struct Task<T>(flume::Receiver<T>);

impl<T: Send + 'static> Task<T> {
    /// Its end asks for a frame.
    pub fn spawn(notices: &Notices, work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        let ((result, receiver), notices) = (flume::bounded(1), notices.clone());
        system::spawn(async move || {
            _ = result.send(work().await);
            notices.wake();
        });
        Self(receiver)
    }

    pub fn is_finished(&self) -> bool {
        !self.0.is_empty() || self.0.is_disconnected()
    }

    /// Gives the result once.
    pub fn try_take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// None if it panicked.
    pub async fn join(self) -> Option<T> {
        self.0.recv_async().await.ok()
    }

    /// For the end of the process. A page cannot wait, and its tasks run on.
    pub fn wait(self) {
        if !super::IN_BROWSER {
            _ = self.0.recv();
        }
    }
}
