//! Collects the calls of a tick, and the scratch buffers that they share.

use wgpu::Buffer;

use super::worklists::{self, LISTED_TOGETHER, List};
use crate::Result;
use crate::gpu::Context;
use crate::gpu::codegen::traits::{self, Numbers};
use crate::gpu::grid::Grid;
use crate::gpu::kernel::{Call, Groups};
use crate::materials::MAX_IDS;

pub struct Passes {
    /// Each call, with the name of the phase that it belongs to.
    pub calls: Vec<(&'static str, Call)>,
    /// The size of the scratch buffers.
    pub bytes: u64,
}

pub struct Builder<'a> {
    pub context: &'a Context,
    pub grid: &'a Grid,
    pub passes: Passes,
    buffers: Vec<(&'static str, Buffer)>,
    work: Buffer,
}

impl<'a> Builder<'a> {
    pub fn new(context: &'a Context, grid: &'a Grid, ticks: &Buffer) -> Result<Self> {
        let work = worklists::buffer(context, grid.size)?;
        let numbers = context.uniform::<[Numbers; MAX_IDS]>("numbers")?;
        context.initialize(&numbers, 0, &traits::numbers(&grid.slots));
        let buffers = vec![("tick", ticks.clone()), ("numbers", numbers), ("work", work.clone())];
        let passes = Passes { calls: Vec::new(), bytes: work.size() };
        Ok(Self { context, grid, passes, buffers, work })
    }

    /// Offers a buffer to the calls that follow, in place of any with the same name.
    pub fn offer(&mut self, name: &'static str, buffer: Buffer) {
        self.buffers.insert(0, (name, buffer));
    }

    pub fn scratch(&mut self, name: &'static str, bytes: u64) -> Result<()> {
        self.passes.bytes += bytes;
        self.offer(name, self.context.storage(name, bytes)?);
        Ok(())
    }

    pub fn call(
        &mut self,
        phase: &'static str,
        wgsl: &str,
        entry_point: &str,
        groups: Groups,
    ) -> Result<()> {
        let mut buffers = self.grid.resources();
        buffers.extend(self.buffers.iter().map(|(name, buffer)| (*name, buffer)));
        self.passes.calls.push((phase, self.context.call(wgsl, entry_point, &buffers, groups)?));
        Ok(())
    }

    /// Adds a call of `schedule.wgsl` that looks at `items` things.
    pub fn schedule(&mut self, phase: &'static str, entry_point: &str, items: u32) -> Result<()> {
        let groups = Groups::covering(items, 64 * LISTED_TOGETHER);
        self.call(phase, &worklists::schedule_source()?, entry_point, groups)
    }

    pub fn listed(&self, list: List) -> Groups {
        list.groups(&self.work)
    }
}
