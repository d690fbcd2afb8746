//! The engine on a device of our own, for callers that would rather wait than poll.

mod adapter;
mod batches;
mod device;
mod engine;
#[cfg(feature = "app")]
mod measure;
#[cfg(feature = "app")]
mod snapshots;
#[cfg(feature = "app")]
mod textbook;
#[cfg(feature = "app")]
mod transfers;

pub use device::Gpu;
pub use engine::GpuEngine;
#[cfg(feature = "app")]
pub use {adapter::instance, textbook::GpuTextbook};
