//! A value that one of wgpu's callbacks delivers.

use std::sync::{Mutex, OnceLock};
use std::task::Waker;

use super::lock;

pub struct Arrival<T> {
    value: OnceLock<T>,
    waiting: Mutex<Option<Waker>>,
}

impl<T> Arrival<T> {
    pub fn new() -> Self {
        Self { value: OnceLock::new(), waiting: Mutex::default() }
    }

    /// The first one stays.
    pub fn set(&self, value: T) {
        _ = self.value.set(value);
        let waiting = lock(&self.waiting).take();
        waiting.into_iter().for_each(Waker::wake);
    }

    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    /// Only a browser runs callbacks by itself. Elsewhere the device must be polled.
    #[cfg(target_family = "wasm")]
    pub async fn wait(&self) {
        use std::task::Poll;
        std::future::poll_fn(|context| {
            *lock(&self.waiting) = Some(context.waker().clone());
            self.get().map_or(Poll::Pending, |_| Poll::Ready(()))
        })
        .await
    }
}
