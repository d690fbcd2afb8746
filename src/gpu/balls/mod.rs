//! The balls of a world on the GPU. A world gets them when it first may need them.
//!
//! Only the GPU knows how many there are. The host keeps an upper bound, from counts that it asks
//! for and never waits for. That sizes a download, and ends the passes when the last ball is down.

mod buffers;

#[cfg(feature = "app")]
pub use buffers::LEDGER_HEAD;
pub use buffers::{BALL_BYTES, BallBuffers, CONSTANTS, Calls, GpuBall};
#[cfg(all(test, feature = "app"))]
pub use buffers::{GpuSky, GpuStar};
use wgpu::CommandEncoder;

use super::Context;
use super::kernel::Groups;
use super::programs::{APPEND_BALLS, COUNT_APPENDED};
use super::readback::{Download, Readback};
use super::slots::Slots;
use crate::Result;
use crate::materials::Id;
use crate::world::{Ball, MAX_BALLS, Size, Sky};

pub struct Balls {
    pub buffers: BallBuffers,
    /// There are no more than this.
    pub at_most: usize,
    /// A count that is on its way, and how many may have been added since.
    recount: Option<(Readback<usize>, usize)>,
}

impl Balls {
    pub fn new(context: &Context, size: Size, sky: &Sky, first: &[GpuBall]) -> Result<Self> {
        let buffers = BallBuffers::new(context, size, sky, first)?;
        Ok(Self { buffers, at_most: first.len(), recount: None })
    }

    pub fn allow_for(&mut self, more: usize) {
        let added_since = self.recount.as_mut().map(|(_, added)| added);
        for bound in added_since.into_iter().chain([&mut self.at_most]) {
            *bound = bound.saturating_add(more).min(MAX_BALLS);
        }
    }

    /// Takes in a count of the balls as they are now.
    pub fn learn(&mut self, count: usize) {
        (self.at_most, self.recount) = (count, None);
    }

    /// Takes in the last count if it has come, and then asks for another.
    pub fn recount(&mut self, context: &Context, encoder: &mut CommandEncoder) -> Result<()> {
        if let Some((mut count, added)) = self.recount.take_if(|(count, _)| count.has_arrived()) {
            self.at_most = self.at_most.min(count.try_take()?.unwrap_or(MAX_BALLS) + added);
        }
        if self.recount.is_none() && self.at_most > 0 {
            self.recount = Some((self.count(context, encoder)?, 0));
        }
        Ok(())
    }

    fn head(&self, context: &Context, encoder: &mut CommandEncoder) -> Result<Download> {
        context.download(encoder, &self.buffers.ledger, Some(0..8))
    }

    pub fn count(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
    ) -> Result<Readback<usize>> {
        Ok(context.readback(vec![self.head(context, encoder)?], |parts| Ok(extent(parts[0]).0)))
    }

    /// Adds as many of `balls` as there is room for.
    pub fn launch(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        slots: &Slots,
        balls: &[Ball],
    ) -> Result<()> {
        let balls = GpuBall::list(balls, slots);
        let launched = context.storage_with("launched", &balls)?;
        let mut buffers = self.buffers.resources().to_vec();
        buffers.push(("launched", &launched));
        let groups = [Groups::covering(balls.len() as u32, buffers::GROUP), Groups::Fixed(1, 1)];
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (program, groups) in [APPEND_BALLS, COUNT_APPENDED].into_iter().zip(groups) {
            context.program(program)?.call(context, &buffers, &[], groups).record(&mut pass, 0, 0);
        }
        self.allow_for(balls.len());
        Ok(())
    }

    /// What [`decode`] takes. The list may be in either half of its buffer.
    pub fn download(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
    ) -> Result<[Download; 2]> {
        let halves = [0, MAX_BALLS as u64]
            .map(|start| start * BALL_BYTES..(start + self.at_most as u64) * BALL_BYTES);
        Ok([self.head(context, encoder)?, context.download(encoder, &self.buffers.balls, halves)?])
    }
}

/// How many balls there are and the place of the first, from the start of the ledger.
fn extent(head: &[u8]) -> (usize, usize) {
    let [count, start]: [u32; 2] = bytemuck::pod_read_unaligned(head);
    (count as usize, start as usize)
}

/// The balls in the parts of [`Balls::download`], or none if there are no parts.
pub fn decode(parts: &[&[u8]], ids: &[Id]) -> Vec<Ball> {
    let [head, halves] = parts else { return Vec::new() };
    let ((count, start), halves) = (extent(head), bytemuck::cast_slice::<u8, GpuBall>(halves));
    let list = &halves[start / MAX_BALLS * halves.len() / 2..];
    list.iter().take(count).map(|ball| ball.ball(ids)).collect()
}
