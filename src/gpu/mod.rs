//! The GPU engine, which knows no physics: the systems declare that, with what [`kit`] gives them.
//! docs/architecture.md explains the layout.
//!
//! Outside `waiting/`, nothing here opens a device, submits, waits, or needs a thread, a clock or
//! a file: work is recorded into the caller's encoder, and answers come as a [`Readback`].

mod admission;
mod arrival;
mod binding;
mod cache;
#[cfg(feature = "app")]
mod capture;
#[cfg(feature = "wgpu-30")]
mod census;
mod components;
mod context;
mod crowded;
mod grid;
pub mod inventory;
mod items;
mod kernel;
pub mod kit;
mod layers;
mod marks;
mod movers;
mod numbers;
mod objects;
mod paint;
mod pipeline;
mod plan;
mod queries;
mod readback;
mod record;
mod rest;
mod schedule;
mod scratch;
mod shader;
mod shared;
#[cfg(feature = "app")]
mod snapshot;
mod table;
#[cfg(all(test, feature = "app"))]
mod tests;
mod textures;
mod tick;
mod traits;
mod transfer;
mod tuning;
mod uniform_copies;
mod uploads;
#[cfg(feature = "wgpu-30")]
mod view;
mod waiting;
mod wanted;
mod worklists;
mod world;

pub use context::{Context, lock};
#[cfg(all(test, feature = "app"))]
pub use shader::validate;
pub use shared::SHARED;
#[cfg(all(test, feature = "app"))]
pub use waiting::tally;
pub use waiting::{Gpu, GpuEngine};
pub use world::GpuWorld;
#[cfg(feature = "app")]
pub use {
    capture::Capture,
    pipeline::{Call, Groups},
    snapshot::Snapshot,
    tick::Clock,
    waiting::{Batches, Submission, batch_sizes, instance},
};
#[cfg(feature = "wgpu-30")]
pub use {
    grid::CELL_LAYERS, grid::Grid, grid::WORD_BYTES, kernel::Access, layers::Layer,
    pipeline::Bindings, readback::Readback, scratch::Allocation, shader::Source, tuning::Tuning,
    view::WorldView,
};
