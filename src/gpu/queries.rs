//! Small questions about a world on the GPU, and measurements of it.

use std::time::{Duration, Instant};

use super::GpuEngine;
use super::cast::Cast;
use super::grid::Access;
use super::kernel::Groups;
use super::passes::schedule_source;
use super::shader::wgsl;
use super::tick::tile_count;
use crate::world::{Cell, Rect, TILE_HEIGHT};
use crate::{Result, memory};

pub fn census_source(cast: &Cast) -> String {
    cast.pass_source(Access::ReadOnly).with(wgsl!("census")).expand()
}

impl GpuEngine {
    /// Runs a kernel over the tiles and reads the `count` words that it writes to `name`.
    fn ask_tiles(
        &self,
        wgsl: &str,
        entry_point: &str,
        name: &str,
        count: usize,
    ) -> Result<Vec<u32>> {
        let answer = self.gpu.storage(name, count as u64 * 4)?;
        let mut buffers = self.grid.resources();
        buffers.extend([("tick", &self.clock.uniform), (name, &answer)]);
        let groups = Groups::covering(tile_count(self.grid.size), 64);
        let call = self.gpu.call(wgsl, entry_point, &buffers, groups)?;
        self.gpu.submit(self.clock.record(&self.gpu, &[&call], 1));
        self.gpu.read(&answer, 0, count)
    }

    /// Cells of each id, with 0 for empty.
    pub fn census(&self) -> Result<Vec<u64>> {
        let cast = &self.grid.cast;
        let by_slot = self.ask_tiles(&census_source(cast), "census", "counts", cast.ids.len())?;
        Ok(cast.slots.iter().map(|&slot| by_slot[usize::from(slot)].into()).collect())
    }

    /// Also stops running the ball passes once they have nothing left to do.
    pub fn count_balls(&mut self) -> Result<usize> {
        let count = match &self.balls {
            Some(balls) if self.balls_may_fly => balls.extent(&self.gpu)?.0,
            _ => 0,
        };
        self.balls_may_fly = count > 0 || self.has_blasts();
        Ok(count)
    }

    /// Whether no tick can change anything until the next edit.
    pub fn is_settled(&mut self) -> Result<bool> {
        Ok(self.count_balls()? == 0
            && self.ask_tiles(&schedule_source(), "find_awake", "awake", 1)?[0] == 0)
    }

    /// The cells of a rectangle inside the world, in row order.
    pub fn read_rect(&self, rect: Rect) -> Result<Vec<Cell>> {
        let width = self.grid.size.width as usize;
        let (first_band, skipped) =
            (rect.top as u32 / TILE_HEIGHT, rect.top as usize % TILE_HEIGHT as usize);
        let mut rows = memory::zeroed((skipped + rect.rows().len()) * width)?;
        self.grid.download(&self.gpu, first_band, &mut rows)?;
        let wanted = rows
            .chunks(width)
            .skip(skipped)
            .map(|row| &row[rect.left as usize..rect.right as usize]);
        let mut cells = Vec::new();
        memory::reserve(&mut cells, rect.size().cells())?;
        cells.extend(wanted.flatten());
        Ok(cells)
    }

    /// The bytes of the planes alone.
    pub fn plane_bytes(&self) -> u64 {
        self.grid.planes.iter().map(wgpu::Buffer::size).sum()
    }

    /// The bytes of all that grows with the world, and of the fixed buffers for balls.
    pub fn bytes(&mut self) -> Result<(u64, u64)> {
        let scratch = self.prepared()?.0.bytes;
        let (ledger, balls) =
            self.balls.as_ref().map_or((0, 0), |it| (it.ledger.size(), it.bytes()));
        Ok((self.plane_bytes() + self.grid.stamps.size() + scratch + ledger, balls - ledger))
    }

    /// Runs ticks with a wait after every call, and gives the time spent in each phase.
    pub fn profile(&mut self, ticks: u64) -> Result<Vec<(&'static str, Duration)>> {
        let gpu = self.gpu.clone();
        let (passes, clock) = self.prepared()?;
        let mut phases: Vec<(&str, Duration)> = Vec::new();
        for _ in 0..ticks {
            for calls in passes.calls.chunk_by(|a, b| a.0 == b.0) {
                let (phase, started) = (calls[0].0, Instant::now());
                gpu.run(clock.record(
                    &gpu,
                    &calls.iter().map(|(_, call)| call).collect::<Vec<_>>(),
                    1,
                ))?;
                match phases.iter_mut().find(|(known, _)| *known == phase) {
                    Some((_, total)) => *total += started.elapsed(),
                    None => phases.push((phase, started.elapsed())),
                }
            }
            clock.pass(1);
        }
        Ok(phases)
    }
}
