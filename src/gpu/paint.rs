//! Painting a mask into the grid.

use wgpu::Buffer;

use super::Gpu;
use super::cast::Cast;
use super::grid::{Access, Grid};
use super::kernel::{Call, Groups};
use super::shader::wgsl;
use super::tick::Clock;
use crate::Result;
use crate::materials::Id;
use crate::world::{Mask, Over};

/// A large mask goes up in pieces of this many words.
const MASK_WORDS: usize = 1 << 18;

pub struct Painter {
    brush: Buffer,
    mask: Buffer,
    call: Call,
}

pub fn source(cast: &Cast) -> String {
    cast.pass_source(Access::Exclusive).with(wgsl!("paint")).expand()
}

impl Painter {
    pub fn new(gpu: &Gpu, grid: &Grid, clock: &Clock) -> Result<Self> {
        let (brush, mask) =
            (gpu.uniform("brush", &[0u32; 5]), gpu.storage("mask", MASK_WORDS as u64 * 4)?);
        let mut buffers = grid.resources();
        buffers.extend([("tick", &clock.uniform), ("brush", &brush), ("mask", &mask)]);
        let call = gpu.call(&source(&grid.cast), "paint", &buffers, Groups::Fixed(0, 0))?;
        Ok(Self { brush, mask, call })
    }

    pub fn paint(
        &mut self,
        gpu: &Gpu,
        cast: &Cast,
        clock: &Clock,
        (mask, material, over): (&Mask, Id, Over),
    ) -> Result<()> {
        let over = match over {
            Over::Anything => u32::MAX,
            Over::Only(id) if cast.is_compiled(id) => cast.slot(id),
            Over::Only(_) => return Ok(()),
        };
        let columns = mask.bounds().columns().len().max(1);
        let bands = MASK_WORDS / columns;
        for (first_band, words) in
            mask.bands().step_by(bands).zip(mask.words().chunks(bands * columns))
        {
            let brush = [
                mask.bounds().left as u32,
                columns as u32,
                first_band as u32,
                cast.slot(material),
                over,
            ];
            gpu.write(&self.brush, 0, &brush)?;
            gpu.write(&self.mask, 0, words)?;
            self.call.groups =
                Groups::Fixed(columns.div_ceil(64) as u32, (words.len() / columns) as u32);
            gpu.submit(clock.record(gpu, &[&self.call], 1));
        }
        gpu.check()
    }
}
