//! Measurements of a running world: its memory, its time by phase, and the path of a ball.

use std::time::{Duration, Instant};

use pollster::FutureExt;

use super::GpuEngine;
use super::batches::Batches;
use crate::Result;
use crate::engine::Engine;
use crate::gpu::balls::{BALL_BYTES, BallBuffers, GpuBall, LEDGER_HEAD};
use crate::gpu::passes;
use crate::world::Ball;

impl GpuEngine {
    /// The bytes of all that grows with the world, and of the fixed buffers for balls.
    pub fn bytes(&mut self) -> Result<(u64, u64)> {
        self.prepare()?;
        let scratch = self.world.scratch.values().map(wgpu::Buffer::size).sum::<u64>()
            + self.world.grid.wiring.as_ref().map_or(0, |wiring| wiring.bytes())
            + passes::checkerboard::texture_bytes(&self.world.grid)
            + passes::heat::texture_bytes(&self.world.grid);
        let (ledger, fixed) = self.world.balls.as_ref().map_or((0, 0), |balls| {
            let BallBuffers { balls, ledger, claims, .. } = &balls.buffers;
            (ledger.size() - LEDGER_HEAD, balls.size() + claims.size() + LEDGER_HEAD)
        });
        Ok((self.plane_bytes() + self.world.grid.activity.size() + scratch + ledger, fixed))
    }

    /// Runs ticks with a wait after every phase, and gives the time spent in each.
    pub fn profile(&mut self, ticks: u64) -> Result<Vec<(&'static str, Duration)>> {
        self.prepare()?;
        let (gpu, world) = (&self.gpu, &mut self.world);
        let mut phases: Vec<(&str, Duration)> = Vec::new();
        for _ in 0..ticks {
            gpu.flush().block_on()?;
            for phase in world.calls().collect::<Vec<_>>().chunk_by(|a, b| a.0 == b.0) {
                let (name, started) = (phase[0].0, Instant::now());
                let calls: Vec<_> = phase.iter().map(|&(_, call)| call).collect();
                gpu.wait(gpu.record(|encoder| world.clock.record(gpu, encoder, &calls, 1))?.1)
                    .block_on()?;
                match phases.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, total)) => *total += started.elapsed(),
                    None => phases.push((name, started.elapsed())),
                }
            }
            gpu.record(|encoder| world.advance(encoder, 1))?;
        }
        Ok(phases)
    }

    /// As [`Engine::follow_ball`], with one download for all ticks.
    pub(super) fn trail(&mut self, ticks: u64) -> Result<Vec<Ball>> {
        let Some(buffers) = self.world.balls.as_ref().map(|balls| balls.buffers.clone()) else {
            return self.step(ticks).map(|()| Vec::new());
        };
        let oldest =
            u64::from(self.gpu.read::<u32>(&buffers.ledger, 2).block_on()?[1]) * BALL_BYTES;
        let trail = self.gpu.storage("trail", ticks * BALL_BYTES)?;
        let mut batches = Batches::new(&self.gpu);
        for place in (0..ticks).map(|tick| tick * BALL_BYTES) {
            batches
                .submit(|encoder| {
                    self.world.step(encoder, 1)?;
                    encoder.copy_buffer_to_buffer(
                        &buffers.balls,
                        oldest,
                        &trail,
                        place,
                        BALL_BYTES,
                    );
                    Ok(())
                })
                .block_on()?;
        }
        let trail = self.gpu.read::<GpuBall>(&trail, ticks as usize).block_on()?;
        Ok(trail.iter().map(|ball| ball.ball(&self.world.grid.slots.ids)).collect())
    }
}
