mod adding;
mod blasts;
mod bulk;
mod circuits;
mod claims;
mod collapse;
mod conditions;
mod enclosure;
mod file;
mod floating;
mod heat;
mod jets;
mod layers;
mod likeness;
mod machines;
mod moves;
mod phases;
mod reactions;
mod recipes;
mod surfaces;
mod vessels;
mod walls;

use pollster::FutureExt;

use crate::engine::Engine;
use crate::gpu::GpuEngine;
use crate::testing::gpu;
use crate::{Edits, Shape, World};

/// A loaded cloner is named like `clone:lava`.
fn drawn([width, height]: [i32; 2], material: impl Fn(i32, i32) -> &'static str) -> World {
    let mut world = World::new(width as u32, height as u32).unwrap();
    for (x, y) in world.size.rect().points() {
        let (name, held) = material(x, y).split_once(':').unwrap_or((material(x, y), ""));
        world.put((x, y), world.materials.find(name, held).unwrap());
    }
    world
}

fn set_celsius(world: &mut World, shape: Shape, celsius: f64) {
    world.edit(Edits::new().set_temperature(shape, celsius)).unwrap();
}

/// For each column, the row of its lowest cell of `liquid` that is open to the air.
fn surface(world: &World, liquid: &str) -> Vec<Option<i32>> {
    let (id, all) = (world.materials.id(liquid).unwrap(), world.size.rect());
    let top = |x| all.rows().rfind(|&y| world.cell((x, y)).id() == id && world.is_free((x, y - 1)));
    all.columns().map(top).collect()
}

fn unevenness(rows: Vec<Option<i32>>) -> i32 {
    rows.iter().flatten().max().unwrap() - rows.iter().flatten().min().unwrap()
}

fn assert_rests(world: &World) {
    let mut engine = GpuEngine::new(&gpu(), world).unwrap();
    for _ in 0..128 {
        assert!(
            engine.step(1).and_then(|()| engine.read()).unwrap().cells == world.cells,
            "it still moves"
        );
    }
    assert!(gpu().ask(|encoder| engine.world.is_at_rest(encoder)).block_on().unwrap());
}
