//! Collapse: while that setting is on, a solid that nothing holds is a rigid body. Its cells stay
//! in the grid, so no other system has to know of it. docs/bodies.md has the rule.

mod body;
mod buffers;
pub mod cpu;
mod fixed;
mod gpu;
mod handling;
mod holds;
pub mod keys;
mod numbers;
mod shape;
mod storing;
#[cfg(all(test, feature = "app"))]
mod tests;

use std::sync::Arc;

pub use body::Body;
pub use gpu::blast_bodies;
pub use handling::{BodyInfo, Handling};
pub use holds::HOLDS;

use super::{Phase, System};
use crate::gpu::kit::TickValue;
use numbers::Room;

pub static SYSTEM: System = System {
    keys: keys::KEYS,
    resolve_keys: keys::resolve,
    fields: &[&HOLDS],
    objects: Some(|world| Arc::new(world.bodies.clone())),
    kernels: &[gpu::KERNELS, handling::KERNELS],
    marks: &[
        &gpu::ERODED,
        &gpu::GROUND_CHANGED,
        &gpu::SOAKED,
        &gpu::DUSTED,
        &gpu::GROUNDED,
        &gpu::LANDED,
        &gpu::SHIFTED,
    ],
    traits: &[&gpu::ANCHORED, &gpu::FLAME, &gpu::POWDER],
    records: &[gpu::RECORD],
    tick_values: &[
        TickValue {
            name: "room_for_blocks",
            is_signed: false,
            value: |world, _| Room::of(world.size).blocks,
        },
        TickValue {
            name: "room_for_pairs",
            is_signed: false,
            value: |world, _| Room::of(world.size).pairs,
        },
        TickValue {
            name: "room_for_displaced",
            is_signed: false,
            value: |world, _| Room::of(world.size).displaced,
        },
    ],
    constants: numbers::CONSTANTS,
    ..System::BLANK
};

pub static FALL: Phase = Phase {
    is_needed: |slots| slots.has_falls,
    cpu: |world, _| cpu::collapse(world),
    gpu: gpu::collapse,
    ..Phase::IDLE
};
