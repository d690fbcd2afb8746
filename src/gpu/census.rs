//! Questions about the whole world that a kernel answers.

use std::collections::BTreeMap;

use wgpu::CommandEncoder;

use super::grid::Access;
use super::kernel::Groups;
use super::readback::{Download, Readback};
use super::shader::Source;
use super::slots::Slots;
use super::world::GpuWorld;
use crate::Result;
use crate::world::counts_by_name;

pub fn source(slots: &Slots) -> Result<String> {
    Source::for_planes(slots.buffers(), Access::Read).compose("gpu/census")
}

impl GpuWorld {
    /// Runs a kernel over the tiles, and downloads the first `count` of its counts.
    fn count_tiles(
        &self,
        encoder: &mut CommandEncoder,
        entry_point: &str,
        count: usize,
    ) -> Result<Download> {
        let (context, bytes) = (&self.context, count as u64 * 4);
        let counts = context.storage("counts", bytes)?;
        let mut buffers = self.grid.resources();
        buffers.extend([("tick", &self.clock.uniform), ("counts", &counts)]);
        let groups = Groups::covering(self.grid.size.tile_count(), 64);
        let wgsl = match self.census_source.get() {
            Some(wgsl) => wgsl,
            None => source(&self.grid.slots).map(|wgsl| self.census_source.get_or_init(|| wgsl))?,
        };
        let call = context.call(wgsl, entry_point, &buffers, groups)?;
        self.clock.record(context, encoder, &[&call], 1)?;
        context.download(encoder, &counts, Some(0..bytes))
    }

    /// Asks for [`World::counts`](crate::World::counts). The GPU looks at every cell.
    pub fn counts(&self, encoder: &mut CommandEncoder) -> Result<Readback<BTreeMap<String, u64>>> {
        let grid = self.grid.clone();
        let download = self.count_tiles(encoder, "census", grid.slots.ids.len())?;
        Ok(self.context.readback(vec![download], move |parts| {
            let by_slot: &[u32] = bytemuck::cast_slice(parts[0]);
            let by_id = grid.slots.by_id.iter().map(|&slot| by_slot[usize::from(slot)].into());
            Ok(counts_by_name(&grid.slots.materials, &by_id.collect::<Vec<_>>()))
        }))
    }

    /// Asks whether no tick can change anything until the next edit. That is known a few ticks
    /// after the last change.
    pub fn is_at_rest(&self, encoder: &mut CommandEncoder) -> Result<Readback<bool>> {
        let mut downloads = vec![self.count_tiles(encoder, "find_awake", 1)?];
        if let Some(balls) = &self.balls {
            downloads.push(self.context.download(encoder, &balls.buffers.ledger, Some(0..4))?);
        }
        Ok(self.context.readback(downloads, |parts| Ok(parts.iter().all(|count| *count == [0; 4]))))
    }
}
