//! A kernel that changes the cells and a field of 16 bits together has used all eight storage
//! buffers that a stage may have. Such a *crowded* kernel has a worklist even in a small
//! world. It reads that from one texture, and leaves its marks in another.

use wgpu::TextureFormat;

use super::binding::{ACTIVITY, Binding, bind};
use super::kernel::{Invocation, Kernel, Role, arguments, kernels};
use super::marks::Mark;
use super::plan::Plan;
use super::scratch::Scratch;
use super::wanted::Wanted;
use super::worklists::Worklist;
use crate::Result;

/// `CHANGED`, `FIELDS_CHANGED`, and one mark of the kernel's own.
pub const REPORTS_PER_TILE: u32 = 3;

/// It has even and odd bands by turns.
static COPIED_LIST: Scratch =
    Scratch::texture(&["copied_list"], TextureFormat::Rgba32Uint, |grid| {
        (grid.size.tile_count() + grid.size.strips()).into()
    });
static REPORTS: Scratch = Scratch::texture(&["reports"], TextureFormat::R32Uint, |grid| {
    (REPORTS_PER_TILE * grid.size.tile_count()).into()
});

arguments! {
    struct Reported {
        own_mark: u32,
    }
}

kernels! {
    COLLECT_REPORTS(Reported) = Kernel::listing("gpu/reports", "collect_reports");
}

impl Plan<'_> {
    /// Lists the `wanted` tiles, calls a crowded kernel for their even bands and then for their odd
    /// ones, and sets the marks that it has reported.
    pub fn call_crowded(
        &mut self,
        kernel: impl Into<Invocation>,
        (lists, wanted): (&'static [Worklist; 2], Wanted),
        own_mark: &'static Mark,
        bindings: &[Binding],
    ) -> Result<()> {
        let selection = wanted.selection(self).also_binding(bind![COPIED_LIST]);
        let header = self.list(lists.into(), selection, Role::Copying)?;
        self.call(kernel, lists, &[bindings, bind![COPIED_LIST, REPORTS]].concat())?;
        let collect = COLLECT_REPORTS.with(Reported { own_mark: own_mark.number() });
        self.push(&collect, header, self.every_tile(), bind![ACTIVITY, REPORTS])
    }
}
