//! Answers that come back from the GPU without anyone waiting for them.

use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};

use wgpu::{Buffer, BufferAsyncError, BufferUsages, CommandEncoder};

use super::Context;
use super::arrival::Arrival;
use crate::{Error, Result};

/// Bytes that are on their way to the host.
pub struct Download {
    staging: Buffer,
    bytes: u64,
    mapped: Arc<Arrival<Result<(), BufferAsyncError>>>,
}

impl Context {
    /// Copies the `ranges` of a buffer, one after another.
    pub(crate) fn download(
        &self,
        encoder: &mut CommandEncoder,
        buffer: &Buffer,
        ranges: impl IntoIterator<Item = Range<u64>> + Clone,
    ) -> Result<Download> {
        let total = ranges.clone().into_iter().map(|range| range.end - range.start).sum();
        let staging = self.buffer("readback", total, BufferUsages::MAP_READ)?;
        let mut bytes = 0;
        for Range { start, end } in ranges {
            encoder.copy_buffer_to_buffer(buffer, start, &staging, bytes, end - start);
            bytes += end - start;
        }
        let mapped = Arc::new(Arrival::new());
        let outcome = mapped.clone();
        encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., move |result| {
            outcome.set(result);
        });
        Ok(Download { staging, bytes, mapped })
    }

    /// `decode` gets the bytes of each download.
    pub(crate) fn readback<T>(
        &self,
        downloads: Vec<Download>,
        decode: impl FnOnce(&[&[u8]]) -> Result<T> + Send + 'static,
    ) -> Readback<T> {
        Readback::new(self.device.clone(), downloads, decode)
    }

    /// All of the answers, once all have arrived.
    pub(crate) fn all_of<T: 'static>(&self, readbacks: Vec<Readback<T>>) -> Readback<Vec<T>> {
        let append = |(mut all, next): (Vec<T>, T)| {
            all.push(next);
            all
        };
        let none = self.readback(Vec::new(), |_| Ok(Vec::new()));
        readbacks.into_iter().fold(none, |all, next| all.and(next).map(append))
    }
}

type Decode<T> = Box<dyn FnOnce(&[&[u8]]) -> Result<T> + Send>;

/// The answer to a question, which arrives some time after its encoder has been submitted.
///
/// It tells of the world as it was at that point in the encoder. Dropping it withdraws the
/// question.
#[must_use = "an answer is only of use if it is taken"]
pub struct Readback<T> {
    device: wgpu::Device,
    downloads: Vec<Download>,
    /// The mutex is never locked. It makes this `Sync`, as an engine's resources must be.
    decode: Mutex<Option<Decode<T>>>,
}

impl<T> Readback<T> {
    /// The answer, or `None` if it has not arrived yet. This never waits. It is an error to ask
    /// again after the answer has been taken.
    pub fn try_take(&mut self) -> Result<Option<T>> {
        if !self.has_arrived() {
            poll(&self.device, wgpu::PollType::Poll)?;
        }
        self.has_arrived().then(|| self.take()).transpose()
    }

    pub(crate) fn map<U>(self, then: impl FnOnce(T) -> U + Send + 'static) -> Readback<U>
    where
        T: 'static,
    {
        let (device, downloads, decode) = self.into_parts();
        Readback::new(device, downloads, move |parts| decode(parts).map(then))
    }

    /// Both answers, once both have arrived.
    pub(crate) fn and<U: 'static>(self, other: Readback<U>) -> Readback<(T, U)>
    where
        T: 'static,
    {
        let (device, mut downloads, first) = self.into_parts();
        let (count, (_, more, second)) = (downloads.len(), other.into_parts());
        downloads.extend(more);
        Readback::new(device, downloads, move |parts| {
            Ok((first(&parts[..count])?, second(&parts[count..])?))
        })
    }

    fn new(
        device: wgpu::Device,
        downloads: Vec<Download>,
        decode: impl FnOnce(&[&[u8]]) -> Result<T> + Send + 'static,
    ) -> Self {
        Self { device, downloads, decode: Mutex::new(Some(Box::new(decode))) }
    }

    fn into_parts(self) -> (wgpu::Device, Vec<Download>, Decode<T>) {
        let decode = self.decode.into_inner().ok().flatten();
        (self.device, self.downloads, decode.expect("it has not been taken"))
    }

    /// As far as the device's last poll or submission has seen.
    pub(crate) fn has_arrived(&self) -> bool {
        self.downloads.iter().all(|download| download.mapped.get().is_some())
    }

    #[cfg(target_family = "wasm")]
    pub(super) async fn arrival(&self) {
        for download in &self.downloads {
            download.mapped.wait().await;
        }
    }

    fn take(&mut self) -> Result<T> {
        let decode = self.decode.get_mut().ok().and_then(Option::take);
        let decode = decode.ok_or(Error::Invalid("this answer has been taken already".into()))?;
        let downloads = std::mem::take(&mut self.downloads);
        let mut views = Vec::new();
        for Download { staging, mapped, .. } in &downloads {
            mapped.get().cloned().transpose().map_err(failed)?;
            views.push(staging.get_mapped_range(..).map_err(failed)?);
        }
        let parts = views.iter().zip(&downloads).map(|(view, it)| &view[..it.bytes as usize]);
        let answer = decode(&parts.collect::<Vec<_>>());
        drop(views);
        // A browser would keep them until its garbage collector came by.
        downloads.iter().for_each(|download| download.staging.destroy());
        answer
    }
}

/// wgpu panics when it finds the device lost here, whatever error handler it has been given.
pub fn poll(device: &wgpu::Device, how: wgpu::PollType) -> Result<()> {
    let polled = std::panic::catch_unwind(AssertUnwindSafe(|| device.poll(how)));
    polled.map_err(|_| failed("the device was lost"))?.map(drop).map_err(failed)
}

fn failed(reason: impl ToString) -> Error {
    Error::Gpu(reason.to_string())
}

impl<T> std::fmt::Debug for Readback<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Readback")
    }
}
