//! How the wind moves particles: in *hops* of two cells, up or down and then sideways.

use std::collections::HashSet;

use glam::IVec2;

use super::Nodes;
use super::squares::{Square, cells_of};
use crate::dice::purpose;
use crate::materials::Material;
use crate::systems::air::field::node_of;
use crate::systems::air::numbers::*;
use crate::world::{TILE_HEIGHT, World};

/// For each cell, the way that its particle wants to hop along each axis: -1, 0 or 1.
pub type Hops = Vec<[i8; 2]>;

pub fn wanted_hops(world: &World, squares: &Nodes<Square>) -> Hops {
    let wanted = |at: IVec2| {
        let (material, square) = (world.material(at.into()), squares.at(node_of(at)));
        let blown_at = material.aero.blown_at.filter(|_| square.reaches(at))?;
        let wind = world.wind_at(node_of(at));
        let excess = (wind.abs().max_element() - blown_at).max(0);
        let is_covered = at.y % NODE_SIDE != 0 && !world.is_free((at.x, at.y - 1));
        if is_covered && !material.is_gas() && excess <= SCOURING_WIND {
            return None;
        }
        let grip = if blown_at == 0 { FULL_GRIP } else { excess.min(FULL_GRIP) };
        let hover = if material.is_gas() {
            let levelling = (wind.x.abs() - LEVELLING_WIND).clamp(0, material.hovering_wind());
            -levelling * material.aero.lift.signum()
        } else {
            // A wind that scours also throws grains up.
            material.hovering_wind().min(2 * excess) + (excess - SCOURING_WIND).max(0) / 2
        };
        let felt =
            (wind + IVec2::new(gathering(world, node_of(at), material), -hover)) * grip / FULL_GRIP;
        // A gas goes all together. Of grains, half go first, or they would stay in clumps.
        let coin = || i32::from(world.dice().coin(at.x as u32, at.y as u32, purpose::SCATTER));
        let needed = |axis| match material.is_gas() {
            true => dither(world.tick, axis),
            false => (dither(world.tick, axis) + coin() * HOP * WIND_STEPS) / 2,
        };
        Some([0, 1].map(|n| if felt[n].abs() > needed(n) { felt[n].signum() as i8 } else { 0 }))
    };
    let mut hops = vec![[0; 2]; world.cells.len()];
    let occupied = squares.all().filter(|&node| !squares.at(node).is_empty);
    for at in occupied.flat_map(|node| cells_of(world, node)) {
        hops[world.index_of(at.into())] = wanted(at).unwrap_or_default();
    }
    hops
}

/// A gas is drawn sideways to where the draught is strongest, which makes tongues and wisps.
fn gathering(world: &World, node: IVec2, material: &Material) -> i32 {
    // It cannot feel one across a link with no wind, since that may be closed.
    let draught = |link: IVec2, side: IVec2| {
        world.air_node(if world.air_node(link).wind.x == 0 { node } else { side }).wind.y
    };
    let (left, right, most) = (node - IVec2::X, node + IVec2::X, material.gathering_wind());
    let slope = draught(left, left) - draught(node, right);
    (GATHERING * slope).clamp(-most.abs(), most.abs()) * most.signum()
}

pub fn hop(world: &mut World, mut hops: Hops) {
    for axis in [1, 0] {
        let wanting = |way: i8| {
            let width = world.size.width as i32;
            let all = (0..).zip(&hops).filter(move |(_, hop)| hop[axis] == way);
            all.map(move |(index, _)| IVec2::new(index % width, index / width))
        };
        // Those furthest downwind come first, so that each knows whether the next has left.
        let mut forth = Vec::from_iter(wanting(1));
        forth.reverse();
        let mut made = Vec::new();
        for (way, in_turn) in [(-1, Vec::from_iter(wanting(-1))), (1, forth)] {
            let (step, mut left) = (IVec2::AXES[axis] * way, HashSet::new());
            for from in in_turn {
                let (to, beyond) = (from + step * HOP, from + step * 2 * HOP);
                let is_contested = || {
                    let other = world.size.index(beyond.x, beyond.y).map(|index| hops[index][axis]);
                    other == Some(-way as i8) && is_in_one_block(world, to, beyond)
                };
                let has_room = world.is_free(to.into()) && !is_contested() || left.contains(&to);
                if has_room
                    && !world.is_fixed((from + step).into())
                    && is_in_one_block(world, from, to)
                {
                    left.insert(from);
                    made.push((from, to));
                }
            }
        }
        for (from, to) in made {
            world.swap(from.into(), to.into());
            hops.swap(world.index_of(from.into()), world.index_of(to.into()));
        }
    }
}

/// The blocks have the size of a tile, and shift on every tick.
fn is_in_one_block(world: &World, a: IVec2, b: IVec2) -> bool {
    let band = |at: IVec2| (at.y as u32 + hop_shift(world.tick)) / TILE_HEIGHT;
    world.block_of(a.x) == world.block_of(b.x) && band(a) == band(b)
}
