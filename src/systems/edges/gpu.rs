//! One kernel, with an invocation for each word on the edges.

use crate::Result;
use crate::gpu::kit::*;

kernels! {
    LET_OUT = Kernel::new("edges/let_out", "let_out", Access::Write, EACH);
}

pub fn let_out(plan: &mut Plan) -> Result<()> {
    plan.label = "edges";
    let size = plan.grid.size;
    let groups = (size.width + 2 * size.bands()).div_ceil(WORKGROUP);
    let extent = if plan.grid.is_classic { Extent::Always } else { Extent::WhileAwake }(groups);
    plan.call(&LET_OUT, extent, bind![CELLS, ACTIVITY])?;
    plan.clear_emptied(&[])
}
