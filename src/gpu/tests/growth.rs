//! What more materials, another table and more state cost a running world.

use std::sync::Arc;

use pollster::FutureExt;

use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::gpu::{Context, GpuEngine, GpuWorld};
use crate::systems::heat::TEMPERATURE;
use crate::testing::{CLASSIC, Lockstep, collapsing, count, fill, gpu, labels, random_world, rect};
use crate::world::{Edit, Mask, Over, Rect};
use crate::{Edits, Materials, World};

fn grains(count: usize) -> Materials {
    let grain = |n| format!("[material.m{n}]\ncolor='#888'\nkind='powder'\ndensity={}\n", 1 + n);
    Materials::from_toml(&(0..count).map(grain).collect::<String>(), "grains").unwrap()
}

fn dab(world: &World, material: &str, (x, y): (i32, i32)) -> Edit {
    let mut mask = Mask::new(Rect::sized((x, y), (1, 3)), world.size);
    mask.insert_column(x, y..y + 3);
    Edit::Paint { mask, material: world.materials.id(material).unwrap(), over: Over::Anything }
}

fn bytes_a_cell(world: &World) -> f64 {
    GpuEngine::new(&gpu(), world).unwrap().bytes().unwrap().0 as f64 / world.size.cells() as f64
}

#[test]
fn unused_materials_cost_no_memory_and_no_call() {
    for scene in ["mix", "settled", "sandbox"] {
        let [few, many] = [Materials::default(), grains(1000)]
            .map(|table| World::scene(scene, 1024, 512, 1, &table).unwrap());
        assert_eq!(few.hash(), many.hash());
        assert_eq!(bytes_a_cell(&few), bytes_a_cell(&many));
        let [few, many] = [few, many].map(|it| labels(&mut GpuEngine::new(&gpu(), &it).unwrap()));
        assert_eq!(few, many);
    }
}

#[test]
fn a_world_that_is_painted_with_sand_rock_and_bubbles_stays_classic() {
    let world = World::new(1024, 512).unwrap();
    let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
    CLASSIC.iter().for_each(|name| engine.edit(&dab(&world, name, (5, 5))).unwrap());
    assert_eq!(labels(&mut engine), ["rise", "fall"]);
    assert!(engine.bytes().unwrap().0 as f64 <= 0.52 * world.size.cells() as f64);
}

/// Each layer comes in while cells are in flight, and the last has loaded cloners in it.
#[test]
fn a_running_world_takes_in_2000_materials() {
    let mut world = World::with_materials(130, 100, &grains(2000)).unwrap();
    fill(&mut world, "sand", rect(0, 0, 130, 5));
    let mut lockstep = Lockstep::new(&world);
    let mut layers = Vec::new();
    for (from, to) in [(0, 1), (1, 20), (20, 200), (200, 2000)] {
        let dab = |n: i32| dab(&world, &format!("m{n}"), (n % 130, n / 130 * 4));
        let edits: Vec<_> = (from..to).map(dab).collect();
        lockstep.gpu.edit_all(&edits).unwrap();
        edits.iter().for_each(|edit| lockstep.cpu.edit(edit).unwrap());
        lockstep.check(3);
        layers.push(lockstep.gpu.world.grid.layers.len());
    }
    assert_eq!(layers, [1, 2, 3, 4]);
    for (name, x) in [("clone", 20), ("clone", 70), ("water", 40)] {
        lockstep.edit(&dab(&world, name, (x, 70))).unwrap();
    }
    let end = lockstep.check(40);
    assert!(end.present().iter().any(|&id| id > 2100), "no cloner took a late material");
    assert_eq!(World::from_bytes(&end.to_bytes().unwrap()).unwrap().hash(), end.hash());
    assert_eq!(lockstep.gpu.snapshot(None).block_on().unwrap().world().unwrap().hash(), end.hash());
}

