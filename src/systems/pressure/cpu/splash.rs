//! A surface throws a droplet when something comes down beside it.

use super::{Bid, Liquids, Manner};
use crate::materials::Sweep;
use crate::systems::pressure::numbers::{SPLASH_REACH, SPLASH_RISE};
use crate::world::{Point, World};

/// The cell that may make the surface at `from` splash.
pub fn cause(world: &World, (x, y): Point) -> Point {
    (x - SPLASH_REACH * world.heading(), y - SPLASH_REACH)
}

/// Where a droplet starts: above the opening, so that the opening can be filled as well.
pub fn start((x, y): Point) -> Point {
    (x, y - SPLASH_RISE)
}

/// None of the three causes can be at rest, so splashing ends.
pub fn bid(liquids: &Liquids, from @ (x, y): Point) -> Option<Bid> {
    let (world, (across, up)) = (liquids.world, cause(liquids.world, from));
    let falls = |y| {
        world.get((across, y)).is_some()
            && world.material((across, y)).movement.sweep() == Some(Sweep::Fall)
    };
    let is_drop = || falls(up) && world.is_free((across, up + 1));
    let is_stream = || (up..y).all(|y| liquids.is_wet((across, y)));
    let is_burden = || (up..y).all(falls) && liquids.is_burdened((across, y));
    let is_near = (1..=SPLASH_REACH).all(|n| liquids.is_wet((x - n * world.heading(), y)));
    let is_hit = is_near && world.is_free(start(from)) && (is_drop() || is_stream() || is_burden());
    is_hit.then_some(Bid { from, to: start(from), manner: Manner::Pour })
}
