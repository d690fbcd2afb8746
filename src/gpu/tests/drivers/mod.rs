//! What other drivers and layers say of the kernels. Each test needs its own environment, which
//! scripts/check-drivers gives it, so `cargo test` leaves them out.

mod amd;
mod radv;
mod subgroups;
mod validation;

use crate::gpu::Tuning;
use crate::testing::{CLASSIC, Lockstep, collapsing, random_world, tuned};
use crate::{Materials, World};

/// Between them they have water, heat, reactions, balls, blasts, collapse, gates and pumps.
fn busy_worlds() -> Vec<World> {
    let materials = Materials::default();
    let scene = |name| World::scene(name, 200, 120, 1, &materials).unwrap();
    let mut worlds = Vec::from(["everything", "demolition", "factory", "dam"].map(scene));
    let all = Vec::from_iter(materials.names());
    worlds.push(collapsing(random_world([129, 96], &materials, &all, 1)));
    worlds.push(random_world([129, 96], &materials, CLASSIC, 2));
    worlds
}

/// `tuning`, and the same with the lists of a large world.
fn small_and_large(tuning: Tuning) -> [Tuning; 2] {
    [tuning, Tuning { longest_small_side: 0, ..tuning }]
}

/// Runs a world on both engines, which must agree, and must have changed it.
fn run_checked(world: &World, tuning: Tuning, ticks: u64) -> Lockstep {
    let mut lockstep = tuned(world, tuning);
    assert!(lockstep.leap(ticks).cells != world.cells);
    lockstep
}
