//! Running many ticks in submissions that are short, with at most two in flight.

use wgpu::CommandEncoder;

use super::device::{Gpu, Submission};
use crate::Result;
use crate::gpu::tick::MAX_BATCH;

pub struct Batches<'a> {
    gpu: &'a Gpu,
    in_flight: Option<Submission>,
}

/// How many ticks each submission takes. `load` is the cells, or their like in other work, of one.
pub fn batch_sizes(ticks: u64, load: u64, budget: u64) -> impl Iterator<Item = u32> {
    let most = (budget / load).clamp(1, MAX_BATCH.into());
    (0..ticks).step_by(most as usize).map(move |done| most.min(ticks - done) as u32)
}

impl<'a> Batches<'a> {
    pub fn new(gpu: &'a Gpu) -> Self {
        Self { gpu, in_flight: None }
    }

    pub async fn submit(
        &mut self,
        record: impl FnOnce(&mut CommandEncoder) -> Result<()>,
    ) -> Result<()> {
        self.follow(self.gpu.record(record)?.1).await
    }

    /// Takes in the newest submission, and waits for the one before.
    pub async fn follow(&mut self, submission: Submission) -> Result<()> {
        let Some(earlier) = self.in_flight.replace(submission) else { return Ok(()) };
        self.gpu.wait(earlier).await
    }

    /// The newest submission, which may still be running.
    pub fn into_last(self) -> Submission {
        self.in_flight.unwrap_or_else(|| self.gpu.mark())
    }

    pub async fn finish(self) -> Result<()> {
        let Some(last) = self.in_flight else { return Ok(()) };
        self.gpu.wait(last).await
    }
}
