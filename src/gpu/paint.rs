//! Painting a batch of masks into the grid, at a cost that follows the words that they touch.

use wgpu::{Buffer, CommandEncoder};

use super::Context;
use super::grid::{Grid, PLANE_NAMES};
use super::kernel::{Call, Groups};
use super::programs;
use super::slots::Slots;
use super::tick::Clock;
use crate::Result;
use crate::world::{Edit, Over, Warming};

/// All may be for one word, and lavapipe ends an invocation's loops after twice this many rounds.
const DABS_PER_DISPATCH: usize = 1 << 15;
const ANY_SLOT: u32 = 0xffff;
/// Beside a dab's number of steps. With neither, they are its temperature.
const WARMS: u32 = 1 << 16;
const COOLS: u32 = 1 << 17;

pub const CONSTANTS: &[(&str, u32)] = &[("ANY_SLOT", ANY_SLOT), ("WARMS", WARMS), ("COOLS", COOLS)];

/// `Dab` in `paint.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Dab {
    pub place: u32,
    pub rows: u32,
    pub slots: u32,
    pub heat: u32,
}

fn dabs(slots: &Slots, edit: &Edit) -> Option<impl Iterator<Item = Dab>> {
    let (slot, warming, over) = match *edit {
        Edit::Paint { material, over, .. } => {
            (slots.of(material), Warming::To(slots.materials.get(material).thermal.fresh()), over)
        }
        Edit::Warm { warming, over, .. } => (ANY_SLOT, warming, over),
        Edit::Launch(_) | Edit::Sky(_) | Edit::Collapse(_) => return None,
    };
    let heat = match warming {
        Warming::To(temperature) => temperature.steps() as u32,
        Warming::By(steps) => steps.unsigned_abs() | if steps < 0 { COOLS } else { WARMS },
    };
    let over = match over {
        Over::Anything => ANY_SLOT,
        Over::Only(id) => slots.find(id)?,
    };
    let slots = slot | over << 16;
    Some(edit.mask()?.words().map(move |(x, band, rows)| Dab {
        place: x | band << 16,
        rows,
        slots,
        heat,
    }))
}

pub struct Painter {
    dabs: Buffer,
    /// One for the cells, and then one for their temperatures if there are any.
    calls: Vec<Call>,
}

impl Painter {
    pub fn new(context: &Context, grid: &Grid, clock: &Clock) -> Result<Self> {
        let dabs = context.storage("dabs", 4 + size_of::<[Dab; DABS_PER_DISPATCH]>() as u64)?;
        let buffers = [("tick", &clock.uniform), ("dabs", &dabs)];
        let mut calls =
            vec![grid.call(context, programs::PAINT, &buffers, &[], Groups::Fixed(0, 0))?];
        if grid.slots.has_heat {
            let buffers: Vec<_> = PLANE_NAMES.into_iter().zip(&grid.heat).chain(buffers).collect();
            calls.push(grid.call(
                context,
                programs::PAINT_HEAT,
                &buffers,
                &[],
                Groups::Fixed(0, 0),
            )?);
        }
        Ok(Self { dabs, calls })
    }

    /// Does those of `edits` that paint or warm, in order.
    pub fn paint(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        (slots, clock): (&Slots, &Clock),
        edits: &[Edit],
    ) -> Result<()> {
        let mut all = edits.iter().filter_map(|edit| dabs(slots, edit)).flatten().peekable();
        while all.peek().is_some() {
            let mut batch: Vec<Dab> = all.by_ref().take(DABS_PER_DISPATCH).collect();
            batch.sort_by_key(|dab| dab.place);
            let count = batch.len() as u32;
            let words = [&[count], bytemuck::cast_slice::<Dab, u32>(&batch)].concat();
            context.upload(encoder, &self.dabs, &words)?;
            self.calls.iter_mut().for_each(|call| call.groups = Groups::covering(count, 64));
            clock.record(context, encoder, &Vec::from_iter(&self.calls), 1)?;
        }
        Ok(())
    }
}
