//! What the public API cannot reach. tests/library holds the GPU to the CPU reference.

mod components;
mod dispatches;
#[cfg(target_os = "linux")]
mod drivers;
mod growth;
mod shaders;
mod snapshots;
mod tunings;
