//! The CPU reference: the rule as plain loops over cells. The GPU equals it to the bit.
//!
//! This file has the classic rule and the order of a tick. Every other phase has a file under
//! `cpu/`. Nothing here sleeps.

use crate::materials::Sweep;
use crate::world::World;

/// The classic rule. Sand goes down, or else down-left, or else down-right. The lowest row moves
/// first, each row from the right, so a grain sees the gap that the one below has just left, and a
/// body falls whole. A bubble is sand turned half round.
pub(crate) fn classic_sweep(world: &mut World, sweep: Sweep) {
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

#[derive(Clone, Copy)]
enum Phase {
    Electricity,
    Passage,
    Collapse,
    Flow,
    /// For a world with a liquid that has weight.
    FlowAndPressure,
    /// For a world of nothing but sand, rock and bubbles, or their like.
    ClassicSweep(Sweep),
    /// For any other world.
    Sweeps,
    Checkerboard,
    Heat,
    Flight,
    Blasts,
}

/// The order of a tick.
const TICK: [Phase; 12] = [
    Phase::Electricity,
    Phase::Passage,
    Phase::Collapse,
    Phase::Flow,
    Phase::FlowAndPressure,
    Phase::ClassicSweep(Sweep::Rise),
    Phase::ClassicSweep(Sweep::Fall),
    Phase::Sweeps,
    Phase::Checkerboard,
    Phase::Heat,
    Phase::Flight,
    Phase::Blasts,
];

impl Phase {
    /// `moved` is not 0 for a cell whose particle has moved this tick. `laps` are the highest speeds
    /// of what rises and of what falls.
    fn run(self, world: &mut World, moved: &mut [u8], laps: [u8; 2]) {
        match self {
            Self::Electricity => electricity::power_and_switch(world),
            Self::Passage => passage::pass_through(world),
            Self::Collapse => collapse::collapse(world),
            Self::Flow => flow::flow(world, false),
            Self::FlowAndPressure => flow::flow(world, true),
            Self::ClassicSweep(sweep) => classic_sweep(world, sweep),
            Self::Sweeps => move_lists::sweep_laps(world, moved, laps),
            Self::Checkerboard => checkerboard::exchange_and_react(world, moved),
            Self::Heat => heat::conduct_and_change(world),
            Self::Flight => flight::fly_and_land(world),
            Self::Blasts => blast::spread_and_strike(world),
        }
    }
}

mod blast;
pub(crate) mod bodies;
mod checkerboard;
mod collapse;
mod electricity;
mod engine;
pub(crate) mod flight;
mod flow;
mod heat;
pub(crate) mod move_lists;
mod passage;
mod pressure;
#[cfg(feature = "app")]
pub(crate) mod textbook;
mod wind;

pub use engine::CpuEngine;
