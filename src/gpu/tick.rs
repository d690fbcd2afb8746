//! What changes from tick to tick, and recording calls for a batch of ticks.

use wgpu::{Buffer, CommandEncoder};

use super::Context;
use super::layers::layer_stride;
use super::pipeline::{Call, TICK_STRIDE};
use crate::dice::Dice;
use crate::world::{Parameters, checkerboard_shift};
use crate::{Result, systems};

/// The ticks that the uniform describes at once.
pub const MAX_BATCH: u32 = 64;

/// A number that a system works out for each tick. Shaders read it as a member of `tick`.
pub struct TickValue {
    pub name: &'static str,
    /// Its bits are those of an `i32`.
    pub is_signed: bool,
    /// It is given the world's parameters and the number of the tick.
    pub value: fn(&Parameters, u64) -> u32,
}

pub fn values() -> impl Iterator<Item = &'static TickValue> {
    systems::all().flat_map(|system| system.tick_values)
}

/// The start of `Tick` in `tick.wgsl`. The systems' values follow.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Tick {
    pub width: u32,
    pub height: u32,
    pub bands: u32,
    pub strips: u32,
    pub key: u32,
    pub now: u32,
    pub seam_offset: u32,
    pub leans_left: u32,
    pub shift_x: u32,
    pub shift_y: u32,
    pub flows_right: u32,
    pub tiles: u32,
    pub squares_across: u32,
    pub padded_words: u32,
    pub layer_words: u32,
    pub count: u32,
}

pub struct Clock {
    pub parameters: Parameters,
    /// What the coming tick marks tiles with. It starts well after their initial zero.
    pub now: u32,
    pub uniform: Buffer,
}

impl Clock {
    pub fn new(context: &Context, parameters: Parameters) -> Result<Self> {
        let uniform = context.uniform::<[u8; (MAX_BATCH * TICK_STRIDE) as usize]>("ticks")?;
        Ok(Self { parameters, now: 64, uniform })
    }

    fn tick(&self, ahead: u32) -> Tick {
        let Parameters { size, seed, .. } = self.parameters;
        let tick = self.parameters.tick + u64::from(ahead);
        let dice = Dice::new(seed, tick);
        let (shift_x, shift_y) = checkerboard_shift(tick);
        Tick {
            width: size.width,
            height: size.height,
            bands: size.bands(),
            strips: size.strips(),
            key: dice.key,
            now: self.now.wrapping_add(ahead),
            seam_offset: size.seam_offset(tick),
            leans_left: if dice.leans_left() { u32::MAX } else { 0 },
            shift_x,
            shift_y,
            flows_right: tick.is_multiple_of(2).into(),
            tiles: size.tile_count(),
            squares_across: size.width.div_ceil(32),
            padded_words: size.squares() * 32,
            layer_words: layer_stride(size) as u32,
            count: tick as u32,
        }
    }

    /// Records `calls` for each of the next `count` ticks, without letting time pass.
    pub fn record(
        &self,
        context: &Context,
        encoder: &mut CommandEncoder,
        calls: &[&Call],
        count: u32,
    ) -> Result<()> {
        let mut bytes: Vec<u8> = Vec::new();
        for ahead in 0..count {
            bytes.resize((ahead * TICK_STRIDE) as usize, 0);
            bytes.extend(bytemuck::bytes_of(&self.tick(ahead)));
            let tick = self.parameters.tick + u64::from(ahead);
            bytes.extend(values().flat_map(|it| (it.value)(&self.parameters, tick).to_ne_bytes()));
        }
        context.upload(encoder, &self.uniform, &bytes)?;
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for ahead in 0..count {
            for call in calls {
                call.record(&mut pass, ahead, self.now.wrapping_add(ahead));
            }
        }
        Ok(())
    }

    pub fn advance(&mut self, ticks: u32) {
        self.parameters.tick += u64::from(ticks);
        self.now = self.now.wrapping_add(ticks);
    }
}
