//! Painting a batch of masks into the grid, at a cost that follows the words that they touch.

use wgpu::{Buffer, CommandEncoder};

use super::Context;
use super::grid::Grid;
use super::kernel::{Call, Groups};
use super::programs;
use super::slots::Slots;
use super::tick::Clock;
use crate::Result;
use crate::world::{Edit, Over};

/// All may be for one word, and lavapipe ends an invocation's loops after twice this many rounds.
const DABS_PER_DISPATCH: usize = 1 << 15;
pub const ANY_SLOT: u32 = 0xffff;

/// `Dab` in `paint.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Dab {
    pub place: u32,
    pub rows: u32,
    pub slots: u32,
}

fn dabs(slots: &Slots, edit: &Edit) -> Option<impl Iterator<Item = Dab>> {
    let Edit::Paint { mask, material, over } = edit else { return None };
    let over = match *over {
        Over::Anything => ANY_SLOT,
        Over::Only(id) => slots.has(id).then(|| slots.of(id))?,
    };
    let slots = slots.of(*material) | over << 16;
    Some(mask.words().map(move |(x, band, rows)| Dab { place: x | band << 16, rows, slots }))
}

pub struct Painter {
    dabs: Buffer,
    call: Call,
}

impl Painter {
    pub fn new(context: &Context, grid: &Grid, clock: &Clock) -> Result<Self> {
        let dabs = context.storage("dabs", 4 + size_of::<[Dab; DABS_PER_DISPATCH]>() as u64)?;
        let buffers = [("tick", &clock.uniform), ("dabs", &dabs)];
        let call = grid.call(context, programs::PAINT, &buffers, Groups::Fixed(0, 0))?;
        Ok(Self { dabs, call })
    }

    /// Does those of `edits` that paint, in order.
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
            self.call.groups = Groups::covering(count, 64);
            clock.record(context, encoder, &[&self.call], 1)?;
        }
        Ok(())
    }
}
