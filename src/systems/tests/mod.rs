//! Tests that cross systems.

mod enclosure;
mod recipes;
mod skipping;
mod walls;
