//! All that the engine does for a field, which no code outside this folder knows of.

use pollster::FutureExt;

use super::{DYE, STAINS};
use crate::engine::Engine;
use crate::gpu::GpuEngine;
use crate::testing::{Lockstep, assert_rests, collapsing, fill, gpu, rect, set_celsius};
use crate::world::{Cell, Change, Edit, Field, Over, Paste, Point, Rect, Size, Slots, shapes};
use crate::{Edits, Materials, World, scenes};

/// Never 0, and another for each shade of a material.
fn dye_of(cell: Cell) -> u16 {
    1 + cell.0 % 15
}

fn dyed(mut world: World) -> World {
    for at in world.size.rect().points() {
        world.set_value(&DYE, at, dye_of(world.cell(at)));
    }
    for ball in &mut world.balls {
        ball.carried = ball.carried.with(&DYE, dye_of(ball.cell));
    }
    world
}

fn scene(name: &str) -> World {
    World::scene(name, 130, 70, 1, &Materials::default()).unwrap()
}

/// Each is a material and its left, top, width and height.
fn built(parts: &[(&str, [i32; 4])]) -> World {
    let mut world = World::new(130, 70).unwrap();
    for &(material, [left, top, width, height]) in parts {
        fill(&mut world, material, rect(left, top, width, height));
    }
    world
}

/// Dye on the ground and in flight, with the stains that it has left.
fn stained() -> World {
    let mut world = built(&[("sand", [50, 5, 30, 30]), ("water", [0, 40, 20, 30])]);
    (0..20).for_each(|n| world.throw((50 + n, 5), [-5000, -50_000]));
    let world = Lockstep::new(&dyed(world)).leap(9);
    assert!(!world.balls.is_empty() && world.has_values(&STAINS));
    world
}

fn values(world: &World, field: &Field, area: Rect) -> Vec<u16> {
    area.points().map(|at| world.value(field, at)).collect()
}

/// Some particles of `material` must move, and each must have its own dye on every tick.
#[track_caller]
fn assert_follows(material: &str, world: World) {
    let (id, start) = (world.materials.id(material).unwrap(), dyed(world));
    let (mut lockstep, mut has_moved) = (Lockstep::new(&start), false);
    for _ in 0..60 {
        let world = lockstep.leap(1);
        let cells = world.size.rect().points().map(|at| world.particle(at));
        for (cell, carried) in cells.chain(world.balls.iter().map(|it| (it.cell, it.carried))) {
            assert!(cell.id() != id || carried.get(&DYE) == dye_of(cell), "tick {}", world.tick);
            assert!(!cell.is_empty() || carried.get(&DYE) == 0, "tick {}", world.tick);
        }
        let is_newcomer = |(old, new): (&Cell, &Cell)| new.id() == id && old != new;
        has_moved |= start.cells.iter().zip(&world.cells).any(is_newcomer);
    }
    assert!(has_moved);
}

#[test]
fn both_engines_move_dye_with_its_particles() {
    assert_follows("sand", built(&[("sand", [50, 0, 30, 30])]));
    assert_follows("bubble", built(&[("bubble", [50, 40, 30, 30])]));
    assert_follows("water", scene("dam"));
    assert_follows("oil", built(&[("oil", [0, 60, 130, 10]), ("water", [0, 50, 130, 10])]));
    assert_follows("stone", collapsing(built(&[("stone", [50, 5, 30, 30])])));
    let raft = built(&[("wood", [50, 50, 30, 8]), ("water", [0, 30, 130, 40])]);
    assert_follows("wood", collapsing(raft));
    // Only pressure moves water up the far side.
    let vessels =
        [("wall", [60, 0, 4, 66]), ("water", [0, 66, 130, 4]), ("water", [0, 10, 60, 56])];
    assert_follows("water", built(&vessels));
    let valve =
        [("battery", [0, 30, 1, 2]), ("valve", [0, 30, 130, 2]), ("water", [0, 0, 130, 30])];
    assert_follows("water", built(&valve));

    // Temperature is carried too, in the same planes.
    let mut warm = built(&[("sand", [50, 0, 30, 30])]);
    set_celsius(&mut warm, rect(50, 0, 15, 30), 80.0);
    assert_follows("sand", warm);

    let mut thrown = built(&[("rock", [20, 20, 10, 10])]);
    Rect::sized((20, 20), (10, 10)).points().for_each(|at| thrown.throw(at, [60_000, 150_000]));
    assert_follows("rock", thrown);
    let charge = [("fire", [64, 59, 1, 1]), ("tnt", [60, 60, 8, 4]), ("gravel", [0, 60, 130, 10])];
    assert_follows("gravel", built(&charge));
}

#[test]
fn the_engines_agree_on_dye_and_stains_in_every_scene() {
    for name in scenes::all().map(|scene| scene.name) {
        let end = Lockstep::new(&dyed(scene(name))).leap(40);
        assert_eq!(end.has_values(&STAINS), !end.counts().is_empty(), "{name}");
    }
}

