//! The path of one ball, for `sandsweep ball`.

use pollster::FutureExt;

use super::buffers::{BALL_BYTES, GpuBall};
use super::list::{Balls, extent};
use crate::Result;
use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::gpu::{Batches, GpuEngine};
use crate::world::Ball;

pub trait FollowsBall {
    /// Runs ticks and gives the oldest ball after each. No ball may land meanwhile.
    fn follow_ball(&mut self, ticks: u64) -> Result<Vec<Ball>>;
}

impl FollowsBall for CpuEngine {
    fn follow_ball(&mut self, ticks: u64) -> Result<Vec<Ball>> {
        let after_tick = |_| self.step(1).map(|()| self.world().balls.first().copied()).transpose();
        (0..ticks).filter_map(after_tick).collect()
    }
}

/// It makes one download for all ticks.
impl FollowsBall for GpuEngine {
    fn follow_ball(&mut self, ticks: u64) -> Result<Vec<Ball>> {
        let Some(buffers) = self.world.objects::<Balls>().buffers.clone() else {
            return self.step(ticks).map(|()| Vec::new());
        };
        let head = self.gpu.read::<u8>(&buffers.ledger.buffer, 8).block_on()?;
        let (list, oldest) = (&buffers.list.buffer, extent(&head).1 as u64 * BALL_BYTES);
        let trail = self.gpu.storage("trail", ticks * BALL_BYTES)?;
        let mut batches = Batches::new(&self.gpu);
        for place in (0..ticks).map(|tick| tick * BALL_BYTES) {
            let step_and_copy = |encoder: &mut wgpu::CommandEncoder| {
                self.world.step(encoder, 1)?;
                encoder.copy_buffer_to_buffer(list, oldest, &trail, place, BALL_BYTES);
                Ok(())
            };
            batches.submit(step_and_copy).block_on()?;
        }
        let trail = self.gpu.read::<GpuBall>(&trail, ticks as usize).block_on()?;
        Ok(trail.iter().map(|ball| ball.ball(&self.world.grid.slots.ids)).collect())
    }
}
