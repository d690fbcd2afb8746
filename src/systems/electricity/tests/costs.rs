//! What electricity costs.

use crate::engine::Engine;
use crate::gpu::GpuEngine;
use crate::gpu::kit::CHANGED_TILES;
use crate::systems::electricity::gpu::{
    EVALUATED_TILES, REUNITED_TILES, REWIRED_TILES, SURVEYED_TILES, TRACED_TILES,
};
use crate::testing::{count, fill, gpu, labels, lengths, rect, with_lists};
use crate::world::{Edit, shapes};
use crate::{Materials, World};

#[test]
fn a_world_with_no_source_has_no_call_and_no_memory_for_it() {
    let parts = ["wire", "crossing", "gate_input", "switch", "lamp", "valve", "pump", "detonator"];
    let [wired, plain] = [parts, ["rock", "wall", "stone", "brick", "glass", "wood", "wax", "tnt"]]
        .map(|names| {
            let mut world = World::new(300, 200).unwrap();
            (0..).zip(names).for_each(|(n, name)| fill(&mut world, name, rect(9 * n, 0, 9, 200)));
            let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
            (labels(&mut engine), engine.bytes().unwrap().0)
        });
    assert_eq!(wired, plain);
}

#[test]
fn switching_finds_no_nets_and_a_cut_labels_only_its_tile() {
    let world = World::scene("circuits", 1024, 512, 1, &Materials::default()).unwrap();
    let mut engine = with_lists(&world);
    engine.step(6).unwrap();
    let of_shape =
        [&CHANGED_TILES, &SURVEYED_TILES, &REWIRED_TILES, &REUNITED_TILES, &TRACED_TILES];
    for live in [count(&world, "inverter"), 0] {
        assert_eq!(lengths(&mut engine, &of_shape), [0; 5]);
        assert_eq!(count(&engine.read().unwrap(), "live_gate_input"), live);
    }
    let cut = shapes::rectangle(crate::world::Rect::sized((80, 10), (3, 9)), world.size);
    engine.edit(&Edit::erase(cut)).unwrap();
    assert_eq!(lengths(&mut engine, &[&REWIRED_TILES]), [1]);
}

#[test]
fn a_circuit_sleeps_while_another_switches_and_between_the_beats_of_its_clock() {
    let mut world = World::new(1024, 512).unwrap();
    for (source, top) in [("battery", 10), ("clock", 400)] {
        fill(&mut world, source, rect(0, top, 1, 1));
        fill(&mut world, "lamp", rect(600, top, 1, 1));
        fill(&mut world, "wire", rect(0, top, 600, 1));
    }
    let mut engine = with_lists(&world);
    engine.step(20).unwrap();
    let awake: Vec<_> = (20..100).map(|_| lengths(&mut engine, &[&EVALUATED_TILES])[0]).collect();
    let spells: Vec<_> = awake.chunk_by(|a, b| a == b).map(|it| (it[0], it.len())).collect();
    assert_eq!(spells, [(0, 40), (10, 2), (0, 38)]);
}

#[test]
fn the_benchmark_has_over_100000_gates() {
    let world = World::scene("circuits", 4096, 4096, 1, &Materials::default()).unwrap();
    assert!(count(&world, "inverter") > 100_000);
}
