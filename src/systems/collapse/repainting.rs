//! A cell that is painted over keeps its hold. A pivot or a piston must lose that to be fitted, so
//! painting one notes where that may be needed.

use wgpu::CommandEncoder;

use super::holds::{HOLDS, REPAINTED};
use crate::gpu::Context;
use crate::gpu::kit::*;
use crate::world::{Edit, Rect, Size, World};
use crate::{Materials, Result};

arguments! {
    struct Area {
        left: u32,
        top: u32,
        right: u32,
        bottom: u32,
    }
}

kernels! {
    NOTE_REPAINTING(Area) = Kernel::new("collapse/repainting", "note_repainting", Access::Look, EACH);
}

fn area_of(edit: &Edit, materials: &Materials, size: Size) -> Option<Rect> {
    let Edit::Paint { mask, material, .. } = edit else { return None };
    let area =
        materials.get(*material).solidity.part.is_refitted().then(|| mask.bounds().clipped(size));
    area.filter(|area| area.points().next().is_some())
}

impl World {
    pub(crate) fn note_repainting(&mut self, edit: &Edit) {
        let area = area_of(edit, &self.materials, self.size).filter(|_| self.settings.collapse);
        for at in area.into_iter().flat_map(Rect::points) {
            self.set_value(&HOLDS, at, self.value(&HOLDS, at) | REPAINTED);
        }
    }
}

pub fn record(
    context: &Context,
    encoder: &mut CommandEncoder,
    (grid, clock): (&Grid, &Clock),
    edit: &Edit,
) -> Result<()> {
    let Some(area) = area_of(edit, &grid.slots.materials, grid.size) else { return Ok(()) };
    let [left, top, right, bottom] =
        [area.left, area.top, area.right, area.bottom].map(|it| it as u32);
    let kernel = NOTE_REPAINTING.with(Area { left, top, right, bottom });
    let mut call = grid.call(context, clock, kernel, bind![ACTIVITY, HOLDS])?;
    call.groups = Groups::covering(right - left, WORKGROUP);
    clock.record(context, encoder, &[&call], 1)
}
