//! The CPU reference: the rule as plain loops over cells. The GPU equals it to the bit.
//!
//! This file has the classic rule. `systems/mod.rs` has the order of a tick, and each system has
//! its own rule in its `cpu.rs`. Nothing here sleeps.

use crate::materials::Sweep;
use crate::world::World;

/// The classic rule. Sand goes down, or else down-left, or else down-right. The lowest row moves
/// first, each row from the right, so a grain sees the gap that the one below has just left, and a
/// heap falls whole. A bubble is sand turned half round.
pub fn classic_sweep(world: &mut World, sweep: Sweep) {
    let (width, height) = (world.size.width as i32, world.size.height as i32);
    let down = if sweep == Sweep::Fall { 1 } else { -1 };
    let in_turn = |length| (0..length).map(move |n| if down == 1 { length - 1 - n } else { n });
    for y in in_turn(height) {
        for x in in_turn(width) {
            if world.material((x, y)).movement.sweep() != Some(sweep) {
                continue;
            }
            // A slide needs the cell beside the grain too, and stays within its tall block.
            let can_pass = |to| world.is_free((to, y)) && world.block_of(to) == world.block_of(x);
            let is_open = |&to: &i32| world.is_free((to, y + down)) && (to == x || can_pass(to));
            if let Some(to) = [x, x - down, x + down].into_iter().find(is_open) {
                world.swap((x, y), (to, y + down));
            }
        }
    }
}

pub(crate) mod components;
mod engine;

pub use engine::{CpuEngine, Notes};
