//! How the wind moves particles: in *hops* of two cells, up or down and then sideways.

use glam::IVec2;

use super::Nodes;
use super::squares::Square;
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
        let hover = material.hovering_wind().min(2 * excess);
        let felt = (wind + IVec2::new(gathering(world, node_of(at), material), -hover)) * grip / FULL_GRIP;
        // A gas goes all together. Of grains, half go first, or they would stay in clumps.
        let coin = || i32::from(world.dice().coin(at.x as u32, at.y as u32, purpose::SCATTER));
        let needed = |axis| match material.is_gas() {
            true => dither(world.tick, axis),
            false => (dither(world.tick, axis) + coin() * HOP * WIND_STEPS) / 2,
        };
        Some([0, 1].map(|n| if felt[n].abs() > needed(n) { felt[n].signum() as i8 } else { 0 }))
    };
    world.size.rect().points().map(|at| wanted(at.into()).unwrap_or_default()).collect()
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
        call_off_clashes(world, &mut hops, axis);
        // Those furthest downwind go first, so that each finds the gap that the next has left.
        let hopping = |way: i8, hops: &Hops, world: &World| {
            let all = world.size.rect().points().zip(hops);
            Vec::from_iter(all.filter(|(_, hop)| hop[axis] == way).map(|(at, _)| IVec2::from(at)))
        };
        let (backward, forward) = (hopping(-1, &hops, world), hopping(1, &hops, world));
        let mut is_left = vec![0; if backward.len() + forward.len() > 0 { hops.len() } else { 0 }];
        let in_turn = backward.into_iter().map(|at| (at, -1)).chain(forward.into_iter().rev().map(|at| (at, 1)));
        for (from, way) in in_turn {
            let step = IVec2::AXES[axis] * way;
            let to = from + step * HOP;
            let is_clear = world.is_free(to.into()) && !world.is_fixed((from + step).into());
            // A gap is only for what follows, and not for what comes the other way.
            if is_clear && is_in_one_block(world, from, to) && is_left[world.index_of(to.into())] != -way as i8 {
                world.swap(from.into(), to.into());
                hops.swap(world.index_of(from.into()), world.index_of(to.into()));
                is_left[world.index_of(from.into())] = way as i8;
            }
        }
    }
}

/// Of two particles that want the same cell, neither goes.
fn call_off_clashes(world: &World, hops: &mut Hops, axis: usize) {
    for (index, at) in world.size.rect().points().map(IVec2::from).enumerate() {
        let facing = at + IVec2::AXES[axis] * 2 * HOP;
        if hops[index][axis] == 1
            && let Some(other) = world.size.index(facing.x, facing.y)
            && hops[other][axis] == -1
            && is_in_one_block(world, at, facing)
        {
            (hops[index][axis], hops[other][axis]) = (0, 0);
        }
    }
}

/// The blocks have the size of a tile, and shift on every tick.
fn is_in_one_block(world: &World, a: IVec2, b: IVec2) -> bool {
    let band = |at: IVec2| (at.y as u32 + hop_shift(world.tick)) / TILE_HEIGHT;
    world.block_of(a.x) == world.block_of(b.x) && band(a) == band(b)
}
