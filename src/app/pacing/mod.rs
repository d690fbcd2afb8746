//! How many ticks to run, and when.
//!
//! The [`Pacer`] says how many the clock asks for, and the [`Throttle`] how many the GPU has room
//! for. Neither reads a clock or knows a device.

mod pacer;
#[cfg(test)]
pub mod tests;
mod throttle;

pub use pacer::Pacer;
pub use throttle::Throttle;
