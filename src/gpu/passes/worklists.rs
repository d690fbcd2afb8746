//! The lists of `worklists.wgsl`, and the shader that fills them.

use wgpu::Buffer;

use crate::Result;
use crate::gpu::Context;
use crate::gpu::kernel::Groups;
use crate::gpu::shader::Source;
use crate::world::Size;

#[derive(Clone, Copy)]
pub enum List {
    Survey,
    Flow,
    EvenBands,
    OddBands,
}

const LISTS: u32 = 4;
/// Tiles that one invocation of `schedule.wgsl` looks at.
pub const LISTED_TOGETHER: u32 = 8;

impl List {
    /// Enough workgroups for what is on the list.
    pub fn groups(self, work: &Buffer) -> Groups {
        Groups::Indirect(work.clone(), [0, 1].map(|parity| (self as u64 * 2 + parity) * 16))
    }
}

pub fn buffer(context: &Context, size: Size) -> Result<Buffer> {
    let work = context.storage("work", u64::from(LISTS * (8 + size.tile_count())) * 4)?;
    context.initialize(&work, 0, &[[0u32, 1, 1, 0]; 2 * LISTS as usize]);
    Ok(work)
}

impl Source {
    pub(super) fn with_worklists(self) -> Self {
        self.constant("LISTING", false).constants(&[
            ("LISTS", LISTS),
            ("SURVEY_LIST", List::Survey as u32),
            ("FLOW_LIST", List::Flow as u32),
            ("EVEN_BANDS_LIST", List::EvenBands as u32),
            ("SURVEY_TILES", 16),
            ("CHECKERBOARD_TILES", 8),
        ])
    }
}

pub fn schedule_source() -> Result<String> {
    let source = Source::new().with_worklists().constant("LISTING", true);
    source.constant("LISTED_TOGETHER", LISTED_TOGETHER).compose("gpu/passes/schedule")
}
