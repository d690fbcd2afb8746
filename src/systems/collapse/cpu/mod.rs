//! A tick of collapse. docs/bodies.md, strength.md and machines.md describe it in words.

mod air;
mod belts;
mod blows;
mod burdens;
mod contacts;
mod displacing;
mod fitting;
mod forces;
mod joints;
mod moves;
mod moving;
mod pushes;
mod reshaping;
mod routing;
mod snapping;
mod solver;
mod surfaces;
mod survey;

use glam::IVec2;
pub use pushes::blast_bodies;

use super::lattice::can_snap;
use crate::cpu::Notes;
use crate::world::{Cell, World};

pub fn collapse(world: &mut World, notes: &mut Notes) {
    if !world.settings.collapse {
        return;
    }
    let mut bodies = std::mem::take(&mut world.bodies);
    let survey = survey::Survey::of(world);
    let waiting = fitting::Waiting::find(world, &survey);
    reshaping::reshape(world, &survey, &waiting, &mut bodies);
    fitting::fit(world, &survey, &waiting, &bodies);
    let masses = Vec::from_iter(bodies.iter_mut().map(|it| forces::prepare(world, &survey, it)));
    let mut breaking =
        Vec::from_iter(bodies.iter_mut().flat_map(|it| forces::shattered(world, it)));

    let joints = joints::hold(world, &survey, notes.find(), &mut bodies);
    let joined = joints.pairs(world, &bodies, &masses);
    let pairs = contacts::find(world, &survey, (&mut bodies, &masses), joined, &mut breaking);
    if can_snap(notes.slots) {
        breaking.extend(snapping::judge(world, &bodies));
        routing::route_loads(world, &survey);
    }
    solver::solve(&mut bodies, &masses, pairs);
    turn_to_debris(world, breaking);
    moving::move_bodies(world, &survey, &mut bodies, !waiting.cells.is_empty());
    world.joints = joints.placed(&bodies);
    world.bodies = bodies;
}

fn turn_to_debris(world: &mut World, cells: Vec<IVec2>) {
    let broken = |at: IVec2| {
        let debris = world.material(at.into()).solidity.debris?;
        Some((at, Cell::new(debris, world.cell(at.into()).shade().into())))
    };
    for (at, cell) in Vec::from_iter(cells.into_iter().filter_map(broken)) {
        world.set_cell(at.into(), cell);
    }
}
