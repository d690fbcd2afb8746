//! The engine on a device of our own, for callers that would rather wait than poll.
//!
//! What waits is `async`, since a browser must have its thread back meanwhile. Anywhere else these
//! futures block inside and are ready when first polled, so `block_on` is all that they need.

mod adapter;
mod batches;
#[cfg_attr(target_family = "wasm", path = "compiler_in_browser.rs")]
mod compiler;
mod device;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod disk_cache;
mod engine;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod measure;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod rehearsal;
#[cfg(feature = "app")]
mod snapshots;
#[cfg(all(test, feature = "app"))]
pub mod tally;
#[cfg(feature = "app")]
mod transfers;
#[cfg_attr(target_family = "wasm", path = "wait_in_browser.rs")]
mod wait;

pub use device::Gpu;
pub use engine::GpuEngine;
#[cfg(feature = "app")]
pub use {
    adapter::instance,
    batches::{Batches, batch_sizes},
    device::Submission,
};