#[test]
fn once_all_is_compiled_no_material_scene_size_or_table_compiles_anything() {
    let context = Context { kernels: Arc::default(), ..Context::clone(&gpu()) };
    let mut first = GpuWorld::new(&context, &World::new(8, 8).unwrap()).unwrap();
    gpu().record(|encoder| first.prepare(encoder, &Edits::new())).unwrap();
    let compiled = context.kernel_count();
    let small = crate::scenes::all().map(|scene| (scene.name, 96));
    for (scene, width) in small.chain([("everything", 2600)]) {
        let world = World::scene(scene, width, 64, 1, &grains(100)).unwrap();
        let mut engine = GpuEngine::in_context(&gpu(), &context, &world).block_on().unwrap();
        for name in ["sand", "oil", "gunpowder", "m99"] {
            engine.edit(&dab(&world, name, (9, 9))).and_then(|()| engine.step(1)).unwrap();
        }
        gpu().record(|encoder| engine.world.change_table(encoder, &grains(300))).unwrap();
        engine.step(1).unwrap();
    }
    assert_eq!(context.kernel_count(), compiled);
}

#[test]
fn a_sleeping_world_follows_a_new_table_without_being_copied() {
    let table = |keys: &str| {
        let toml =
            format!("[material.extra]\ncolor='#fff'\n[material.jelly]\ncolor='#f00'\n{keys}");
        Materials::from_toml(&toml, "").unwrap()
    };
    let mut world = World::with_materials(130, 100, &table("")).unwrap();
    fill(&mut world, "jelly", rect(50, 20, 30, 30));
    let mut lockstep = Lockstep::new(&world);
    let layer = lockstep.gpu.world.grid.layers[0].clone();
    let melting = "kind='liquid'\ndecay={into='oil',chance=0.01}";
    for keys in ["kind='liquid'", "", melting, "moves=['up']"] {
        let mut before = lockstep.leap(10);
        let change = |encoder: &mut _| lockstep.gpu.world.change_table(encoder, &table(keys));
        assert!(gpu().record(change).unwrap().0);
        before.remap(&table(keys)).unwrap();
        lockstep.cpu = CpuEngine::new(before.clone());
        assert_eq!(lockstep.check(30).cells == before.cells, keys.is_empty(), "{keys}");
    }
    assert!(count(&lockstep.leap(0), "oil") > 0 && lockstep.gpu.world.grid.layers[0] == layer);
    let lacking = Materials::default();
    assert!(!gpu().record(|encoder| lockstep.gpu.world.change_table(encoder, &lacking)).unwrap().0);
}

#[test]
fn a_world_at_room_temperature_pays_nothing_for_heat() {
    let cold =
        ["water", "salt", "sand", "wood", "iron", "gunpowder", "coal", "basalt", "wax", "clone"];
    let world = random_world([130, 70], &Materials::default(), &cold, 1);
    let mut lockstep = Lockstep::new(&world);
    for world in [lockstep.leap(20), lockstep.cpu.read().unwrap()] {
        assert!(world.fields.stored(&TEMPERATURE).is_empty());
    }
    assert!(lockstep.gpu.world.grid.layers_of(&TEMPERATURE).is_empty());
    assert!(!labels(&mut lockstep.gpu).contains(&"heat"));
}

/// The air has a byte of its own, which its tests check.
fn bytes_a_cell_without_air(mut world: World) -> f64 {
    world.set_air(false);
    bytes_a_cell(&world)
}

/// Of these, 0.38 are for waves and outlets, and as many for radiation. The volcano has 0.5 more
/// for the conditions under which lava sets in water.
#[test]
fn a_world_with_heat_takes_under_six_and_a_half_bytes_a_cell() {
    for (scene, most) in [("furnace", 5.83), ("foundry", 5.83), ("volcano", 6.35)] {
        let bytes = World::scene(scene, 2048, 2048, 1, &Materials::default())
            .map(bytes_a_cell_without_air)
            .unwrap();
        assert!((3.0..=most).contains(&bytes), "{scene}: {bytes}");
    }
}

#[test]
fn the_sandbox_takes_under_two_and_a_half_bytes_a_cell() {
    let world = World::scene("sandbox", 1024, 1024, 1, &Materials::default()).unwrap();
    assert!((1.0..2.5).contains(&bytes_a_cell(&world)));
}

/// Half of that is for bodies: their contacts, the lattice, and two copies of the planes.
#[test]
fn the_whole_table_with_every_system_takes_under_twenty_eight_bytes_a_cell() {
    let materials = Materials::default();
    let names = Vec::from_iter(materials.names());
    let world = collapsing(random_world([1024, 1024], &materials, &names, 1));
    assert_eq!(world.counts().len(), names.len());
    let bytes = bytes_a_cell_without_air(world);
    assert!((5.0..28.0).contains(&bytes), "{bytes}");
}
