//! The list of a world's balls, on the GPU and on the host.

use std::sync::Arc;

use wgpu::CommandEncoder;

use super::buffers::{BALL_BYTES, BallBuffers, GROUP, GpuBall};
use crate::gpu::Context;
use crate::gpu::kit::*;
use crate::materials::Id;
use crate::world::{Ball, Edit, MAX_BALLS, Parameters, World};
use crate::{Error, Result, systems};

kernels! {
    APPEND_BALLS = Kernel::new("balls/launch", "append_balls", Access::Look, EACH);
    COUNT_APPENDED = Kernel::new("balls/launch", "count_appended", Access::Look, Items::all(1, 1));
}

pub struct Balls {
    /// A world gets them when it first may need them.
    pub buffers: Option<Arc<BallBuffers>>,
    /// There are no more than this. It comes from counts that are asked for and never waited for.
    at_most: usize,
    /// A count that is on its way, and how many may have been added since.
    recount: Option<(Readback<usize>, usize)>,
}

fn most_thrown(grid: &Grid) -> usize {
    systems::all().map(|system| (system.most_thrown)(grid)).sum()
}

impl Balls {
    /// None once it is known that there are no balls.
    pub fn in_flight(&self) -> Option<&BallBuffers> {
        self.buffers.as_deref().filter(|_| self.at_most > 0)
    }

    fn allow_for(&mut self, more: usize) {
        let added_since = self.recount.as_mut().map(|(_, added)| added);
        for bound in added_since.into_iter().chain([&mut self.at_most]) {
            *bound = bound.saturating_add(more).min(MAX_BALLS);
        }
    }

    /// The start of the ledger, unless there are no balls.
    fn head(&self, context: &Context, encoder: &mut CommandEncoder) -> Result<Vec<Download>> {
        let head = |it: &BallBuffers| context.download(encoder, &it.ledger.buffer, Some(0..8));
        self.in_flight().map(head).into_iter().collect()
    }
}

/// Adds as many of `balls` as there is room for.
fn launch(
    buffers: &BallBuffers,
    context: &Context,
    encoder: &mut CommandEncoder,
    balls: &[GpuBall],
) -> Result<()> {
    let BallBuffers { list, ledger, calls, .. } = buffers;
    let launched = Named::new("launched", context.storage_with("launched", balls)?);
    let each_ball = Groups::covering(balls.len() as u32, GROUP);
    let append = APPEND_BALLS.bound(context, each_ball, &[list, ledger, &launched])?;
    let count = COUNT_APPENDED.bound(context, Groups::Fixed(1, 1), &[ledger, calls, &launched])?;
    let mut pass = encoder.begin_compute_pass(&Default::default());
    [append, count].iter().for_each(|call| call.record(&mut pass, 0, 0));
    Ok(())
}

impl Objects for Balls {
    fn admit(
        &mut self,
        context: &Context,
        grid: &Grid,
        parameters: &Parameters,
        edits: &[Edit],
    ) -> Result<bool> {
        let launches = edits.iter().any(|edit| !edit.balls().is_empty());
        let is_new = self.buffers.is_none() && (launches || most_thrown(grid) > 0);
        if is_new {
            self.buffers = Some(Arc::new(BallBuffers::new(context, parameters, &[])?));
        }
        Ok(is_new)
    }

    fn apply(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        (grid, _): (&Grid, &Clock),
        edits: &[Edit],
    ) -> Result<()> {
        let Some(buffers) = self.buffers.clone() else { return Ok(()) };
        let launched = GpuBall::list(edits.iter().flat_map(Edit::balls), &grid.slots);
        if !launched.is_empty() {
            launch(&buffers, context, encoder, &launched)?;
            self.allow_for(launched.len());
        }
        for edit in edits {
            let Edit::Sky(sky) = edit else { continue };
            buffers.set_sky(context, encoder, sky)?;
        }
        Ok(())
    }

    fn is_in_play(&self, grid: &Grid) -> bool {
        self.buffers.is_some() && (self.at_most > 0 || most_thrown(grid) > 0)
    }

