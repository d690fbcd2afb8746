//! Painting a batch of masks into the grid, at a cost that follows the words that they touch.

use wgpu::{Buffer, CommandEncoder};

use super::Context;
use super::binding::{ACTIVITY, Binding, CELLS, Named, bind};
use super::grid::Grid;
use super::items::{EACH, WORKGROUP};
use super::kernel::{Access, Kernel, arguments, kernels};
use super::pipeline::{Call, Groups};
use super::tick::Clock;
use crate::Result;
use crate::world::{Change, Edit, Field, Over, Slots};

/// All may be for one word, and lavapipe ends an invocation's loops after twice this many rounds.
const DABS_PER_DISPATCH: usize = 1 << 15;
pub const ANY_SLOT: u32 = 0xffff;
/// What a [`GpuChange`] does with its amount.
pub const SET: u32 = 0;
const ADD: u32 = 1;
pub const SUBTRACT: u32 = 2;

arguments! {
    /// Those of the field.
    struct Values {
        blank: u16,
        most: u16,
    }
}

kernels! {
    PAINT = Kernel::new("gpu/paint", "paint", Access::Write, EACH);
    PAINT_FIELD(Values) = Kernel::new("gpu/paint_field", "paint_field", Access::Write, EACH);
}

/// `Dab` in `dabs.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Dab {
    pub x: u32,
    pub band: u32,
    pub rows: u32,
    pub slot: u32,
    pub over: u32,
}

/// `Change` in `paint_field.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct GpuChange {
    pub how: u32,
    pub amount: u32,
}

fn dabs<'a>(slots: &Slots, edit: &'a Edit) -> Option<impl Iterator<Item = (Dab, &'a Edit)>> {
    let (mask, slot, over) = match edit {
        Edit::Paint { mask, material, over } => (mask, slots.of(*material), over),
        Edit::Change { mask, over, .. } => (mask, ANY_SLOT, over),
        _ => return None,
    };
    let over = match *over {
        Over::Anything => ANY_SLOT,
        Over::Only(id) => slots.find(id)?,
    };
    Some(mask.words().map(move |(x, band, rows)| (Dab { x, band, rows, slot, over }, edit)))
}

fn change_of(field: &Field, edit: &Edit, slots: &Slots) -> GpuChange {
    match edit.change_of(field, &slots.materials) {
        Change::To(value) => GpuChange { how: SET, amount: value.into() },
        Change::By(steps) => GpuChange {
            how: if steps < 0 { SUBTRACT } else { ADD },
            amount: steps.unsigned_abs().min(u16::MAX.into()),
        },
    }
}

pub struct Painter {
    dabs: Buffer,
    /// Each carried field, with what the dabs do to it.
    changes: Vec<(&'static Field, Buffer)>,
    /// One for the cells, and then one for each of those fields.
    calls: Vec<Call>,
}

impl Painter {
    pub fn new(context: &Context, grid: &Grid, clock: &Clock) -> Result<Self> {
        let dabs = context.storage("dabs", 4 + size_of::<[Dab; DABS_PER_DISPATCH]>() as u64)?;
        let bound_dabs = Binding::Buffer(Named::new("dabs", dabs.clone()));
        let mut calls =
            vec![grid.call(context, clock, &PAINT, bind![CELLS, ACTIVITY, bound_dabs])?];
        let mut changes = Vec::new();
        for field in grid.carried_fields() {
            let bytes = size_of::<[GpuChange; DABS_PER_DISPATCH]>() as u64;
            let buffer = context.storage("changes", bytes)?;
            let kernel = PAINT_FIELD.with(Values { blank: field.blank, most: field.most() });
            let (planes, own) =
                (Binding::AsPlanes(field), Binding::Buffer(Named::new("changes", buffer.clone())));
            calls.push(grid.call(
                context,
                clock,
                kernel,
                bind![planes, ACTIVITY, bound_dabs, own],
            )?);
            changes.push((field, buffer));
        }
        Ok(Self { dabs, changes, calls })
    }

    /// Does those of `edits` that have a mask, in order.
    pub fn paint(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        (slots, clock): (&Slots, &Clock),
        edits: &[Edit],
    ) -> Result<()> {
        let mut all = edits.iter().filter_map(|edit| dabs(slots, edit)).flatten().peekable();
        while all.peek().is_some() {
            let mut batch: Vec<_> = all.by_ref().take(DABS_PER_DISPATCH).collect();
            batch.sort_by_key(|(dab, _)| (dab.band, dab.x));
            let (count, dabs) = (batch.len() as u32, Vec::from_iter(batch.iter().map(|it| it.0)));
            let words = [&[count], bytemuck::cast_slice::<Dab, u32>(&dabs)].concat();
            context.upload(encoder, &self.dabs, &words)?;
            for (field, buffer) in &self.changes {
                let changes = batch.iter().map(|(_, edit)| change_of(field, edit, slots));
                context.upload(encoder, buffer, &changes.collect::<Vec<_>>())?;
            }
            self.calls.iter_mut().for_each(|call| call.groups = Groups::covering(count, WORKGROUP));
            clock.record(context, encoder, &Vec::from_iter(&self.calls), 1)?;
        }
        Ok(())
    }
}
