//! Calls that go through the carried fields, so that no system has to name one.
//!
//! A stage has only eight storage buffers. So a phase that moves cells decides once, leaves that in
//! scratch, and has a *mover* carry it out: in the cells, and then in each carried field.

use wgpu::Buffer;

use super::binding::{Binding, CELLS, Named, bind};
use super::kernel::{Access, Header, Invocation, Kernel, kernels};
use super::marks::CHANGED;
use super::plan::{Extent, Plan};
use super::worklists::{Wanted, Worklist};
use crate::Result;
use crate::world::{Field, LAYER_BITS};

kernels! {
    CLEAR_EMPTIED = Kernel::new("gpu/emptied", "clear_emptied", Access::Look);
}

impl Plan<'_> {
    /// Calls a mover for the cells and for every carried field. It gets their planes, and
    /// `bindings`.
    pub fn carry(
        &mut self,
        mover: impl Into<Invocation>,
        extent: impl Into<Extent>,
        bindings: &[Binding],
    ) -> Result<()> {
        let extent = extent.into();
        self.carry_narrowing(mover, extent.clone(), bindings, |_| Ok(extent))
    }

    /// As [`Self::carry`], for a mover that can pass by the tiles whose fields are blank. `narrow`
    /// adds its calls after those for the cells, and gives the extent for the fields. A world with
    /// no carried field does without it.
    pub fn carry_narrowing(
        &mut self,
        mover: impl Into<Invocation>,
        extent: impl Into<Extent>,
        bindings: &[Binding],
        narrow: impl FnOnce(&mut Self) -> Result<Extent>,
    ) -> Result<()> {
        let (grid, of_cells) = (self.grid, mover.into());
        let program = of_cells.program.for_fields().expect("a mover says how it carries fields");
        self.check_used(&[of_cells.program], bindings)?;
        let header = Header { is_first_layer: true, ..Header::default() };
        self.push_planes(&of_cells, header, extent.into(), (CELLS, &grid.layers), bindings)?;
        if grid.carried_fields().next().is_none() {
            return Ok(());
        }
        let extent = narrow(self)?;
        self.push_carried(&Invocation { program, ..of_cells }, &extent, bindings)
    }

    /// Calls a kernel for each carried field, which it gets in the place of the cells.
    pub fn call_for_each_carried(
        &mut self,
        kernel: impl Into<Invocation>,
        extent: impl Into<Extent>,
        bindings: &[Binding],
    ) -> Result<()> {
        let kernel = kernel.into();
        self.check_used(&[kernel.program], bindings)?;
        self.push_carried(&kernel, &extent.into(), bindings)
    }

    /// Calls a kernel for each layer of one field, which it gets as `field_layer`.
    pub fn call_for_each_layer(
        &mut self,
        field: &'static Field,
        kernel: impl Into<Invocation>,
        extent: impl Into<Extent>,
        bindings: &[Binding],
    ) -> Result<()> {
        let (kernel, extent) = (kernel.into(), extent.into());
        self.check_used(&[kernel.program], bindings)?;
        for (nth, layer) in (0..).zip(self.grid.buffers_of(field)) {
            let header = Header { first_bit: nth * LAYER_BITS, ..Header::default() };
            let layer = Binding::Buffer(Named::new("field_layer", layer.clone()));
            self.push(&kernel, header, extent.clone(), &[bindings, &[layer]].concat())?;
        }
        Ok(())
    }

    /// Must follow a rule that can empty cells, and blanks their carried fields. `tended` are those
    /// that the rule has seen to itself. `list` is one of the caller's own, in groups of 1.
    pub fn clear_emptied(&mut self, list: &'static Worklist, tended: &[&Field]) -> Result<()> {
        let others: Vec<_> = self.grid.carried_fields().filter(|it| !tended.contains(it)).collect();
        if !others.is_empty() {
            self.list_tiles(list, Wanted::marked(&[&CHANGED]))?;
        }
        let clear = |field| self.call_for_each_layer(field, &CLEAR_EMPTIED, list, bind![CELLS]);
        others.into_iter().try_for_each(clear)
    }

    fn push_carried(
        &mut self,
        kernel: &Invocation,
        extent: &Extent,
        bindings: &[Binding],
    ) -> Result<()> {
        let grid = self.grid;
        for field in grid.carried_fields() {
            let header =
                Header { is_field: true, first_bit: field.first_bit(), ..Header::default() };
            let planes = (Binding::AsPlanes(field), grid.buffers_of(field));
            self.push_planes(kernel, header, extent.clone(), planes, bindings)?;
        }
        Ok(())
    }

    /// One call with `all` of the layers or, if the kernel takes one at a time, a call for each.
    fn push_planes(
        &mut self,
        kernel: &Invocation,
        mut header: Header,
        extent: Extent,
        (all, layers): (Binding, &[Buffer]),
        bindings: &[Binding],
    ) -> Result<()> {
        if kernel.program.access != Access::Layer {
            return self.push(kernel, header, extent, &[bindings, &[all]].concat());
        }
        for layer in layers {
            let layer = Binding::Buffer(Named::new("planes0", layer.clone()));
            self.push(kernel, header, extent.clone(), &[bindings, &[layer]].concat())?;
            header.is_first_layer = false;
            header.first_bit += LAYER_BITS;
        }
        Ok(())
    }
}
