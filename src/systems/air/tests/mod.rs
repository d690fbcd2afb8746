mod blowing;
mod bursting;
mod keeping;
mod keys;
mod tightness;

use super::AIR;
use crate::engine::Engine;
use crate::testing::*;
use crate::{Edits, Materials, Shape, World};

/// Left, top, width and height.
type Area = [i32; 4];

fn area([left, top, width, height]: Area) -> Shape {
    rect(left, top, width, height)
}

/// Later parts are painted over earlier ones.
fn built([width, height]: [u32; 2], parts: &[(&str, Area)]) -> World {
    let smoker = "[material.smoker]\ncolor = '#f00'\nemits = { material = 'smoke', chance = 0.3 }";
    let materials = Materials::from_toml(smoker, "").unwrap();
    let mut world = World::with_materials(width, height, &materials).unwrap();
    for &(material, part) in parts {
        erase(&mut world, area(part));
        if material != "empty" {
            fill(&mut world, material, area(part));
        }
    }
    world
}

fn edit(lockstep: &mut Lockstep, edits: &Edits) {
    let world = lockstep.cpu.world();
    let edits = edits.resolve(world.size, &world.materials).unwrap();
    edits.iter().for_each(|edit| lockstep.edit(edit).unwrap());
}

fn pressure(world: &World, cell: (i32, i32)) -> f64 {
    world.air_at(cell).unwrap().pressure
}

/// The mean column of a material's cells.
fn middle(world: &World, material: &str) -> f64 {
    let cells = cells_of(world, material);
    cells.iter().map(|at| f64::from(at.0)).sum::<f64>() / cells.len() as f64
}

/// A tank of `wall`, one cell thick, with 200 kPa in it.
fn tank() -> World {
    let mut world = built([200, 100], &[("wall", [21, 41, 59, 49]), ("empty", [22, 42, 57, 47])]);
    world.edit(Edits::new().pressurize(area([22, 42, 57, 47]), 200.0)).unwrap();
    world
}

fn has_air(world: &World) -> bool {
    world.has_values(&AIR)
}
