//! Calls that go through the carried fields, so that no system has to name one.
//!
//! A stage has only eight storage buffers. So a phase that moves cells decides once, leaves that in
//! scratch, and has a *mover* carry it out in all layers.

use super::binding::{Binding, CELLS, bind};
use super::items::COLUMNS;
use super::kernel::{Access, Header, Invocation, Kernel, kernels};
use super::layers::Layer;
use super::marks::CHANGED;
use super::plan::{Extent, Plan};
use super::wanted::Wanted;
use super::worklists::Worklist;
use crate::Result;
use crate::world::{Field, LAYER_BITS};

static EMPTIED_TILES: Worklist = Worklist::of(COLUMNS);

kernels! {
    CLEAR_EMPTIED = Kernel::new("gpu/emptied", "clear_emptied", Access::Write, COLUMNS);
}

impl Plan<'_> {
    /// Calls a mover, which gets `bindings` and planes. With [`Access::Layer`] those are a bundle,
    /// and most worlds have only one. Otherwise they are the cells, and then each carried field.
    pub fn carry(
        &mut self,
        mover: impl Into<Invocation>,
        extent: impl Into<Extent>,
        bindings: &[Binding],
    ) -> Result<()> {
        let (grid, mover, extent) = (self.grid, mover.into(), extent.into());
        self.check_used(mover.program, bindings)?;
        let all_planes: Vec<Binding> = match mover.program.access {
            Access::Layer => grid.bundles.iter().map(Binding::from).collect(),
            _ => [CELLS].into_iter().chain(grid.carried_fields().map(Binding::AsPlanes)).collect(),
        };
        all_planes.into_iter().try_for_each(|planes| {
            let header =
                Header { is_field: matches!(planes, Binding::AsPlanes(_)), ..Header::default() };
            self.push(&mover, header, extent.clone(), &[bindings, &[planes]].concat())
        })
    }

    /// Calls a kernel with the layers of one field as `field_layers`: once for each buffer that
    /// they lie in. If it has the cells too, it needs [`Access::Write`], since those may share it.
    pub fn call_with_layers_of(
        &mut self,
        field: &'static Field,
        kernel: impl Into<Invocation>,
        extent: impl Into<Extent>,
        bindings: &[Binding],
    ) -> Result<()> {
        let (kernel, extent) = (kernel.into(), extent.into());
        self.check_used(kernel.program, bindings)?;
        let mut header = Header::default();
        for together in self.grid.layers_of(field).chunk_by(|a, b| a.buffer == b.buffer) {
            let layers = Binding::Layers("field_layers", Layer::spanning(together));
            self.push(&kernel, header, extent.clone(), &[bindings, &[layers]].concat())?;
            header.first_bit += together.len() as u32 * LAYER_BITS;
        }
        Ok(())
    }

    /// Must follow a rule that can empty cells, and blanks their carried fields. `tended` are those
    /// that the rule has seen to itself.
    pub fn clear_emptied(&mut self, tended: &[&Field]) -> Result<()> {
        let others: Vec<_> = self.grid.carried_fields().filter(|it| !tended.contains(it)).collect();
        if !others.is_empty() {
            self.list_tiles(&EMPTIED_TILES, Wanted::marked(&[&CHANGED]))?;
        }
        others.into_iter().try_for_each(|field| {
            self.call_with_layers_of(field, &CLEAR_EMPTIED, &EMPTIED_TILES, bind![CELLS])
        })
    }
}
