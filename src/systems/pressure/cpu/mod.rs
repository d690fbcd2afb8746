//! Liquids with weight. An empty cell that a liquid presses on *bids* for the top cell of one of
//! its columns, and the deepest bid gets that cell. So the inside of a liquid never has to move.

mod columns;
mod levels;
mod liquids;
mod rims;
mod splash;
mod transfers;

use liquids::Confined;
pub use liquids::Liquids;
use transfers::Transfer;

use super::numbers::Manner;
use crate::cpu::Notes;
use crate::cpu::components::components;
use crate::world::{Point, World};

#[derive(Clone, Copy)]
struct Bid {
    /// The top of a column, or for a drop its bottom.
    from: Point,
    /// An empty cell.
    to: Point,
    manner: Manner,
}

/// Leaves the lakes, and the bids that win on this tick.
pub fn bid(world: &mut World, notes: &mut Notes) {
    let confined = Confined::find(world);
    let (liquids, lakes) = (Liquids::new(world, &confined), components(world.size, &confined.0));
    let bids = lakes.iter().flat_map(|lake| levels::bids_of(&liquids, lake)).collect();
    notes.leave(transfers::winners(&liquids, bids));
    notes.leave(confined);
}

pub fn transfer(world: &mut World, notes: &mut Notes) {
    transfers::make_transfers(world, notes.read::<Vec<Transfer>>());
}
