//! Questions about the whole world that a kernel answers.

use std::collections::BTreeMap;

use wgpu::CommandEncoder;

use super::balls::Balls;
use super::kernel::Groups;
use super::programs::{self, Program};
use super::readback::{Download, Readback};
use super::world::GpuWorld;
use crate::Result;
use crate::world::counts_by_name;

impl GpuWorld {
    /// Runs a kernel over the tiles, and downloads the first `count` of its counts.
    fn count_tiles(
        &self,
        encoder: &mut CommandEncoder,
        program: Program,
        count: usize,
    ) -> Result<Download> {
        let (context, bytes) = (&self.context, count as u64 * 4);
        let counts = context.storage("counts", bytes)?;
        let buffers = [("tick", &self.clock.uniform), ("counts", &counts)];
        let groups = Groups::covering(self.grid.size.tile_count(), 64);
        let call = self.grid.call(context, program, &buffers, &[], groups)?;
        self.clock.record(context, encoder, &[&call], 1)?;
        context.download(encoder, &counts, Some(0..bytes))
    }

    /// Asks for [`World::counts`](crate::World::counts). The GPU looks at every cell.
    pub fn counts(&self, encoder: &mut CommandEncoder) -> Result<Readback<BTreeMap<String, u64>>> {
        let download = self.count_tiles(encoder, programs::CENSUS, self.grid.slots.ids.len())?;
        Ok(self.counts_by_name(Some(download)))
    }

    /// Asks for [`World::in_flight`](crate::World::in_flight).
    pub fn in_flight(
        &self,
        encoder: &mut CommandEncoder,
    ) -> Result<Readback<BTreeMap<String, u64>>> {
        let Some(Balls { buffers, .. }) = self.balls_in_flight() else {
            return Ok(self.counts_by_name(None));
        };
        let (context, bytes) = (&self.context, self.grid.slots.ids.len() as u64 * 4);
        let counts = context.storage("counts", bytes)?;
        let bound = [("ledger", &buffers.ledger), ("balls", &buffers.balls), ("counts", &counts)];
        let kernel = context.program(programs::COUNT_BALLS)?;
        let call = kernel.call(context, &bound, &[], buffers.each_ball());
        call.record(&mut encoder.begin_compute_pass(&Default::default()), 0, 0);
        Ok(self.counts_by_name(Some(context.download(encoder, &counts, Some(0..bytes))?)))
    }

    /// `by_slot` has a count for each slot, unless all are 0.
    fn counts_by_name(&self, by_slot: Option<Download>) -> Readback<BTreeMap<String, u64>> {
        let grid = self.grid.clone();
        self.context.readback(by_slot.into_iter().collect(), move |parts| {
            let by_slot: &[u32] = parts.first().map_or(&[], |part| bytemuck::cast_slice(part));
            let count = |&slot| by_slot.get(usize::from(slot)).map_or(0, |&count| count.into());
            let by_id = grid.slots.by_id.iter().map(count);
            Ok(counts_by_name(&grid.slots.materials, &by_id.collect::<Vec<_>>()))
        })
    }

    /// Asks whether no tick can change anything until the next edit. That is known a few ticks
    /// after the last change.
    pub fn is_at_rest(&self, encoder: &mut CommandEncoder) -> Result<Readback<bool>> {
        let mut downloads = vec![self.count_tiles(encoder, programs::FIND_AWAKE, 1)?];
        if let Some(balls) = &self.balls {
            downloads.push(self.context.download(encoder, &balls.buffers.ledger, Some(0..4))?);
        }
        Ok(self.context.readback(downloads, |parts| Ok(parts.iter().all(|count| *count == [0; 4]))))
    }
}
