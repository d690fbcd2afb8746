//! The other ways to colour the world. One is on at a time, or none.

mod air;
mod heat;
mod legend;
mod nets;
mod plain;
mod stress;
mod view;

pub use view::View;

/// In the order of the menu and of the buttons.
pub const VIEWS: &[&View] = &[plain::PLAIN, heat::HEAT, air::AIR, stress::STRESS, nets::NETS];