#[test]
fn a_grain_leaves_a_trail_and_then_sleeps() {
    let mut lockstep = Lockstep::new(&built(&[("sand", [70, 0, 1, 1])]));
    let mask = shapes::rectangle(Rect::sized((0, 0), (130, 70)), lockstep.leap(9).size);
    let change = Change::To(9);
    lockstep.edit(&Edit::Change { field: &DYE, mask, change, over: Over::Anything }).unwrap();
    let end = lockstep.check(70);
    let is_on_trail = |(x, y): Point| (68..72).contains(&x) && y >= 8;
    let trail = end.size.rect().points().map(|at| if is_on_trail(at) { 9 } else { 0 });
    assert_eq!(values(&end, &STAINS, end.size.rect()), Vec::from_iter(trail));
    assert_rests(&end);
}

#[test]
fn a_world_without_dye_pays_nothing() {
    let mut engine = GpuEngine::new(&gpu(), &scene("everything")).unwrap();
    let end = engine.step(1).and_then(|()| engine.read()).unwrap();
    assert!(engine.world.calls().all(|call| call.label != "dye"));
    for field in [&DYE, &STAINS] {
        assert!(engine.world.grid.layers_of(field).is_empty());
        assert!(end.fields.stored(field).is_empty());
    }
}

#[test]
fn the_hash_and_the_comparison_see_every_value() {
    let world = stained();
    type Tweak = fn(&mut World);
    let changes: [(&str, Tweak); 3] = [
        ("cell 0,69", |it| it.set_value(&DYE, (0, 69), it.value(&DYE, (0, 69)) ^ 1)),
        ("cell 128,0", |it| it.set_value(&STAINS, (129, 0), 1)),
        ("ball 0", |it| it.balls[0].carried = it.balls[0].carried.with(&DYE, 0)),
    ];
    for (place, change) in changes {
        let mut changed = world.clone();
        change(&mut changed);
        assert_ne!(changed.hash(), world.hash(), "{place}");
        let difference = changed.difference(&world).unwrap();
        assert!(difference.contains(place), "{difference}");
    }
}

#[test]
fn a_save_keeps_both_fields() {
    let world = stained();
    assert_eq!(World::from_bytes(&world.to_bytes().unwrap()).unwrap().difference(&world), None);
}

#[test]
fn a_transfer_and_an_undo_keep_both_fields() {
    let world = stained();
    let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
    assert_eq!(engine.read().unwrap().difference(&world), None);
    let snapshot = engine.snapshot(None).block_on().unwrap();
    let later = engine.step(20).and_then(|()| engine.read()).unwrap();
    assert_ne!(later.fields.stored(&STAINS), world.fields.stored(&STAINS));

    let mut restored = GpuEngine::restore(&gpu(), &snapshot).block_on().unwrap();
    assert_eq!(restored.read().unwrap().difference(&world), None);
    assert_eq!(restored.step(20).and_then(|()| restored.read()).unwrap().difference(&later), None);
}

#[test]
fn a_copy_brings_both_fields_into_a_world_that_had_neither() {
    let (world, from) = (stained(), Rect::sized((48, 4), (40, 44)));
    let engine = GpuEngine::new(&gpu(), &world).unwrap();
    let read = gpu().ask(|encoder| engine.world.read_region(encoder, (48, 4), (40, 44))).block_on();
    let excerpt = read.unwrap().into_excerpt().unwrap();

    let (blank, area) = (World::new(100, 100).unwrap(), Rect::sized((8, 40), (40, 44)));
    let slots = &Slots::of_world(&blank);
    let paste = Paste { excerpt: &excerpt, area, over: Over::Anything, size: blank.size, slots };
    let mut edits = paste.edits().unwrap();
    assert_eq!(paste.carried_fields(&edits), [&DYE]);
    edits.extend(paste.corrections(&DYE, &edits, &blank.region(area).unwrap()));
    let mut lockstep = Lockstep::new(&blank);
    edits.iter().for_each(|edit| lockstep.edit(edit).unwrap());
    let pasted = lockstep.leap(0);
    for field in [&DYE, &STAINS] {
        assert!(pasted.has_values(field));
        assert_eq!(values(&pasted, field, area), values(&world, field, from));
    }
    lockstep.check(10);
}

#[test]
fn a_resize_keeps_both_fields_on_the_floor() {
    let world = stained();
    let grown = world.resized(Size { width: 138, height: 90 }).unwrap();
    let (old, new) = (world.size.rect(), world.size.rect().moved((4, 20)));
    for field in [&DYE, &STAINS] {
        assert_eq!(values(&grown, field, new), values(&world, field, old));
    }
}

#[test]
fn painting_and_erasing_take_the_dye_away_and_leave_the_stain() {
    let world = stained();
    let (all, sand) = (world.size.rect(), world.materials.handle("sand").unwrap());
    let (stains, mut lockstep) = (values(&world, &STAINS, all), Lockstep::new(&world));
    let mut edits = Edits::new();
    edits.erase(rect(30, 0, 100, 70)).paint(rect(0, 0, 30, 70), sand);
    for edit in edits.resolve(world.size, &world.materials).unwrap() {
        lockstep.edit(&edit).unwrap();
    }
    let end = lockstep.leap(0);
    assert!(values(&end, &DYE, all).iter().all(|&dye| dye == 0));
    assert_eq!(values(&end, &STAINS, all), stains);
}
