//! Collapse: while that setting is on, a solid that nothing holds is a rigid body. Its cells stay
//! in the grid, so no other system has to know of it. docs/bodies.md has the rule.

mod body;
mod buffers;
pub mod cpu;
mod fixed;
mod gpu;
mod handling;
mod holds;
mod joint;
pub mod keys;
mod lattice;
mod marks;
mod numbers;
mod parts;
mod records;
mod repainting;
mod shape;
mod storing;
#[cfg(all(test, feature = "app"))]
mod tests;

use std::sync::Arc;

pub use body::Body;
pub use gpu::blast_bodies;
pub use handling::{BodyInfo, Handling};
pub use holds::HOLDS;
pub use joint::Joint;
#[cfg(feature = "wgpu-30")]
pub use lattice::ROUTES;
#[cfg(feature = "app")]
pub use parts::PartKind;

use super::{Phase, System};
use crate::gpu::kit::TickValue;
use numbers::Room;

pub static SYSTEM: System = System {
    keys: keys::KEYS,
    resolve_keys: keys::resolve,
    fields: &[&HOLDS, &lattice::LOADS, &lattice::ROUTES],
    objects: Some(|world| Arc::new((world.bodies.clone(), world.joints.clone()))),
    kernels: &[
        gpu::KERNELS,
        gpu::joints::KERNELS,
        gpu::loads::KERNELS,
        handling::KERNELS,
        repainting::KERNELS,
    ],
    marks: marks::ALL,
    traits: &[&gpu::ANCHORED, &gpu::FLAME, &gpu::POWDER],
    records: &[records::SOLID, records::PART],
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
    cpu: cpu::collapse,
    gpu: gpu::collapse,
    ..Phase::IDLE
};
