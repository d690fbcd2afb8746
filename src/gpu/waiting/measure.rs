//! Measurements of a running world: its memory, its dispatches, and the time of each pass.

use std::time::{Duration, Instant};

use pollster::FutureExt;

use super::GpuEngine;
use crate::Result;
use crate::gpu::pipeline::Groups;
use crate::gpu::schedule::Scheduled;

impl GpuEngine {
    /// The bytes of all that grows with the world, and of the buffers of a fixed size for objects.
    pub fn bytes(&mut self) -> Result<(u64, u64)> {
        self.prepare()?;
        let world = &self.world;
        let own = self.plane_bytes() + world.grid.activity.size() + world.scratch.bytes();
        let lists = world.schedule.as_ref().map_or(0, |schedule| schedule.work.size());
        let of_objects = world.objects.iter().map(|objects| objects.bytes());
        Ok(of_objects.fold((own + lists, 0), |sum, more| (sum.0 + more.0, sum.1 + more.1)))
    }

    /// The dispatches of a tick, and how many of them are indirect.
    pub fn dispatches(&mut self) -> Result<[usize; 2]> {
        self.prepare()?;
        let is_indirect = |it: &&Scheduled| matches!(it.call.groups, Groups::Indirect(..));
        Ok([self.world.calls().count(), self.world.calls().filter(is_indirect).count()])
    }

    /// Runs ticks with a wait after every phase, and gives the time spent in each.
    pub fn profile(&mut self, ticks: u64) -> Result<Vec<(&'static str, Duration)>> {
        self.prepare()?;
        let (gpu, world) = (&self.gpu, &mut self.world);
        let mut phases: Vec<(&str, Duration)> = Vec::new();
        for _ in 0..ticks {
            gpu.flush().block_on()?;
            for phase in world.calls().collect::<Vec<_>>().chunk_by(|a, b| a.label == b.label) {
                let (name, started) = (phase[0].label, Instant::now());
                let calls: Vec<_> = phase.iter().map(|scheduled| &scheduled.call).collect();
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
}
