//! What collapse costs.

use crate::World;
use crate::engine::Engine;
use crate::gpu::GpuEngine;
use crate::systems::collapse::gpu::{
    RESHAPED_BLOCKS, SENSED_BLOCKS, SURVEYED_TILES, loads::STRAINED_TILES,
};
use crate::testing::{collapsing, fill, gpu, labels, lengths, rect, with_lists};
use crate::world::Edit;

/// Floors on columns, all of one body, and a block in the air beside them.
fn town() -> World {
    let mut world = World::new(2000, 600).unwrap();
    (0..30).for_each(|n| fill(&mut world, "brick", rect(60 * n, 40, 3, 560)));
    (2..30).for_each(|n| fill(&mut world, "concrete", rect(0, 20 * n, 1743, 3)));
    fill(&mut world, "steel", rect(1800, 0, 20, 20));
    world
}

#[test]
fn a_standing_town_sleeps_and_a_piece_that_falls_past_it_does_not_wake_it() {
    let mut world = town();
    world.set_collapse(true);
    let mut engine = with_lists(&world);
    let mut looked_at = |ticks| {
        engine.step(ticks).unwrap();
        lengths(&mut engine, &[&SURVEYED_TILES, &RESHAPED_BLOCKS, &SENSED_BLOCKS, &STRAINED_TILES])
    };
    assert!(looked_at(0).iter().all(|&length| length > 400));
    for ticks in [50, 40, 40] {
        let lengths = looked_at(ticks);
        assert!((1..=6).contains(&lengths[0]) && lengths[1..3] == [0, 1], "{lengths:?}");
    }
    assert_eq!(looked_at(200), [0; 4]);
}

#[test]
fn a_tick_with_bodies_keeps_within_its_dispatches() {
    let world = World::scene("rubble", 512, 288, 1, &crate::Materials::default()).unwrap();
    let small = GpuEngine::new(&gpu(), &world).unwrap().dispatches().unwrap();
    let large = with_lists(&world).dispatches().unwrap();
    assert!(small[0] <= 37 && small[1] == 0 && large[0] <= 60, "{small:?} {large:?}");
}

#[test]
fn loads_and_parts_take_eight_dispatches_at_most_and_none_under_an_old_table() {
    let of_parts = |mut engine: GpuEngine| {
        labels(&mut engine).iter().filter(|it| ["joints", "loads", "belts"].contains(it)).count()
    };
    let mut world = collapsing(World::new(200, 100).unwrap());
    for (n, material) in (0..).zip(["wood", "battery", "motor", "piston", "rope", "conveyor"]) {
        fill(&mut world, material, rect(20 * n, 50, 9, 9));
    }
    assert_eq!([GpuEngine::new(&gpu(), &world).unwrap(), with_lists(&world)].map(of_parts), [7, 8]);
    let old = crate::Materials::of_first_release("", "").unwrap();
    assert_eq!(of_parts(with_lists(&collapsing(World::from_text("3.\n..", &old).unwrap()))), 0);
}

#[test]
fn with_collapse_off_it_has_no_call_and_no_memory() {
    // Debris has its calls once a world could come to contain it.
    let mut world = town();
    fill(&mut world, "gravel", rect(1999, 599, 1, 1));
    let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
    let [never, on, off_again] = [false, true, false].map(|collapse| {
        engine.edit(&Edit::Switch(crate::world::Setting::Collapse, collapse)).unwrap();
        (labels(&mut engine), engine.bytes().unwrap().0)
    });
    assert!(on.0.contains(&"collapse") && !never.0.contains(&"collapse") && on.1 > 2 * never.1);
    assert!(off_again.0 == never.0 && off_again.1 < never.1 * 21 / 20, "{off_again:?} {never:?}");
}

#[test]
fn a_body_falls_in_a_world_of_16384_cells_a_side() {
    let mut world = World::new(16384, 16384).unwrap();
    world.set_collapse(true);
    fill(&mut world, "steel", rect(16370, 16370, 10, 10));
    let mut engine = GpuEngine::new(&gpu(), &world).unwrap();
    engine.step(24).unwrap();
    let bodies = engine.read().unwrap().bodies;
    assert_eq!(bodies.len(), 1);
    assert_eq!(bodies[0].cells().map(|(_, at)| at.y).max(), Some(16383));
}