    fn most_work(&self) -> usize {
        16 * MAX_BALLS
    }

    /// Takes in the last count if it has come, and then asks for another.
    fn advance(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        grid: &Grid,
        ticks: u32,
    ) -> Result<()> {
        if self.buffers.is_none() {
            return Ok(());
        }
        self.allow_for(most_thrown(grid).saturating_mul(ticks as usize));
        if let Some((mut count, added)) = self.recount.take_if(|(count, _)| count.has_arrived()) {
            self.at_most = self.at_most.min(count.try_take()?.unwrap_or(MAX_BALLS) + added);
        }
        if self.recount.is_none() && self.at_most > 0 {
            self.recount = Some((self.count(context, encoder)?, 0));
        }
        Ok(())
    }

    fn may_have_any(&self) -> bool {
        self.in_flight().is_some()
    }

    fn count(&self, context: &Context, encoder: &mut CommandEncoder) -> Result<Readback<usize>> {
        let count = |parts: &[&[u8]]| Ok(parts.first().map_or(0, |head| extent(head).0));
        Ok(context.readback(self.head(context, encoder)?, count))
    }

    fn learn(&mut self, count: usize) {
        (self.at_most, self.recount) = (count, None);
    }

    /// The list may be in either half of its buffer.
    fn read(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        grid: &Arc<Grid>,
        most: usize,
    ) -> Result<Readback<Arc<dyn HostObjects>>> {
        let (mut downloads, grid) = (self.head(context, encoder)?, grid.clone());
        if let Some(buffers) = self.in_flight() {
            let halves = [0, MAX_BALLS as u64].map(|start| {
                start * BALL_BYTES..(start + self.at_most.min(most) as u64) * BALL_BYTES
            });
            downloads.push(context.download(encoder, &buffers.list.buffer, halves)?);
        }
        Ok(context.readback(downloads, move |parts| {
            if parts.first().is_some_and(|head| extent(head).0 > most) {
                return Err(Error::TooLarge(format!("there are more than {most} balls")));
            }
            Ok(Arc::new(decode(parts, &grid.slots.ids)) as Arc<dyn HostObjects>)
        }))
    }

    #[cfg(feature = "wgpu-30")]
    fn for_drawing(&self, grid: &Grid) -> Option<Arc<dyn std::any::Any + Send + Sync>> {
        Some(self.buffers.clone().filter(|_| self.is_in_play(grid))?)
    }

    #[cfg(feature = "app")]
    fn bytes(&self) -> (u64, u64) {
        self.buffers.as_deref().map_or((0, 0), BallBuffers::bytes)
    }
}

impl HostObjects for Vec<Ball> {
    fn put_into(&self, world: &mut World) {
        world.balls.clone_from(self);
    }

    fn upload(
        &self,
        context: &Context,
        grid: &Grid,
        parameters: &Parameters,
    ) -> Result<Box<dyn Objects>> {
        let first = GpuBall::list(self, &grid.slots);
        let is_needed = !first.is_empty() || most_thrown(grid) > 0;
        let buffers =
            is_needed.then(|| BallBuffers::new(context, parameters, &first).map(Arc::new));
        Ok(Box::new(Balls { buffers: buffers.transpose()?, at_most: first.len(), recount: None }))
    }

    #[cfg(feature = "app")]
    fn bytes(&self) -> usize {
        size_of_val(self.as_slice())
    }
}

/// How many balls there are and the place of the first, from the start of the ledger.
pub fn extent(head: &[u8]) -> (usize, usize) {
    let [count, start]: [u32; 2] = bytemuck::pod_read_unaligned(head);
    (count as usize, start as usize)
}

/// The balls in the parts that [`Objects::read`] downloads, or none if there are no parts.
fn decode(parts: &[&[u8]], ids: &[Id]) -> Vec<Ball> {
    let [head, halves] = parts else { return Vec::new() };
    let ((count, start), halves) = (extent(head), bytemuck::cast_slice::<u8, GpuBall>(halves));
    let list = &halves[start / MAX_BALLS * halves.len() / 2..];
    list.iter().take(count).map(|ball| ball.ball(ids)).collect()
}
