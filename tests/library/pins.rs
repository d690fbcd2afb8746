//! Every built-in scene comes to the hash that it is pinned at. Agreement cannot show a change that
//! both engines share, and this does.
//!
//! After a change that is meant, take a scene's new hash from the failure.

use sandsweep::{Backend, Materials, Simulation, World};

const PINS: &str = include_str!("../fixtures/scene-hashes.txt");

fn assert_pinned(backend: Backend) {
    let pins = PINS.lines().filter(|line| !line.starts_with('#'));
    let mut strayed = Vec::new();
    for (scene, pinned) in pins.map(|line| line.split_once(' ').unwrap()) {
        let world = World::scene(scene, 200, 120, 1, &Materials::default()).unwrap();
        let mut simulation = Simulation::new(world, backend).unwrap();
        let hash = simulation.step(150).and_then(|()| simulation.read()).unwrap().hash();
        strayed.extend((hash != pinned).then(|| format!("{scene} {hash}")));
    }
    assert!(strayed.is_empty(), "these scenes have new hashes:\n{}", strayed.join("\n"));
}

#[test]
fn every_scene_keeps_its_hash_on_the_cpu() {
    assert_pinned(Backend::Cpu);
}

#[test]
fn every_scene_keeps_its_hash_on_the_gpu() {
    assert_pinned(Backend::Gpu);
}
