mod costs;
mod floating;
mod holding;
mod keeping;
mod loose_matter;
mod machines;
mod parts;
mod pushing;
mod random;
mod strength;
mod toppling;

use crate::engine::Engine;
use crate::testing::{Lockstep, cells_of, collapsing, drawn};
use crate::world::{Edit, Point};
use crate::{BodyInfo, Edits, Shape, World};

/// As [`drawn`], with collapse on.
fn scene(sides: [i32; 2], material: impl Fn(i32, i32) -> &'static str) -> World {
    collapsing(drawn(sides, material))
}

/// A world with collapse on, in which these are painted one over another.
fn built([width, height]: [u32; 2], shapes: &[(&str, Shape)]) -> World {
    let mut world = collapsing(World::new(width, height).unwrap());
    for (material, shape) in shapes {
        paint_over(&mut world, material, *shape);
    }
    world
}

fn paint_over(world: &mut World, material: &str, shape: Shape) {
    world.edit(Edits::new().paint(shape, world.materials.handle(material).unwrap())).unwrap();
}

fn is_in_disc((x, y): Point, centre: (f64, f64), across: f64) -> bool {
    (f64::from(x) - centre.0).hypot(f64::from(y) - centre.1) <= across / 2.0
}

/// The body that the first cell of a material belongs to.
fn body_of(world: &World, material: &str) -> BodyInfo {
    world.body_at(cells_of(world, material)[0]).unwrap()
}

fn degrees(body: BodyInfo) -> f64 {
    body.angle.to_degrees()
}

/// The columns and the rows that a material lies across.
fn extent(world: &World, material: &str) -> [std::ops::RangeInclusive<i32>; 2] {
    let (columns, rows): (Vec<_>, Vec<_>) = cells_of(world, material).into_iter().unzip();
    [columns, rows].map(|all| *all.iter().min().unwrap()..=*all.iter().max().unwrap())
}

fn edit(lockstep: &mut Lockstep, edits: &Edits) {
    let world = lockstep.cpu.world();
    let edits: Vec<Edit> = edits.resolve(world.size, &world.materials).unwrap();
    edits.iter().for_each(|edit| lockstep.edit(edit).unwrap());
}

/// Adds `velocity` to that of the body at a cell, by a push on that cell.
fn shove(lockstep: &mut Lockstep, at: Point, velocity: [f64; 2]) {
    let mass = lockstep.cpu.world().body_at(at).unwrap().mass;
    edit(lockstep, Edits::new().push(at, velocity.map(|speed| speed * mass)));
}

fn all_sleep(world: &World) -> bool {
    !world.bodies.is_empty() && world.bodies.iter().all(|body| !body.state.is_awake())
}
