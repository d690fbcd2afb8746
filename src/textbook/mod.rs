//! The textbook rule, in blocks of 2×2 cells, for comparison. It is the benchmark's baseline.

#[cfg(not(target_family = "wasm"))]
mod cpu;
mod gpu;
#[cfg(test)]
mod tests;

#[cfg(not(target_family = "wasm"))]
pub use cpu::CpuTextbook;
pub use gpu::GpuTextbook;
#[cfg(test)]
pub use gpu::source;
