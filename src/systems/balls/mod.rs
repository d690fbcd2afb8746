//! Balls: particles in free flight, under gravity and stars, which become cells again where they
//! land. They are a list of objects, oldest first. docs/balls.md has the rule.

mod buffers;
pub mod cpu;
mod gpu;
mod list;
#[cfg(feature = "wgpu-30")]
mod questions;
#[cfg(all(test, feature = "app"))]
mod tests;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod trail;

use std::sync::Arc;

pub use buffers::BallBuffers;
pub use gpu::buffers;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
pub use trail::FollowsBall;

use super::{Phase, System};
use crate::gpu::kit::TickValue;

pub static SYSTEM: System = System {
    keys: &["glances"],
    read_keys: |keys, material| {
        keys.with_defaults.flag_or("glances", false).map(|glances| material.glances = glances)
    },
    objects: Some(|world| Arc::new(world.balls.clone())),
    kernels: &[
        gpu::KERNELS,
        list::KERNELS,
        #[cfg(feature = "wgpu-30")]
        questions::KERNELS,
    ],
    traits: &[&gpu::GLANCES, &gpu::FLEETING],
    tick_values: &[TickValue {
        name: "gravity",
        is_signed: true,
        value: |world, _| world.sky.gravity as u32,
    }],
    constants: buffers::CONSTANTS,
    ..System::BLANK
};

pub static FLY: Phase = Phase {
    suits_classic: |_| true,
    cpu: |world, _| cpu::fly_and_land(world),
    gpu: gpu::fly_and_land,
    ..Phase::IDLE
};
