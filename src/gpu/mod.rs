//! The GPU engine. docs/architecture.md explains the layout and the passes.
//!
//! Outside `waiting/`, nothing here opens a device, submits, waits, or needs a thread, a clock or
//! a file: work is recorded into the caller's encoder, and answers come as a [`Readback`].

mod activity;
mod admission;
mod arrival;
mod balls;
mod cache;
#[cfg(feature = "app")]
mod capture;
#[cfg(feature = "wgpu-30")]
mod census;
mod context;
mod grid;
mod kernel;
#[cfg(feature = "wgpu-30")]
mod nets;
mod paint;
mod passes;
mod programs;
mod queries;
mod readback;
mod shader;
mod slots;
#[cfg(feature = "app")]
mod snapshot;
mod table;
#[cfg(all(test, feature = "app"))]
mod tests;
mod tick;
mod transfer;
mod tuning;
mod uploads;
#[cfg(feature = "wgpu-30")]
mod view;
mod waiting;
mod wiring;
mod world;

pub use context::{Context, lock};
#[cfg(all(test, feature = "app"))]
pub use shader::validate;
pub use waiting::{Gpu, GpuEngine};
#[cfg(feature = "wgpu-30")]
pub use {
    balls::BallBuffers, grid::CELL_LAYERS, grid::Grid, grid::HEAT_NAMES, grid::WORD_BYTES,
    kernel::Bindings, programs::Access, readback::Readback, shader::Source, tuning::Tuning,
    view::WorldView, world::GpuWorld,
};
#[cfg(feature = "app")]
pub use {
    capture::Capture,
    kernel::{Call, Groups},
    snapshot::Snapshot,
    waiting::{GpuTextbook, instance},
};
