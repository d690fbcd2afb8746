//! Questions about the whole world that a kernel answers.

use std::collections::BTreeMap;

use wgpu::CommandEncoder;

use super::binding::{CELLS, bind};
use super::items::{EACH, WORKGROUP};
use super::kernel::{Access, Kernel, kernels};
use super::pipeline::Groups;
use super::readback::{Download, Readback};
use super::world::GpuWorld;
use crate::Result;
use crate::world::counts_by_name;

kernels! {
    CENSUS = Kernel::new("gpu/census", "census", Access::Look, EACH);
}

impl GpuWorld {
    /// Asks for [`World::counts`](crate::World::counts). The GPU looks at every cell.
    pub fn counts(&self, encoder: &mut CommandEncoder) -> Result<Readback<BTreeMap<String, u64>>> {
        let slots = self.grid.slots.ids.len();
        let each_tile = Groups::covering(self.grid.size.tile_count(), WORKGROUP);
        let download = self.count(encoder, [(&CENSUS, bind![CELLS])], each_tile, slots)?;
        Ok(self.counts_by_name(Some(download)))
    }

    /// `by_slot` has a count for each slot, unless all are 0.
    pub(crate) fn counts_by_name(
        &self,
        by_slot: Option<Download>,
    ) -> Readback<BTreeMap<String, u64>> {
        let grid = self.grid.clone();
        self.context.readback(by_slot.into_iter().collect(), move |parts| {
            let by_slot: &[u32] = parts.first().map_or(&[], |part| bytemuck::cast_slice(part));
            let count = |&slot| by_slot.get(usize::from(slot)).map_or(0, |&count| count.into());
            let by_id = grid.slots.by_id.iter().map(count);
            Ok(counts_by_name(&grid.slots.materials, &by_id.collect::<Vec<_>>()))
        })
    }
}
