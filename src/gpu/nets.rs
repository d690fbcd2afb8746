//! Finding a world's nets between ticks, for drawing.

use wgpu::CommandEncoder;

use super::passes::electricity::{NETS, POWER};
use super::passes::worklists::{self, List};
use super::world::GpuWorld;
use crate::Result;

const LISTS: [List; 5] =
    [List::Surveyed, List::Rewired, List::Reunited, List::Evaluated, List::Traced];

impl GpuWorld {
    /// Records finding the nets and which of them are live, as the next tick would, so that a paused world
    /// is drawn with them. It changes no cell. Even a world with no source then has nets, until a new material
    /// or its first heat enters it, or collapse is switched.
    pub fn trace_nets(&mut self, encoder: &mut CommandEncoder) -> Result<()> {
        self.admit_nets(encoder)?;
        self.prepare_passes(encoder)?;
        // The first call opens the gates.
        let calls = self.calls().enumerate();
        let needed = calls.filter(|&(n, (phase, _))| n == 0 || [NETS, POWER].contains(&phase));
        let calls: Vec<_> = needed.map(|(_, (_, call))| call).collect();
        self.clock.record(&self.context, encoder, &calls, 1)?;
        LISTS.into_iter().try_for_each(|list| {
            worklists::empty(&self.context, encoder, &self.scratch["work"], list)
        })
    }
}
