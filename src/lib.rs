//! A falling-sand simulation on the GPU in which a falling slab stays whole.
//!
//! Make a [`World`], hand it to a [`Simulation`], edit, step, and read it back:
//!
//! ```
//! use sandsweep::{Backend, Simulation, World};
//!
//! let mut world = World::new(3, 4)?;
//! world.place(1, 0, "sand")?;
//!
//! let mut simulation = Simulation::new(world, Backend::Gpu)?;
//! simulation.place(1, 3, "rock")?;
//! simulation.step(3)?;
//!
//! let world = simulation.read()?;
//! assert_eq!(world.material_at(0, 3), Some("sand"));
//! assert_eq!(world.to_text(), "...\n...\n...\nsr.\n");
//! # Ok::<(), sandsweep::Error>(())
//! ```
//!
//! [`Backend::Cpu`] gives the same cells, to the bit. With `default-features = false` the crate
//! builds without its window and command line. The feature `wgpu-30` adds the module `wgpu_30`,
//! which runs and draws a world on a game's own device.

#![warn(missing_docs)]
#![cfg_attr(
    target_family = "wasm",
    allow(
        dead_code,
        unused_imports,
        reason = "a page has no use for what serves the command line"
    )
)]

#[cfg(feature = "app")]
mod app;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod bench;
#[cfg(all(feature = "app", target_family = "wasm"))]
mod browser;
#[cfg(feature = "app")]
mod check;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
#[doc(hidden)]
pub mod cli;
mod cpu;
pub mod critters;
mod dice;
mod engine;
mod error;
mod files;
mod gpu;
mod instruments;
mod materials;
mod memory;
mod names;
#[cfg(feature = "wgpu-30")]
mod render;
#[cfg(feature = "wgpu-30")]
mod scales;
mod scenes;
#[cfg(all(feature = "app", not(target_family = "wasm")))]
mod signals;
mod simulation;
mod systems;
mod temperature;
#[cfg(all(test, feature = "app"))]
mod testing;
#[cfg(feature = "app")]
mod textbook;
#[cfg(feature = "wgpu-30")]
pub mod wgpu_30;
mod world;

pub use error::{Error, Result};
pub use instruments::{Log, Probe, Row};
pub use materials::{MaterialHandle, Materials};
pub use simulation::{Backend, Simulation};
pub use systems::air::{Air, AirSummary};
pub use systems::collapse::BodyInfo;
pub use systems::edges::Edges;
pub use systems::heat::TemperatureSummary;
pub use world::{Edits, Hit, Obstacles, Region, Shape, World};
