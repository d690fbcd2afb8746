//! Valves and pumps. A loose cell at one end of a straight run of them comes out at the other.

use crate::materials::{HEADINGS, Step, Sweep};
use crate::world::{Point, World};

pub fn pass_through(world: &mut World) {
    let (_, step) = HEADINGS[world.tick as usize % HEADINGS.len()];
    let journey = |first| journey(world, first, step);
    let journeys: Vec<_> = world.size.rect().points().filter_map(journey).collect();
    for (intake, outlet) in journeys {
        world.swap(intake, outlet);
    }
}

/// From where to where a cell goes, if a run starts at `first`.
fn journey(world: &World, first @ (x, y): Point, step: Step) -> Option<(Point, Point)> {
    let passage = world.material(first).passage.as_ref()?;
    let along = |n: i32| (x + n * step.x, y + n * step.y);
    let intake = along(-1);
    passage.admits.binary_search(&world.get(intake)?.id()).ok()?;
    let is_run = |&at: &Point| world.get(at).is_some_and(|cell| cell.id() == world[first].id());
    let outlet = (1..).map(along).find(|at| !is_run(at)).filter(|&at| world.is_free(at))?;
    let goes = passage.toward.map_or_else(|| drifts(world, intake, outlet, step), |it| it == step);
    goes.then_some((intake, outlet))
}

/// A liquid goes sideways only where that lowers something, or it would go to and fro for ever.
fn drifts(world: &World, intake: Point, outlet: Point, step: Step) -> bool {
    let material = world.material(intake);
    let (over, under) = ((intake.0, intake.1 - 1), (outlet.0, outlet.1 + 1));
    let is_pressed = world.get(over).is_some() && world.material(over).is_liquid();
    match step.y {
        1 => material.movement.sweep() == Some(Sweep::Fall),
        -1 => material.movement.sweep() == Some(Sweep::Rise),
        _ => material.is_gas() || material.is_liquid() && (is_pressed || world.is_free(under)),
    }
}
