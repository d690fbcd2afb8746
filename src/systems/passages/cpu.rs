//! Valves and pumps. A loose cell at one end of a straight run of them comes out at the other. A
//! pump pushes it on through any liquid that is in line.

use crate::materials::{Step, Sweep};
use crate::world::{Point, World};

pub fn pass_through(world: &mut World) {
    for (x, y) in [(0, 1), (0, -1), (world.heading(), 0)] {
        let journey = |first| journey(world, first, Step { x, y });
        let journeys: Vec<_> = world.size.rect().points().filter_map(journey).collect();
        for (intake, outlet) in journeys {
            world.swap(intake, outlet);
        }
    }
}

/// From where to where a cell goes, if a run starts at `first`.
fn journey(world: &World, first @ (x, y): Point, step: Step) -> Option<(Point, Point)> {
    let passage = world.material(first).passage.as_ref()?;
    let along = |n: i32| (x + n * step.x, y + n * step.y);
    let intake = along(-1);
    passage.admits.binary_search(&world.get(intake)?.id()).ok()?;
    let is_run =
        |&at: &Point| world.get(at).is_some_and(|cell| cell.id() == world.cell(first).id());
    let pushes = |&at: &Point| passage.toward.is_some() && is_liquid(world, at);
    let outlet = (1..).map(along).skip_while(is_run).find(|at| !pushes(at));
    let outlet = outlet.filter(|&at| world.is_free(at))?;
    let goes =
        passage.toward.map_or_else(|| goes_alone(world, intake, outlet, step), |it| it == step);
    goes.then_some((intake, outlet))
}

/// A liquid goes sideways only where that lowers something, or it would go to and fro for ever.
fn goes_alone(world: &World, intake: Point, outlet: Point, step: Step) -> bool {
    let material = world.material(intake);
    let (over, under) = ((intake.0, intake.1 - 1), (outlet.0, outlet.1 + 1));
    let lowers = is_liquid(world, over) || world.is_free(under);
    match step.y {
        1 => material.movement.sweep() == Some(Sweep::Fall),
        -1 => material.movement.sweep() == Some(Sweep::Rise),
        _ => material.is_gas() || material.is_liquid() && lowers,
    }
}

fn is_liquid(world: &World, at: Point) -> bool {
    world.get(at).is_some() && world.material(at).is_liquid()
}
