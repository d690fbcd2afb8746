//! Both engines skip the phases that a world does not need, so their agreement cannot show that
//! it is safe to.

use rand::seq::IndexedRandom;

use crate::cpu::CpuEngine;
use crate::engine::Engine;
use crate::systems::TICK;
use crate::testing::{random, random_world};
use crate::world::Slots;
use crate::{Materials, World, scenes};

/// Gives the number of phases that the world does without.
fn assert_skipping_changes_nothing(world: &World, ticks: u64) -> usize {
    let slots = Slots::of_world(world);
    let skipped = TICK.iter().filter(|phase| !(phase.is_needed)(&slots)).count();
    // It has room for every material and field, which leaves no phase a short cut of its own.
    let all = slots.completed(Vec::from_iter(0..world.materials.all().len() as u16));
    let mut thorough = CpuEngine::with_slots(all, world.clone());
    thorough.run(TICK, ticks).unwrap();
    let mut usual = CpuEngine::new(world.clone());
    usual.step(ticks).unwrap();
    assert_eq!(usual.world().difference(thorough.world()), None, "{:?}", world.counts());
    skipped
}

#[test]
fn running_every_phase_changes_no_scene() {
    let skipped = scenes::all().map(|scene| {
        let world = World::scene(scene.name, 96, 64, 1, &Materials::default()).unwrap();
        assert_skipping_changes_nothing(&world, 60)
    });
    assert!(skipped.sum::<usize>() > 100);
}

#[test]
fn running_every_phase_changes_no_world_of_any_material_and_two_others() {
    let (materials, mut random) = (Materials::default(), random(1));
    let names = Vec::from_iter(materials.names());
    let skipped = (0..).zip(&names).map(|(seed, &name)| {
        let [second, third] = [(); 2].map(|()| *names.choose(&mut random).unwrap());
        let mut world = random_world([24, 24], &materials, &[name, second, third], seed);
        world.set_collapse(seed % 3 == 0);
        assert_skipping_changes_nothing(&world, 60)
    });
    assert!(skipped.sum::<usize>() > 3 * names.len());
}
