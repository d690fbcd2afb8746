//! What a program can ask about the balls of a running world.

use std::collections::BTreeMap;

use wgpu::CommandEncoder;

use super::list::Balls;
use crate::Result;
use crate::gpu::GpuWorld;
use crate::gpu::kit::*;

kernels! {
    COUNT_BALLS = Kernel::new("balls/census", "count_balls", Access::Look, EACH);
}

impl GpuWorld {
    /// Asks for [`World::in_flight`](crate::World::in_flight).
    pub fn in_flight(
        &self,
        encoder: &mut CommandEncoder,
    ) -> Result<Readback<BTreeMap<String, u64>>> {
        let by_slot = self.objects::<Balls>().in_flight().map(|balls| {
            let (bindings, slots) = (bind![balls.ledger, balls.list], self.grid.slots.ids.len());
            self.count(encoder, [(&COUNT_BALLS, bindings)], balls.each_ball(), slots)
        });
        Ok(self.counts_by_name(by_slot.transpose()?))
    }
}
