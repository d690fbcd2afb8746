//! An arena where species move, eat, fight and breed.
//!
//! A [`Species`] written in Rust plays in an [`Arena`], on the CPU. The `sandsweep critters`
//! command runs the same game on the GPU, with species written in WGSL.
//!
//! ```
//! use std::sync::Arc;
//! use sandsweep::critters::{Arena, Me, Move, Species, Stone};
//!
//! struct Goat;
//!
//! impl Species for Goat {
//!     fn name(&self) -> &str { "Goat" }
//!     fn eat(&self, _: &mut Me) -> bool { true }
//!     fn walk(&self, _: &mut Me) -> Move { Move::East }
//! }
//!
//! let mut arena = Arena::new(60, 50, 25, 1, &[Arc::new(Goat), Arc::new(Stone)])?;
//! arena.step(100);
//! assert!(arena.scores()[0].eaten > 0);
//! # Ok::<(), sandsweep::Error>(())
//! ```

mod arena;
mod built_in;
#[cfg(feature = "app")]
mod choice;
#[cfg(feature = "app")]
mod confine;
mod cpu;
#[cfg(feature = "app")]
mod glue;
#[cfg(feature = "app")]
mod gpu;
#[cfg(feature = "app")]
mod inspect;
#[cfg(feature = "app")]
mod nesting;
mod roster;
#[cfg(feature = "app")]
mod script;
mod site;
mod species;
#[cfg(feature = "app")]
mod spectator;
#[cfg(all(test, feature = "app"))]
mod tests;
#[cfg(feature = "app")]
mod tournament;

pub use arena::{Arena, Score};
pub use built_in::{Bear, Cheetah, Lion, Stone, Torero};
#[cfg(all(test, feature = "app"))]
pub(crate) use gpu::sources as arena_sources;
pub(crate) use roster::{Entrant, Roster};
pub use species::{Attack, Me, Move, Species};
#[cfg(feature = "app")]
pub(crate) use {
    arena::{DEFAULT_FOOD_PERCENT, DEFAULT_SIZE, Setup},
    choice::BUILT_IN,
    gpu::{ArenaView, GpuArena},
    script::MAX_BYTES as MAX_SPECIES_BYTES,
    site::constants as site_constants,
    spectator::{Critter, Sighting},
    tournament::Tournament,
};
