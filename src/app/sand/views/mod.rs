//! The ways to colour the world. One is on at a time.

mod air;
mod heat;
mod legend;
mod materials;
mod nets;
mod plain;
mod stress;
mod view;

pub use materials::MATERIALS;
pub use view::View;

/// In the order of the menus.
pub const VIEWS: &[&View] =
    &[MATERIALS, plain::PLAIN, heat::HEAT, air::AIR, stress::STRESS, nets::NETS];
