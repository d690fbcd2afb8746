//! The WGSL and the tables that are made from the material table.

mod circuit;
mod lookup;
pub mod moves;
pub mod reactions;
pub mod traits;
