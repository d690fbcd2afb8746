//! The GPU engine. docs/architecture.md explains the layout and the passes.

mod balls;
mod cast;
mod checkerboard;
mod circuit;
mod device;
mod engine;
mod flow;
mod grid;
mod kernel;
mod paint;
mod passes;
mod queries;
mod shader;
mod snapshot;
mod sweep;
#[cfg(test)]
mod tests;
mod textbook;
mod tick;
mod transfer;

pub use balls::BallBuffers;
pub use device::{Gpu, instance, lock};
pub use engine::{GpuEngine, WorldView};
pub use grid::{Access, Grid};
#[cfg(test)]
pub use kernel::validate;
pub use kernel::{Bindings, Call, Groups};
pub use shader::Source;
pub(crate) use shader::wgsl;
pub use snapshot::Snapshot;
pub use textbook::GpuTextbook;
pub use tick::{Parameters, tile_grid};
