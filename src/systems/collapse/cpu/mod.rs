//! A tick of collapse. docs/bodies.md describes it in words.

mod air;
mod contacts;
mod displacing;
mod forces;
mod moves;
mod moving;
mod pushes;
mod reshaping;
mod solver;
mod surfaces;
mod survey;

pub use pushes::blast_bodies;

use crate::world::World;

pub fn collapse(world: &mut World) {
    if !world.settings.collapse {
        return;
    }
    let mut bodies = std::mem::take(&mut world.bodies);
    let survey = survey::Survey::of(world);
    reshaping::reshape(world, &survey, &mut bodies);
    let masses = Vec::from_iter(bodies.iter_mut().map(|it| forces::prepare(world, &survey, it)));
    bodies.iter_mut().for_each(|body| forces::shatter(world, body));
    let pairs = contacts::find(world, &survey, &mut bodies, &masses);
    solver::solve(&mut bodies, &masses, pairs);
    moving::move_bodies(world, &survey, &mut bodies);
    world.bodies = bodies;
}
