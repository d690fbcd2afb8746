//! Finding a world's nets between ticks, for drawing.

use wgpu::CommandEncoder;

use crate::Result;
use crate::gpu::GpuWorld;

impl GpuWorld {
    /// Records finding the nets and which of them are live, as the next tick would, so that a
    /// paused world is drawn with them. It changes no cell. Even a world with no source then has
    /// nets, until a new material or its first heat enters it, or collapse is switched.
    pub fn trace_nets(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        if !self.grid.slots.has_nets {
            let mut slots = self.grid.slots.clone();
            slots.has_nets = true;
            self.take_slots(encoder, slots)?;
        }
        self.find_power(encoder)
    }
}

#[cfg(feature = "app")]
impl crate::gpu::GpuEngine {
    /// Brings the nets up to date. A world with no source gets them only if they are `wanted`.
    pub fn trace_nets(&mut self, wanted: bool) -> Result<()> {
        if wanted || self.world.grid.slots.has_nets {
            self.gpu.record(|encoder| self.world.trace_nets(encoder))?;
        }
        Ok(())
    }
}
